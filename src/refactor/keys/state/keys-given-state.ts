import type { Unknown } from "../../../evaluate/value.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import { isManaged, nodesReadBy, reaches } from "../../../terraform/graph/graph.ts";
import type { ModuleInstance } from "../../../terraform/instances/instance.ts";
import { blocksIndexing } from "../../count/counted-blocks.ts";
import { type Refusal, refuse } from "../../refusal.ts";
import type { KeysByPosition, ListKeys } from "../items/list-keys.ts";
import { hasNoKeys, type NoKeys, STATE_DISAGREES } from "../items/no-keys.ts";
import { isShifted, reconcile } from "../items/shift.ts";
import { callMatchesState } from "./call-matches-state.ts";
import { isDeterminedByCode, readsDefault } from "./determined.ts";
import { contradictsState, keysFromState, type ListInState, matchesState, recognisedKeys } from "./keys-from-state.ts";
import { asWritten, mayBeRespelled } from "./respelling.ts";
import { positionCount, storedKeys } from "./stored-instances.ts";

interface StoredList extends ListInState {
  /** The block in whose text the list was found. */
  owner: Declaration;
  /** The module instance and the list's keys in the code as last applied, where git has that code. */
  former?: ModuleInstance;
  previous?: string[];
}

/** Under `count` a renamed item is an update, and the right move depends on which of the two it is. */
const MAY_BE_RENAMED = refuse(
  "state-disagrees",
  "the state has another key at one position, and nothing shows whether that item was renamed or other values are deployed",
  "Give the deployed values with --var-file or --var. If the item was renamed, apply that first, or name the applied commit with --applied.",
);

/** Whether a list starts with the stored keys. */
function startsWith(keys: readonly string[], stored: KeysByPosition): boolean {
  return stored.length <= keys.length && stored.every((key, position) => key === undefined || key === keys[position]);
}

/** Whether the next plan is sure to have the list in sight, so that a state which differs shows an unapplied edit. */
function isDetermined({ selector, instance }: StoredList): boolean {
  const { isCertain, hasUnconfirmedInputs } = instance.deployment ?? {};
  return (isCertain && !hasUnconfirmedInputs) || isDeterminedByCode(instance.path, selector.list.node);
}

/** A state that git ignores holds the values of variables that git does not have, so it gives none unless it is named. */
function privateStateRefusal({ instance, stored }: StoredList): Refusal | undefined {
  const { repository, options } = instance.module.project;
  const { origin } = stored.state;
  const isNamed = [...options.inputs.states, ...options.inputs.declared].some(({ state }) => state?.origin === origin);
  if (isNamed || !repository.isIgnored(origin)) return undefined;
  const file = repository.relative(origin);
  return refuse(
    "private-value",
    `only ${file} has its keys, and git ignores that file`,
    `If the keys may be committed, run tfmod fix --state ${file}.`,
    ["--state", file],
  );
}

/** Sets the keys of the instances that exist against those of the code. */
function compared(list: StoredList, current: string[], stored: KeysByPosition): ListKeys | NoKeys {
  const keys = { kind: "keys", current, applied: current, positionsInState: stored.length } as const;
  if (startsWith(current, stored)) return keys;
  const shift = isShifted(stored, current) ? { before: stored, evidence: "the state", isPending: true } : undefined;
  const reconciled = reconcile(stored, current);
  if ((list.previous && startsWith(list.previous, stored)) || isDetermined(list))
    return { ...keys, applied: reconciled, shift };

  // Either an edit waits to be applied, or other inputs than those in sight are deployed. The state is what exists.
  if (mayBeRespelled(stored, current)) return STATE_DISAGREES;
  const inSight = new Set<string | undefined>(current);
  const mayBeRenamed = stored.some((key, position) => key !== undefined && key !== reconciled[position]);
  const isAlike = stored.some((key) => inSight.has(key)) || (stored.length === 1 && current.length === 1);
  if (mayBeRenamed && isAlike) return MAY_BE_RENAMED;
  const refusal = stored.some((key) => key !== undefined && !inSight.has(key)) ? privateStateRefusal(list) : undefined;
  const isOverridden = readsDefault(list.instance, list.selector.list.node);
  return refusal ?? { ...keys, applied: stored, isFromState: true, isOverridden, mayBeRenamed, shift };
}

/** Keys that only the state has will do, if a plan from empty state would know them too. */
function fromStateAlone(list: StoredList, blocker: Unknown, stored: KeysByPosition): ListKeys | NoKeys {
  const { selector, instance } = list;
  const isInput = ["variable", "data", "workspace"].includes(blocker.cause.kind) && !blocker.sensitive;
  if (!isInput || stored.includes(undefined) || reaches(nodesReadBy(instance.path, selector.list.node), isManaged))
    return blocker;
  const [current, positionsInState] = [stored as string[], stored.length];
  return (
    privateStateRefusal(list) ?? {
      kind: "keys",
      current,
      applied: current,
      positionsInState,
      isFromState: true,
      split: blocker.split,
    }
  );
}

/** The keys of one version of the code, if arguments such as `upper(name)` come out there as the state has them. */
function confirmedKeys(
  list: StoredList,
  blocks: readonly Declaration[],
  version: ModuleInstance | undefined,
  keys: string[] | undefined,
): string[] | undefined {
  if (!version || !keys) return undefined;
  const then = { ...list, instance: version };
  const block = blocks.find((one) => matchesState(one, then) || (one.kind === "module" && callMatchesState(one, then)));
  return block && keys.slice(0, positionCount(storedKeys(list.stored, block)));
}

/** A list's keys in the light of a state. Nothing if the state neither shows nor contradicts them. */
export function keysGivenState(list: StoredList, current: string[] | NoKeys): ListKeys | NoKeys | undefined {
  const { selector, owner, instance, former, previous } = list;
  // Any block that indexes the same list shows what the list was.
  const blocks = [owner, ...blocksIndexing(owner.module, selector.id)].filter(({ kind }) => kind !== "data");
  const verbatim = blocks
    .values()
    .map((block) => keysFromState(block, list))
    .find(Boolean);
  if (hasNoKeys(current))
    return verbatim && current.kind === "unknown" ? fromStateAlone(list, current, verbatim) : undefined;
  if (verbatim) return compared(list, current, asWritten(verbatim, current));

  const confirmed = confirmedKeys(list, blocks, instance, current) ?? confirmedKeys(list, blocks, former, previous);
  if (confirmed) return compared(list, current, confirmed);
  const recognised = blocks
    .values()
    .map((block) => recognisedKeys(block, list, current))
    .find(Boolean);
  if (recognised && (isDetermined(list) || !recognised.includes(undefined))) return compared(list, current, recognised);
  const isContradicted = [instance, former].every(
    (version) => !version || contradictsState(owner, { ...list, instance: version }),
  );
  return isContradicted && !isDetermined(list) ? STATE_DISAGREES : undefined;
}

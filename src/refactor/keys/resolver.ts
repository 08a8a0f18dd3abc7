import { memo } from "../../common/memo.ts";
import type { Split, Unknown } from "../../evaluate/value.ts";
import { indexText, type InstanceKey } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { isManaged, nodesReadBy, reaches } from "../../terraform/graph/graph.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { blocksIndexing } from "../count/counted-blocks.ts";
import type { Context } from "../report.ts";
import { callMatchesState } from "./state/call-matches-state.ts";
import { isDeterminedByCode } from "./state/determined.ts";
import { lookupsOf } from "./items/contents.ts";
import { isHopeful } from "./evaluations.ts";
import { History } from "./history/history.ts";
import {
  contradictsState,
  type KeysByPosition,
  keysFromState,
  matchesState,
  recognisedKeys,
} from "./state/keys-from-state.ts";
import { asWritten, mayBeRespelled } from "./state/respelling.ts";
import { type KeySelector, selectKeys } from "./items/selector.ts";
import { isShifted, reconcile } from "./items/shift.ts";
import { extentOf, storedKeys, type StoredModule, storedName } from "./state/stored-instances.ts";
import { hasNoKeys, type NoKeys, STATE_DISAGREES } from "./items/no-keys.ts";

/** The keys of a whole list in one module instance. */
export interface ListKeys {
  kind: "keys";
  /** By position, as the code has them now. */
  current: readonly string[];
  /** The key that the instance at each position moves to. The same array as `current` unless the list was edited. */
  applied: KeysByPosition;
  /** The keys in the applied code, where that is known. */
  previous?: readonly string[];
  /** How many positions a state bears witness to. */
  positionsInState?: number;
  /** The code alone does not give the keys. */
  isFromState?: boolean;
  /** The list has shifted from this, according to `evidence`. Unless that is certain, no move can be made. */
  shift?: { before: KeysByPosition; evidence: string; isPending: boolean };
  /** The keys come from a state, and other workspaces may have others. */
  split?: Split;
}

function agree(a: KeysByPosition, b: KeysByPosition): boolean {
  return a.every((key, position) => key === undefined || position >= b.length || key === b[position]);
}

/** Works out which key each existing instance has, from the code, its history and state. */
export class KeyResolver {
  private readonly found = new Map<KeySelector, Map<ModuleInstance, ListKeys | NoKeys>>();
  private past?: { history?: History };

  constructor(
    private readonly context: Context,
    /** The keys of a counted module call in its caller, if it can be converted. */
    private readonly keysOfCall: (call: Declaration, caller: ModuleInstance) => ListKeys | undefined,
  ) {}

  get history(): History | undefined {
    if (!this.past) {
      const applied = this.context.applied();
      this.past = { history: applied && new History(applied.project, (instance) => this.appliedKey(instance)) };
    }
    return this.past.history;
  }

  /** When a call's list has shifted, what exists inside one instance is found under another index. */
  private appliedKey({ caller }: ModuleInstance): InstanceKey {
    const keys = caller && typeof caller.key === "number" ? this.keysOfCall(caller.call, caller.instance) : undefined;
    return keys && keys.applied !== keys.current
      ? keys.applied.indexOf(keys.current[Number(caller?.key)])
      : caller?.key;
  }

  stored(instance: ModuleInstance): StoredModule | undefined {
    const { caller, deployment } = instance;
    if (!caller) return deployment?.state && { state: deployment.state, address: "" };
    const above = this.stored(caller.instance);
    return (
      above && {
        ...above,
        address: `${above.address}${storedName(above, caller.call)}${indexText(this.appliedKey(instance))}.`,
      }
    );
  }

  /** `owner` is the block in whose text the list was found. */
  keys(selector: KeySelector, owner: Declaration | undefined, instance: ModuleInstance): ListKeys | NoKeys {
    const byInstance = memo(this.found, selector, () => new Map<ModuleInstance, ListKeys | NoKeys>());
    return memo(byInstance, instance, () => {
      const current = selectKeys(selector, instance);
      const previous = hasNoKeys(current) ? undefined : this.history?.keys(selector, owner, instance);
      const shown = owner && this.fromState(selector, owner, instance, current, previous);
      return shown ?? this.againstHistory(current, previous);
    });
  }

  /** What each of a block's instances looks up, in place of keys. It can show a shift, never a move. */
  lookups(block: Declaration, instance: ModuleInstance): ListKeys | NoKeys {
    return this.againstHistory(lookupsOf(block, instance), this.history?.lookups(block, instance));
  }

  private againstHistory(current: string[] | NoKeys, previous: string[] | undefined): ListKeys | NoKeys {
    if (hasNoKeys(current)) return current;
    if (!previous || !isShifted(previous, current)) return { kind: "keys", current, applied: current, previous };
    const { ref = "", isStated = false } = this.context.applied() ?? {};
    const shift = { before: previous, evidence: ref, isPending: isStated };
    return { kind: "keys", current, applied: reconcile(previous, current), previous, shift };
  }

  /** What a state says of the keys, if it says anything. */
  private fromState(
    selector: KeySelector,
    owner: Declaration,
    instance: ModuleInstance,
    current: string[] | NoKeys,
    previous: string[] | undefined,
  ): ListKeys | NoKeys | undefined {
    const stored = this.stored(instance);
    if (!stored) return undefined;
    // Any block that walks the same list shows what the list was.
    const blocks = [owner, ...blocksIndexing(owner.module, selector.id)].filter(({ kind }) => kind !== "data");
    const positionsInState = firstOf(blocks, (block) => keysFromState(block, selector, instance, stored));
    if (hasNoKeys(current))
      return positionsInState && current.kind === "unknown"
        ? fromStateAlone(selector, instance, current, positionsInState)
        : undefined;
    if (positionsInState)
      return againstState(selector, instance, current, asWritten(positionsInState, current), previous);

    const old = this.history?.counterpart(instance);
    for (const [version, keys] of [
      [instance, current],
      [old, previous],
    ] as const) {
      const bearsOut = (walker: Declaration): boolean =>
        !!version &&
        (matchesState(walker, selector, version, stored) ||
          (walker.kind === "module" && callMatchesState(walker, selector, version, stored)));
      const block = keys && blocks.find(bearsOut);
      if (block)
        return againstState(selector, instance, current, keys.slice(0, extentOf(storedKeys(stored, block))), previous);
    }
    const isPending = isDeterminedByCode(instance.path, selector.list.node, stored.state);
    const recognised = firstOf(blocks, (block) => recognisedKeys(block, selector, instance, stored, current));
    if (recognised && (isPending || !recognised.includes(undefined)))
      return againstState(selector, instance, current, recognised, previous);
    const differs = (version: ModuleInstance): boolean => contradictsState(owner, selector, version, stored);
    const isUnexplained = differs(instance) && (!old || differs(old)) && !isPending;
    return isUnexplained ? STATE_DISAGREES : undefined;
  }
}

function againstState(
  selector: KeySelector,
  instance: ModuleInstance,
  current: string[],
  stored: KeysByPosition,
  previous: string[] | undefined,
): ListKeys | NoKeys {
  const positionsInState = stored.length;
  if (agree(stored, current) && positionsInState <= current.length)
    return { kind: "keys", current, applied: current, positionsInState };
  const isGuess = isHopeful(instance);
  const wasEdited = previous !== undefined && positionsInState <= previous.length && agree(stored, previous);
  const isPending = wasEdited || isDeterminedByCode(instance.path, selector.list.node, instance.deployment?.state);
  const shift =
    isShifted(stored, current) && (isPending || !isGuess)
      ? { before: stored, evidence: "the state", isPending: true }
      : undefined;
  if (isPending) return { kind: "keys", current, applied: reconcile(stored, current), positionsInState, shift };
  if (mayBeRespelled(stored, current)) return STATE_DISAGREES;
  // The code may be planned with other inputs than those in sight, and the state is what exists.
  const shown = isGuess && !stored.includes(undefined) ? (stored as string[]) : current;
  return { kind: "keys", current: shown, applied: stored, positionsInState, isFromState: true, shift };
}

function firstOf<Item, Found>(items: readonly Item[], find: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Keys that only the state has will do, if a plan from empty state would know them too. */
function fromStateAlone(
  selector: KeySelector,
  instance: ModuleInstance,
  blocker: Unknown,
  stored: KeysByPosition,
): ListKeys | NoKeys {
  const isInput = ["variable", "data", "workspace"].includes(blocker.cause.kind) && !blocker.sensitive;
  if (!isInput || stored.includes(undefined) || reaches(nodesReadBy(instance.path, selector.list.node), isManaged))
    return blocker;
  return {
    kind: "keys",
    current: stored as string[],
    applied: stored,
    positionsInState: stored.length,
    isFromState: true,
    split: blocker.split,
  };
}

import type { Context } from "../../../src/codemod/codemod.ts";
import type { Split, Unknown } from "../../../src/evaluate/value.ts";
import { indexText } from "../../../src/terraform/address.ts";
import type { Declaration } from "../../../src/terraform/declaration.ts";
import { isManaged, nodesReadBy, reaches } from "../../../src/terraform/graph.ts";
import type { ModuleInstance } from "../../../src/terraform/instance.ts";
import { memo } from "../../../src/terraform/memo.ts";
import type { InstanceKey } from "../../../src/terraform/state.ts";
import { isStuck, STATE_DISAGREES, type Stuck } from "../obstacle.ts";
import { walkersOf } from "../shape/walkers.ts";
import { isCallBorneOut } from "./call-witnesses.ts";
import { isCertain } from "./certainty.ts";
import { type Column, readColumn } from "./column.ts";
import { lookupsOf } from "./contents.ts";
import { History } from "./history.ts";
import { asWritten, mayBeRespelled } from "./respelling.ts";
import { isShifted, reconcile } from "./shift.ts";
import { isHopeful } from "./situations.ts";
import { extentOf, type Stored, storedKeys, storedName } from "./stored.ts";
import { isBorneOut, isContradicted, recognisedKeys, type Sparse, witnessedKeys } from "./witnesses.ts";

/** The keys of a whole list in one module instance. */
export interface Keys {
  kind: "keys";
  /** By position, as the code has them now. */
  current: readonly string[];
  /** The key that the instance at each position moves to. The same array as `current` unless the list was edited. */
  applied: Sparse;
  /** The keys in the applied code, where that is known. */
  previous?: readonly string[];
  /** How many positions a state bears witness to. */
  witnessed?: number;
  /** The code alone does not give the keys. */
  isFromState?: boolean;
  /** The list has shifted from this, according to `evidence`. Unless that is certain, no move can be made. */
  shift?: { before: Sparse; evidence: string; isCertain: boolean };
  /** The keys come from a state, and other workspaces may have others. */
  split?: Split;
}

function agree(a: Sparse, b: Sparse): boolean {
  return a.every((key, position) => key === undefined || position >= b.length || key === b[position]);
}

/** Works out which key each existing instance has, from the code, its history and state. */
export class Keyring {
  private readonly found = new Map<Column, Map<ModuleInstance, Keys | Stuck>>();
  private past?: { history?: History };

  constructor(
    private readonly context: Context,
    /** The keys of a counted module call in its caller, if it can be converted. */
    private readonly keysOfCall: (call: Declaration, caller: ModuleInstance) => Keys | undefined,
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

  stored(instance: ModuleInstance): Stored | undefined {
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
  keys(column: Column, owner: Declaration | undefined, instance: ModuleInstance): Keys | Stuck {
    const byInstance = memo(this.found, column, () => new Map<ModuleInstance, Keys | Stuck>());
    return memo(byInstance, instance, () => {
      const current = readColumn(column, instance);
      const previous = isStuck(current) ? undefined : this.history?.keys(column, owner, instance);
      const shown = owner && this.fromState(column, owner, instance, current, previous);
      return shown ?? this.againstHistory(current, previous);
    });
  }

  /** What each of a block's instances looks up, in place of keys. It can show a shift, never a move. */
  lookups(block: Declaration, instance: ModuleInstance): Keys | Stuck {
    return this.againstHistory(lookupsOf(block, instance), this.history?.lookups(block, instance));
  }

  private againstHistory(current: string[] | Stuck, previous: string[] | undefined): Keys | Stuck {
    if (isStuck(current)) return current;
    if (!previous || !isShifted(previous, current)) return { kind: "keys", current, applied: current, previous };
    const { ref = "", isStated = false } = this.context.applied() ?? {};
    const shift = { before: previous, evidence: ref, isCertain: isStated };
    return { kind: "keys", current, applied: reconcile(previous, current), previous, shift };
  }

  /** What a state says of the keys, if it says anything. */
  private fromState(
    column: Column,
    owner: Declaration,
    instance: ModuleInstance,
    current: string[] | Stuck,
    previous: string[] | undefined,
  ): Keys | Stuck | undefined {
    const stored = this.stored(instance);
    if (!stored) return undefined;
    // Any block that walks the same list shows what the list was.
    const blocks = [owner, ...walkersOf(owner.module, column.id)].filter(({ kind }) => kind !== "data");
    const witnessed = firstOf(blocks, (block) => witnessedKeys(block, column, instance, stored));
    if (isStuck(current))
      return witnessed && current.kind === "unknown" ? fromStateAlone(column, instance, current, witnessed) : undefined;
    if (witnessed) return againstState(column, instance, current, asWritten(witnessed, current), previous);

    const old = this.history?.counterpart(instance);
    for (const [version, keys] of [
      [instance, current],
      [old, previous],
    ] as const) {
      const bearsOut = (walker: Declaration): boolean =>
        !!version &&
        (isBorneOut(walker, column, version, stored) ||
          (walker.kind === "module" && isCallBorneOut(walker, column, version, stored)));
      const block = keys && blocks.find(bearsOut);
      if (block)
        return againstState(column, instance, current, keys.slice(0, extentOf(storedKeys(stored, block))), previous);
    }
    const isPending = isCertain(instance.path, column.list.node, stored.state);
    const recognised = firstOf(blocks, (block) => recognisedKeys(block, column, instance, stored, current));
    if (recognised && (isPending || !recognised.includes(undefined)))
      return againstState(column, instance, current, recognised, previous);
    const differs = (version: ModuleInstance): boolean => isContradicted(owner, column, version, stored);
    const isUnexplained = differs(instance) && (!old || differs(old)) && !isPending;
    return isUnexplained ? STATE_DISAGREES : undefined;
  }
}

function againstState(
  column: Column,
  instance: ModuleInstance,
  current: string[],
  stored: Sparse,
  previous: string[] | undefined,
): Keys | Stuck {
  const witnessed = stored.length;
  if (agree(stored, current) && witnessed <= current.length)
    return { kind: "keys", current, applied: current, witnessed };
  const isGuess = isHopeful(instance);
  const wasEdited = previous !== undefined && witnessed <= previous.length && agree(stored, previous);
  const isPending = wasEdited || isCertain(instance.path, column.list.node, instance.deployment?.state);
  const shift =
    isShifted(stored, current) && (isPending || !isGuess)
      ? { before: stored, evidence: "the state", isCertain: true }
      : undefined;
  if (isPending) return { kind: "keys", current, applied: reconcile(stored, current), witnessed, shift };
  if (mayBeRespelled(stored, current)) return STATE_DISAGREES;
  // The code may be planned with other inputs than those in sight, and the state is what exists.
  const shown = isGuess && !stored.includes(undefined) ? (stored as string[]) : current;
  return { kind: "keys", current: shown, applied: stored, witnessed, isFromState: true, shift };
}

function firstOf<Item, Found>(items: readonly Item[], find: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Keys that only the state has will do, if a plan from empty state would know them too. */
function fromStateAlone(column: Column, instance: ModuleInstance, blocker: Unknown, stored: Sparse): Keys | Stuck {
  const isInput = ["variable", "data", "workspace"].includes(blocker.cause.kind) && !blocker.sensitive;
  if (!isInput || stored.includes(undefined) || reaches(nodesReadBy(instance.path, column.list.node), isManaged))
    return blocker;
  return {
    kind: "keys",
    current: stored as string[],
    applied: stored,
    witnessed: stored.length,
    isFromState: true,
    split: blocker.split,
  };
}

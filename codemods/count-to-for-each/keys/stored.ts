import { withoutKeys } from "../../../src/terraform/address.ts";
import type { Declaration } from "../../../src/terraform/declaration.ts";
import { addTo, memo } from "../../../src/terraform/memo.ts";
import type { InstanceKey, State, StateInstance } from "../../../src/terraform/state.ts";
import { namesOf } from "../existing-moves.ts";

/** A module instance as a state knows it. */
export interface Stored {
  state: State;
  address: string;
}

interface StateIndex {
  /** The keys of each call's instances, by the call's address. */
  calls: Map<string, InstanceKey[]>;
  /** The module instances that hold a resource or a call, by its address without keys. */
  holders: Map<string, Set<string>>;
}

const CALL = /(module\.[^.[]+)(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?\./g;
const indexes = new WeakMap<State, StateIndex>();

function indexState(state: State): StateIndex {
  const index: StateIndex = { calls: new Map(), holders: new Map() };
  const hold = (module: string, address: string): void =>
    void memo(index.holders, withoutKeys(module) + address, () => new Set<string>()).add(module);
  const seen = new Set<string>();
  for (const { module, address } of state.resources) {
    hold(module, address);
    for (const { 0: step, 1: call = "", 2: key, index: start } of module.matchAll(CALL)) {
      if (seen.size === seen.add(module.slice(0, start + step.length)).size) continue;
      hold(module.slice(0, start), call);
      addTo(index.calls, module.slice(0, start) + call, key === undefined || key.startsWith('"') ? key : Number(key));
    }
  }
  return index;
}

function indexOf(state: State): StateIndex {
  return memo(indexes, state, () => indexState(state));
}

/** The name that a block has in state, which is an earlier one while a `moved` block waits to be applied. */
export function storedName({ state, address }: Stored, block: Declaration): string {
  const exists = (name: string): boolean =>
    block.kind === "module" ? indexOf(state).calls.has(address + name) : state.instances(address, name).length > 0;
  return exists(block.address) ? block.address : (namesOf(block).find(exists) ?? block.address);
}

export function storedInstances(stored: Stored, resource: Declaration): readonly StateInstance[] {
  return stored.state.instances(stored.address, storedName(stored, resource));
}

/** The keys that a block's instances have in state. */
export function storedKeys(stored: Stored, block: Declaration): InstanceKey[] {
  if (block.kind !== "module") return storedInstances(stored, block).map(({ key }) => key);
  return indexOf(stored.state).calls.get(stored.address + storedName(stored, block)) ?? [];
}

/** How many positions a block takes up in state. A resource with no index is at the first. */
export function extentOf(keys: readonly InstanceKey[]): number {
  return keys.reduce<number>((most, key) => (typeof key === "string" ? most : Math.max(most, (key ?? 0) + 1)), 0);
}

/** The module instances in which a state holds a block that a chain of calls leads to. */
export function holdersOf(state: State, chain: readonly Declaration[]): string[] {
  return [...(indexOf(state).holders.get(chain.map(({ address }) => address).join(".")) ?? [])];
}

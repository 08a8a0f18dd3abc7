import {
  type Address,
  blockPath,
  formatAddress,
  type InstanceKey,
  lastKey,
  prefixText,
} from "../../../terraform/address/address.ts";
import { chainAddress, type Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import type { State, StateInstance } from "../../../terraform/state/state.ts";
import { positionKeysOf } from "../../count/position-keys.ts";
import { existingMoveGraph } from "../../moves/move-graph.ts";

/** A module instance as a state knows it. */
export interface StoredModule {
  state: State;
  address: string;
}

interface StateIndex {
  /** The keys of each call's instances, by the call's address. */
  calls: Map<string, InstanceKey[]>;
  /** The module instances that hold a resource or a call, by its address without keys. */
  holders: Map<string, Set<string>>;
}

const indexes = new WeakMap<State, StateIndex>();

function indexState(state: State): StateIndex {
  const index: StateIndex = { calls: new Map(), holders: new Map() };
  const hold = (module: Address, block: string): void =>
    void index.holders.getOrInsert(blockPath([...module, { block }]), new Set()).add(prefixText(module));
  const seen = new Set<string>();
  for (const { module, address } of state.resources) {
    hold(module, address);
    for (const [depth, { block, key }] of module.entries()) {
      if (seen.size === seen.add(formatAddress(module.slice(0, depth + 1))).size) continue;
      hold(module.slice(0, depth), block);
      index.calls.getOrInsert(prefixText(module.slice(0, depth)) + block, []).push(key);
    }
  }
  return index;
}

function indexOf(state: State): StateIndex {
  return indexes.getOrInsertComputed(state, indexState);
}

const movedStates = new WeakMap<Module, WeakMap<State, State>>();

function applyMoves(state: State, root: Module): State {
  const graph = existingMoveGraph(root);
  if (graph.statements.length === 0) return state;
  const resources: { module: Address; address: string }[] = [];
  const byAddress = new Map<string, StateInstance[]>();
  for (const { module, address } of state.resources) {
    for (const instance of state.instances(prefixText(module), address)) {
      const moved = graph.follow([...module, { block: address, key: instance.key }]).address;
      const resource = { module: moved.slice(0, -1), address: blockPath(moved.slice(-1)) };
      const id = prefixText(resource.module) + resource.address;
      if (!byAddress.has(id)) resources.push(resource);
      byAddress.getOrInsert(id, []).push({
        key: lastKey(moved),
        get attributes() {
          return instance.attributes;
        },
      });
    }
  }
  return { origin: state.origin, resources, instances: (module, address) => byAddress.get(module + address) ?? [] };
}

/** A state as Terraform plans from it: with the `moved` blocks that are already in the code applied. */
export function afterExistingMoves(state: State, root: Module): State {
  return movedStates.getOrInsert(root, new WeakMap()).getOrInsertComputed(state, () => applyMoves(state, root));
}

/** Under `for_each = { for i, name in var.names : i => name }`, the key "1" is a position. */
function asPosition(key: InstanceKey): InstanceKey {
  return typeof key === "string" && /^\d+$/.test(key) ? Number(key) : key;
}

export function storedInstances(stored: StoredModule, resource: Declaration): readonly StateInstance[] {
  const instances = stored.state.instances(stored.address, resource.address);
  if (!positionKeysOf(resource)) return instances;
  // An instance reads its attributes on first use, through a getter that spreading would lose.
  return instances.map((one) => Object.create(one, { key: { value: asPosition(one.key) } }) as StateInstance);
}

/** The keys that a block's instances have in state. */
export function storedKeys(stored: StoredModule, block: Declaration): InstanceKey[] {
  if (block.kind !== "module") return storedInstances(stored, block).map(({ key }) => key);
  const keys = indexOf(stored.state).calls.get(stored.address + block.address) ?? [];
  return positionKeysOf(block) ? keys.map(asPosition) : keys;
}

/** How many positions a block takes up in state. A resource with no index is at the first. */
export function positionCount(keys: readonly InstanceKey[]): number {
  return keys.reduce<number>((most, key) => (typeof key === "string" ? most : Math.max(most, (key ?? 0) + 1)), 0);
}

/** The module instances in which a state holds a block that a chain of calls leads to. */
export function holdersOf(state: State, chain: readonly Declaration[]): string[] {
  return [...(indexOf(state).holders.get(chainAddress(chain)) ?? [])];
}

import type { Value } from "../../evaluate/value.ts";
import { type Address, formatAddress } from "../../terraform/address/address.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { objectsOf, type StoredObject } from "../../terraform/state/objects.ts";
import type { State, StateIdentity } from "../../terraform/state/state.ts";

/** A resource instance that the code declares, as a plan shows it. */
export interface PlannedInstance {
  readonly address: Address;
  /** The values that it would be created with. Not set for an instance that has an object. */
  readonly values?: Value;
  readonly isImported?: boolean;
}

/** What is known of one deployment: its inputs, what exists, and what a plan makes of that. */
export interface Snapshot {
  readonly deployment: Deployment;
  readonly identity?: StateIdentity;
  /** The state's objects, without any that the plan forgets. */
  readonly objects: readonly StoredObject[];
  /** By address. Empty where nothing was planned. */
  readonly planned: ReadonlyMap<string, PlannedInstance>;
  /** The plan has every instance that the code declares. One that stopped with an error may not. */
  readonly isPlanWhole: boolean;
}

/** A deployment as its state alone shows it. */
export function snapshotOfState(deployment: Deployment, state: State | undefined): Snapshot {
  const [objects, planned] = [state ? objectsOf(state) : [], new Map()];
  return { deployment: { ...deployment, state }, identity: state?.identity, objects, planned, isPlanWhole: false };
}

export function byAddress<Item extends { address: Address }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [formatAddress(item.address), item]));
}

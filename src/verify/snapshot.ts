import { fromJson } from "../evaluate/json.ts";
import { object, tuple, unknown, type Value } from "../evaluate/value.ts";
import { SourceError } from "../hcl/source-error.ts";
import { byAddress, type PlannedInstance, type Snapshot } from "../refactor/infer-moves/snapshot.ts";
import { type Address, formatAddress, parseAddress } from "../terraform/address/address.ts";
import type { Deployment } from "../terraform/config/inputs.ts";
import { objectsOf, type StoredObject } from "../terraform/state/objects.ts";
import { stateOfPlan } from "../terraform/state/state-file.ts";
import { isObject, type JsonObject } from "../terraform/state/state-json.ts";
import type { State } from "../terraform/state/state.ts";
import { type Change, readPlan, UNKNOWN } from "./plan.ts";

const AFTER_APPLY = unknown({ kind: "computed", subject: "a planned value" });

function valueOf(planned: unknown): Value {
  if (planned === UNKNOWN) return AFTER_APPLY;
  if (Array.isArray(planned)) return tuple(planned.map(valueOf));
  if (!isObject(planned)) return fromJson(planned ?? null);
  return object(Object.entries(planned).map(([name, part]) => [name.normalize(), valueOf(part)]));
}

function plannedInstance({ action, after, isImport }: Change, address: Address): PlannedInstance {
  return { address, values: action === "create" ? valueOf(after) : undefined, isImported: isImport };
}

interface ShownObject extends StoredObject {
  /** Where the code's moves take it. */
  arrival: Address;
  isForgotten: boolean;
}

/** What a plan shows, with each of its objects that has an entry, and whether some have none. */
function read(
  deployment: Deployment,
  document: JsonObject,
  origin: string,
): Omit<Snapshot, "objects"> & { shown: ShownObject[]; gap: string | undefined } {
  const { changes: others, guards, flaw } = readPlan(document, origin);
  const state = stateOfPlan(document, origin);
  // A deposed object has no address of its own.
  const changes = [...others, ...guards].flatMap((change) => {
    const [address, from] = [parseAddress(change.address), parseAddress(change.origin)];
    return address && from ? [{ change, address, from }] : [];
  });
  const refreshed = byAddress(objectsOf(state));
  const shown = changes.flatMap(({ address, from, change }): ShownObject[] => {
    const found = refreshed.get(formatAddress(address));
    refreshed.delete(formatAddress(address));
    if (change.isImport || change.action === "create") return [];
    const attributes = found?.attributes ?? valueOf(change.before);
    return [{ address: from, arrival: address, attributes, isForgotten: change.action === "forget" }];
  });
  const declared = changes.filter(({ change }) => change.action !== "delete" && change.action !== "forget");
  return {
    deployment: { ...deployment, state },
    planned: byAddress(declared.map(({ change, address }) => plannedInstance(change, address))),
    isPlanWhole: flaw === undefined,
    shown,
    gap: refreshed.size > 0 ? flaw : undefined,
  };
}

/** A deployment as a plan shows it. One that stopped with an error may not say where an object is stored; the state does. */
export function snapshotOfPlan(deployment: Deployment, document: JsonObject, origin: string, stored?: State): Snapshot {
  const { shown, gap, ...snapshot } = read(deployment, document, origin);
  if (gap && !stored) {
    throw new SourceError(origin, `it does not show where every object is stored, because ${gap}; pass --state too`);
  }
  const byOrigin = byAddress(shown);
  const objects = (stored ? objectsOf(stored) : shown).flatMap((object) => {
    const refreshed = byOrigin.get(formatAddress(object.address));
    return refreshed?.isForgotten ? [] : [refreshed ?? object];
  });
  return { ...snapshot, identity: stored?.identity, objects };
}

/** A deployment as it is once the moves of a plan have been made. */
export function snapshotAfterMoves(deployment: Deployment, document: JsonObject, origin: string): Snapshot {
  const { shown, gap, ...snapshot } = read(deployment, document, origin);
  const objects = shown.flatMap(({ arrival, attributes, isForgotten }) =>
    isForgotten ? [] : { address: arrival, attributes },
  );
  return { ...snapshot, objects };
}

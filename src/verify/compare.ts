import { isDeepStrictEqual } from "node:util";
import {
  type Change,
  describeAction,
  differingAttributes,
  isPending,
  type Plan,
  plannedFingerprint,
  UNKNOWN,
} from "./plan.ts";
import { undoesShift } from "./shift.ts";

interface Comparison {
  /** One line each, without values. Empty when the fix is proved. */
  differences: string[];
  /** The instances that the fix moves. */
  moves: number;
  /** The instances that get an update which the fix declared. */
  updates: number;
  /** The other changes in the new plan. */
  pending: number;
}

/** The arguments that fixes said they would update, by block. */
type DeclaredUpdates = ReadonlyMap<string, readonly string[]>;

/** Text that is equal for changes that do the same. What a change leaves alone may drift between two plans. */
function effectOf({ block, action, isImport, before, after }: Change): string {
  const names = action === "no-op" ? [] : differingAttributes(action === "update" ? before : {}, after);
  return plannedFingerprint([block, action, isImport, names.map((name) => [name, after[name]])]);
}

/** An object is known by its place in the state. One that does not exist yet is known only by its values. */
function identityOf(change: Change): string {
  return `${change.action === "create" || change.isImport ? "" : change.origin}\0${effectOf(change)}`;
}

/** The changes of one list that the other lacks. */
function without(changes: readonly Change[], others: readonly Change[]): Change[] {
  const available = Map.groupBy(others, identityOf);
  return changes.filter((change) => !available.get(identityOf(change))?.pop());
}

function isDeclared(old: Change, now: Change, declared: DeclaredUpdates): boolean {
  const names = declared.get(now.block);
  const isSameKind = old.action === now.action || (old.action === "no-op" && now.action === "update");
  if (!names || !isSameKind) return false;
  return differingAttributes(old.after, now.after).every((name) => names.includes(name) || now.after[name] === UNKNOWN);
}

function describeChanges(lost: readonly Change[], gained: readonly Change[]): string[] {
  const phrase = (change: Change | undefined): string =>
    change && isPending(change) ? describeAction(change) : "no change";
  const former = new Map(lost.map((change) => [change.origin, change]));
  const lines = gained.map((now) => {
    const old = former.get(now.origin);
    former.delete(now.origin);
    const subject = now.origin === now.address ? now.address : `${now.origin} -> ${now.address}`;
    if (phrase(old) !== phrase(now)) return `${subject}: ${phrase(now)}, was ${phrase(old)}`;
    return `${subject}: ${now.action} with other values for ${differingAttributes(old?.after ?? {}, now.after).join(", ")}`;
  });
  return [...lines, ...[...former.values()].map((old) => `${old.address}: not in the plan, was ${phrase(old)}`)];
}

/** What a fix changed about the plan, beyond moves, the updates that it declared and a shift that it undid. */
export function comparePlans(before: Plan, after: Plan, declared: DeclaredUpdates): Comparison {
  const former = new Map(before.changes.map((change) => [change.origin, change]));
  const allGained = without(after.changes, before.changes);
  const updated = allGained.filter((now) => {
    const old = former.get(now.origin);
    return old && isDeclared(old, now, declared);
  });
  const settled = new Set(updated.map(({ origin }) => origin));
  const gained = allGained.filter(({ origin }) => !settled.has(origin));
  const lost = without(before.changes, after.changes).filter(({ origin }) => !settled.has(origin));

  const outputs = [...new Set([...before.outputs.keys(), ...after.outputs.keys()])].filter(
    (name) => !isDeepStrictEqual(before.outputs.get(name), after.outputs.get(name)),
  );
  const differences = undoesShift({ before, after, lost, gained, outputs })
    ? []
    : [...describeChanges(lost, gained), ...outputs.map((name) => `output.${name}: not what it was planned to be`)];
  const invoked = new Set(before.invocations);
  const invocations = after.invocations.filter((address) => !invoked.has(address));
  return {
    differences: [...differences, ...invocations.map((address) => `${address}: run, was not run`)],
    moves: after.changes.filter((now) => now.address !== (former.get(now.origin) ?? now).address).length,
    updates: updated.length,
    pending: after.changes.filter((change) => isPending(change) && !settled.has(change.origin)).length,
  };
}

/** An instance that gets a new key, and that both plans replace: a variable that was not given has that effect. */
export function replacedWhileMoved(before: Plan, after: Plan): string | undefined {
  const replaced = new Map(
    before.changes.filter(({ action }) => action === "replace").map((change) => [change.origin, change]),
  );
  const rekeyed = after.changes.find(({ action, origin, address, block }) => {
    const old = replaced.get(origin);
    return action === "replace" && old?.block === block && old.address !== address;
  });
  return rekeyed?.origin;
}

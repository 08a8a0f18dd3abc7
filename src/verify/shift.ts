import { fieldsOf } from "../terraform/state/state-json.ts";
import { type Change, differingAttributes, type Plan, UNKNOWN } from "./plan.ts";

// After an item has left a list, the plan under `count` turns each later object into its neighbour. A right fix makes
// that plan differ: it ends with the same instances, and each is made from the object that already is that instance.

/** Two plans, and what each has that the other has not. */
interface Difference {
  before: Plan;
  after: Plan;
  lost: readonly Change[];
  gained: readonly Change[];
  outputs: readonly string[];
}

function survives({ action }: Change): boolean {
  return action !== "delete" && action !== "forget";
}

function isFresh({ action }: Change): boolean {
  return action === "create" || action === "replace";
}

function updatedAttributes(change: Change): string[] {
  return change.action === "update" ? differingAttributes(change.before, change.after) : [];
}

/** Providers store an empty value for an argument that is planned as null. */
function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

/** Whether the two plans may mean the same value. `isOpen` tells the old values that say nothing. */
function agrees(old: unknown, now: unknown, isOpen: (old: unknown) => boolean, mayBeUnknown: boolean): boolean {
  if (old === now || isOpen(old) || (mayBeUnknown && now === UNKNOWN)) return true;
  if (old === null || old === undefined || now === null || now === undefined) return isEmpty(old) && isEmpty(now);
  if (Array.isArray(old) && Array.isArray(now)) {
    return old.length === now.length && old.every((item, index) => agrees(item, now[index], isOpen, mayBeUnknown));
  }
  if (typeof old !== "object" || typeof now !== "object" || Array.isArray(old) || Array.isArray(now)) return false;
  const [a, b] = [fieldsOf(old), fieldsOf(now)];
  return Object.keys({ ...a, ...b }).every((name) => agrees(a[name], b[name], isOpen, mayBeUnknown));
}

/** Whether `now` gets to an instance with no more work than `old` did. */
function isNoWorse(old: Change, now: Change, mayCreate: (old: Change, now: Change) => boolean): boolean {
  if (now.isImport !== old.isImport) return false;
  if (now.action === "no-op" || isFresh(old)) return true;
  if (isFresh(now)) return now.action === "create" && mayCreate(old, now);
  const allowed = updatedAttributes(old);
  return old.action === "update" && updatedAttributes(now).every((name) => allowed.includes(name));
}

/** Gives each instance of the new plan the instance of the old plan that it stands for. Nothing if any is left over. */
function pairInstances(difference: Difference, isOpen: (old: unknown) => boolean): [Change, Change][] | undefined {
  const { before, lost, gained } = difference;
  const kept = new Set(gained.filter((now) => survives(now) && !isFresh(now)).map(({ origin }) => origin));
  // In place of an object that lives on as another instance, or that followed a shifted one where a new one now is.
  const mayCreate = (old: Change, now: Change): boolean =>
    kept.has(old.origin) ||
    (before.written.get(old.block) ?? []).some(
      (name) => now.after[name] === UNKNOWN && old.after[name] !== UNKNOWN && isOpen(old.after[name]),
    );
  const isSameInstance = (old: Change, now: Change): boolean => {
    // Attributes that the code does not set belong to the object, and differ from one to the next.
    const names =
      isFresh(old) && isFresh(now)
        ? Object.keys({ ...old.after, ...now.after })
        : [...(before.written.get(old.block) ?? []), ...updatedAttributes(old)];
    return names.every((name) => agrees(old.after[name], now.after[name], isOpen, isFresh(now)));
  };

  const unpaired = Map.groupBy(lost.filter(survives), (old) => old.block);
  const pairs: [Change, Change][] = [];
  // New objects choose first, as fewer of the old changes can stand for them.
  for (const now of gained.filter(survives).sort((a, b) => Number(isFresh(b)) - Number(isFresh(a)))) {
    const candidates = unpaired.get(now.block) ?? [];
    const index = candidates.findIndex((old) => isNoWorse(old, now, mayCreate) && isSameInstance(old, now));
    if (index < 0) return undefined;
    pairs.push([candidates.splice(index, 1)[0] as Change, now]);
  }
  return [...unpaired.values()].every((left) => left.length === 0) ? pairs : undefined;
}

/** Whether the new plan differs from the old one only by no longer shifting instances along a list. */
export function undoesShift(difference: Difference): boolean {
  const { before, after, lost, gained, outputs } = difference;
  const former = new Map(lost.map((old) => [old.origin, old]));
  const isMoved = (now: Change): boolean => now.address !== former.get(now.origin)?.address;
  const spoilsObject = (now: Change): boolean => {
    const was = former.get(now.origin)?.action;
    if (now.action === "forget" || was === "forget") return true;
    return was === "no-op" && (now.action === "update" || now.action === "replace");
  };
  if (gained.some(spoilsObject)) return false;

  // Where the old plan used the ID of an object that it had shifted, the new plan rightly uses another.
  const shifted = gained.filter((now) => isMoved(now) || !survives(now));
  const shiftedIds = new Set(shifted.flatMap(({ before: { id, arn } }) => [id, arn]).filter(Boolean));
  const isOpen = (old: unknown): boolean => old === UNKNOWN || shiftedIds.has(old);

  const pairs = pairInstances(difference, isOpen);
  const isRescue = ([old, now]: [Change, Change]): boolean =>
    old.action !== "no-op" && !isFresh(now) && isMoved(now) && old.origin !== now.origin;
  if (!pairs?.some(isRescue)) return false;
  return outputs.every((name) => {
    const [old, now] = [before.outputs.get(name), after.outputs.get(name)];
    return old && now && agrees(old.after, now.after, isOpen, false);
  });
}

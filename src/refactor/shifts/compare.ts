import { isCollection, isMapping, isSequence, type Sequence, type Value } from "../../evaluate/value.ts";
import type { Step } from "../../hcl/steps.ts";
import { Rank, rankOf } from "../name-meanings.ts";
import { findsOtherItem, itemIdentity, itemOf } from "./list-edits.ts";
import { fingerprintOf, itemsInOrder, type PositionRead, readsIn } from "./traces.ts";

/** A part of an instance's arguments that an edit changes through a position. */
export interface ShiftedValue {
  steps: Step[];
  /** As it is now. */
  value: Value;
  before: PositionRead;
  after: PositionRead;
}

const USES: PositionRead["use"][] = ["lookup", "number", "limit", "offset", "constant"];

export function lastName(steps: readonly Step[]): string {
  return steps.findLast((step) => typeof step === "string") ?? "";
}

/** `sizes = [10, 20]` to `[20, 10]` is two settings that were changed, though it looks like a move. */
function swapsSettings({ steps, before, after }: ShiftedValue): boolean {
  const [old, current] = [before, after].map(({ list }) => list && itemsInOrder(list).length);
  const isInPlace = old === current && before.position === after.position;
  return isInPlace && !isCollection(itemOf(after)) && rankOf(lastName(steps)) < Rank.neutral;
}

/** With `index(["low", "high"], each.value.tier)`, a new tier gives another position though no item has moved. */
function seeksOtherItem(before: PositionRead, after: PositionRead): boolean {
  const [old, current] = [before, after].map((read) => (read.key ?? read).list);
  const isCounted = after.use === "number" || after.key !== undefined || after.isFixed === true;
  const hasMoved = (before.key ?? before).position !== (after.key ?? after).position;
  return isCounted && hasMoved && !!old && !!current && fingerprintOf(old) === fingerprintOf(current);
}

function isShift(change: ShiftedValue): boolean {
  const { before, after } = change;
  if (before.branch !== undefined && before.branch === after.branch) return false;
  if (seeksOtherItem(before, after)) return false;
  if (after.use === "constant") return findsOtherItem(before, after);
  if (after.use !== "lookup" && before.position !== after.position) return true;
  return after.use !== "offset" && findsOtherItem(before, after) && !swapsSettings(change);
}

/** Reads are paired in order. Where their number differs, the value sums up a whole list, as `join()` does. */
function compareReads(old: Value, value: Value, steps: Step[]): ShiftedValue[] {
  const changes = USES.flatMap((use) => {
    const [befores = [], afters = []] = [old, value].map((one) => readsIn(one).filter((read) => read.use === use));
    if (befores.length !== afters.length) return [];
    return afters.map((after, at) => ({ steps, value, before: befores[at] as PositionRead, after }));
  });
  return changes.filter(isShift).slice(0, 1);
}

/** The item that a value was numbered for, as in `[for i, zone in zones : cidrsubnet(cidr, 8, i)]`. */
function numberedItem(value: Value): string | undefined {
  const read = readsIn(value).find(({ use, list }) => use === "number" && list);
  return read && itemIdentity(itemOf(read));
}

function compareItems(old: Sequence, value: Sequence, steps: Step[]): ShiftedValue[] {
  const byItem = new Map(old.items.map((item) => [numberedItem(item), item]));
  if (byItem.has(undefined) || byItem.size < old.items.length) return [];
  return value.items.flatMap((item, at) => {
    const former = byItem.get(numberedItem(item));
    return former ? shiftedValues(former, item, true, [...steps, at]) : [];
  });
}

/**
 * Where an instance's arguments differ, and a position is why. `holdsItems` is for the inputs of a module whose code is
 * not known: each item of a list in them may become an object.
 */
export function shiftedValues(old: Value, value: Value, holdsItems: boolean, steps: Step[] = []): ShiftedValue[] {
  if (old.kind === "failure" || value.kind === "failure") return [];
  if (isMapping(old) && isMapping(value)) {
    return [...value.entries].flatMap(([name, member]) => {
      const former = old.entries.get(name);
      return former ? shiftedValues(former, member, holdsItems, [...steps, name]) : [];
    });
  }
  if (isSequence(old) && isSequence(value)) {
    const ofItems = holdsItems ? compareItems(old, value, steps) : [];
    if (ofItems.length > 0) return ofItems;
    if (old.items.length === value.items.length)
      return value.items.flatMap((item, at) => shiftedValues(old.items[at] as Value, item, holdsItems, [...steps, at]));
  }
  return fingerprintOf(old) === fingerprintOf(value) ? [] : compareReads(old, value, steps);
}

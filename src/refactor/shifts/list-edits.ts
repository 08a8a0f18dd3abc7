import { tally } from "../../common/tally.ts";
import { toText } from "../../evaluate/convert.ts";
import { isCollection, isMapping, type Mapping, NULL, type Sequence, tuple, type Value } from "../../evaluate/value.ts";
import { contentOf } from "../keys/items/contents.ts";
import { Rank, rankOf } from "../name-meanings.ts";
import { fingerprintOf, itemsInOrder, type PositionRead, storageOf } from "./traces.ts";

const MAX_SHOWN_LENGTH = 80;

/** The fields that say best which item an object is, so that it is recognised although its settings were edited too. */
function namingParts(item: Value): Value[] {
  const fields = isMapping(item) ? [...item.entries].filter(([, value]) => !isCollection(value)) : [];
  const ranked = (least: number): Value[] =>
    fields.filter(([name, value]) => rankOf(name) >= least && value.kind !== "null").map(([, value]) => value);
  return [ranked(Rank.name), ranked(Rank.place)].find((parts) => parts.length > 0) ?? [item];
}

export function itemIdentity(item: Value): string {
  return fingerprintOf(tuple(namingParts(item)));
}

const tallies = new WeakMap<object, Map<string, number>>();

/** How many items of a list have a fingerprint or an identity. */
function occurrences(list: Sequence | Mapping, text: string): number {
  const counts = tallies.getOrInsertComputed(storageOf(list), () =>
    tally(itemsInOrder(list).flatMap((item) => [...new Set([fingerprintOf(item), itemIdentity(item)])])),
  );
  return counts.get(text) ?? 0;
}

export function itemOf({ list, position }: PositionRead): Value {
  return (list && itemsInOrder(list)[position]) ?? NULL;
}

/**
 * Whether a read now finds another item than it did. An edit in place takes the old value out of the list and brings
 * the new one in. If the old value is still there, or the new one already was, then items have moved.
 */
export function findsOtherItem(before: PositionRead, after: PositionRead): boolean {
  const [oldList, newList] = [before.list, after.list];
  if (!oldList || !newList) return false;
  const growth = (text: string): number => occurrences(newList, text) - occurrences(oldList, text);
  return [fingerprintOf, itemIdentity].some((describe) => {
    const [old, current] = [describe(itemOf(before)), describe(itemOf(after))];
    return old !== current && (growth(old) >= 0 || growth(current) <= 0);
  });
}

/** Whether a list has the items that it had, in another order. */
export function isReordering(before: Sequence | Mapping, after: Sequence | Mapping): boolean {
  const [old = [], current = []] = [before, after].map((list) => itemsInOrder(list).map(itemIdentity));
  return old.join() !== current.join() && old.toSorted().join() === current.toSorted().join();
}

/** A resource's ID is shown by the resource's address. */
function canBeShown(part: Value): boolean {
  if (part.kind === "unknown") return part.cause.kind === "computed";
  return (toText(part)?.length ?? Infinity) <= MAX_SHOWN_LENGTH;
}

/** The items that one list has and another lacks, as `contentOf` gives them. An object is shown by its name alone. */
export function itemsMissingFrom(other: Sequence | Mapping, list: Sequence | Mapping, isSecret: boolean): string[] {
  const missing = itemsInOrder(list).filter((item) => occurrences(other, itemIdentity(item)) === 0);
  return missing.map((item) => {
    const parts = namingParts(item);
    const isPlain = parts.every(canBeShown);
    const isHidden = isSecret || !isPlain || [list, other, item].some(({ sensitive }) => sensitive);
    return contentOf(parts.length === 1 ? (parts[0] as Value) : tuple(parts), isHidden);
  });
}

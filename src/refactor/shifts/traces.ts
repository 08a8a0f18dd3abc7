import { toText } from "../../evaluate/convert.ts";
import { sortedEntries } from "../../evaluate/order.ts";
import { mapValues } from "../../evaluate/typing.ts";
import {
  isCollection,
  isMapping,
  isSequence,
  type Mapping,
  membersOf,
  type Sequence,
  type Value,
} from "../../evaluate/value.ts";

/** One use of a position on the way to a value. */
export interface PositionRead {
  /**
   * - `number`: the position itself goes into the value, as in `cidrsubnet(cidr, 8, i)`.
   * - `lookup`: the position chooses an item, as in `var.zones[i]`.
   * - `constant`: as in `var.zones[0]`, which matters where an instance goes too. In `aws_subnet.a[var.zones[0]]` it is a `lookup`.
   * - `limit`: the position decides how many items a list has, as in `range(i + 1)`.
   * - `length`: a list's length, which matters only once it is an `offset`, as in `i + length(var.public)`.
   */
  use: "number" | "lookup" | "constant" | "limit" | "length" | "offset";
  position: number;
  /** Not set for `count.index` and `range()`, which do not say what they count. */
  list?: Sequence | Mapping;
  /** For a lookup: the position that it was made with, where that is an item's position in another list. */
  key?: PositionRead;
  /** For a lookup: its index is no item's position, as in `element(local.ids, 0)`. */
  isFixed?: boolean;
  /** Set where the read only decided a condition: the condition's result. */
  branch?: boolean;
}

/** What a value is worked out from. Functions rebuild collections, so the members carry it, unless there are none. */
interface Trace {
  reads: readonly PositionRead[];
  /** How an unknown was computed. Two unknowns with one term are taken to be equal. */
  term?: string;
}

/** A value that is made from more positions than this sums up a list, and belongs to no one item. */
const MAX_READS = 32;
const MAX_FINGERPRINT_LENGTH = 200;

function traceOf(value: Value): Trace | undefined {
  return value.trace as Trace | undefined;
}

/** Copies of a collection share their members, and so share what is remembered about them. */
export function storageOf(collection: Sequence | Mapping): object {
  return isSequence(collection) ? collection.items : collection.entries;
}

export function isEmptySequence(value: Value): boolean {
  return isSequence(value) && value.items.length === 0;
}

const readsByCollection = new WeakMap<object, readonly PositionRead[]>();

/** The reads behind a value, at any depth. */
export function readsIn(value: Value): readonly PositionRead[] {
  if (!isCollection(value) || isEmptySequence(value)) return traceOf(value)?.reads ?? [];
  return readsByCollection.getOrInsertComputed(storageOf(value), () => {
    const reads = new Set(membersOf(value).flatMap(readsIn));
    return reads.size > MAX_READS ? [] : [...reads];
  });
}

export function withReads(value: Value, reads: readonly PositionRead[]): Value {
  if (reads.length === 0 || value.kind === "failure") return value;
  if (isSequence(value) && !isEmptySequence(value))
    return { ...value, items: value.items.map((item) => withReads(item, reads)) };
  if (isMapping(value)) return { ...value, entries: mapValues(value.entries, (one) => withReads(one, reads)) };
  const trace: Trace = { ...traceOf(value), reads: [...new Set([...reads, ...readsIn(value)])].slice(0, MAX_READS) };
  return { ...value, trace };
}

function shortened(text: string): string {
  if (text.length <= MAX_FINGERPRINT_LENGTH) return text;
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("base64");
}

/** Notes on an unknown that it is the result of an operation. A known value speaks for itself. */
export function withTerm(value: Value, operation: string, operands: readonly Value[]): Value {
  if (value.kind !== "unknown" || value.attribute) return value;
  const trace: Trace = {
    reads: readsIn(value),
    term: shortened(`${operation}(${operands.map(fingerprintOf).join()})`),
  };
  return { ...value, trace };
}

/** Tells one instance from another. A resource's attributes, unlike a call's outputs, have nothing else to do so. */
export function withAddress(instance: Value, address: string, isResource: boolean): Value {
  if (instance.kind !== "unknown") return instance;
  const { attribute } = instance;
  const trace: Trace = { reads: readsIn(instance), term: shortened(address) };
  if (!attribute || !isResource) return { ...instance, trace };
  return { ...instance, trace, attribute: (name) => withTerm(attribute(name), `${address}.${name}`, []) };
}

const fingerprints = new WeakMap<object, string>();

/** Text that equal values share. It may hold a secret, and is never shown. */
export function fingerprintOf(value: Value): string {
  if (value.kind === "unknown") return traceOf(value)?.term ?? value.cause.subject;
  if (!isCollection(value)) return JSON.stringify(toText(value) ?? null);
  return fingerprints.getOrInsertComputed(storageOf(value), () => {
    const parts = isSequence(value)
      ? value.items.map(fingerprintOf)
      : sortedEntries(value).map(([name, member]) => `${name}=${fingerprintOf(member)}`);
    return shortened(`[${parts.join()}]`);
  });
}

const itemsByMapping = new WeakMap<object, readonly Value[]>();

/** A list's items, or a map's values in key order. */
export function itemsInOrder(list: Sequence | Mapping): readonly Value[] {
  if (isSequence(list)) return list.items;
  return itemsByMapping.getOrInsertComputed(list.entries, () => sortedEntries(list).map(([, value]) => value));
}

/** Whatever holds a number that was counted off a list belongs to that list's item, as `{ zone = zone, number = i }` does. */
export function itemsNumbered(reads: readonly PositionRead[]): PositionRead[] {
  return reads.filter(({ use, list }) => use === "number" && list).map((read) => ({ ...read, use: "lookup" }));
}

/** An item of a list, as a position chooses it. */
export function lookedUp(item: Value, list: Sequence | Mapping, position: number, key?: PositionRead): Value {
  return withReads(item, [{ use: "lookup", list, position, key }, ...itemsNumbered(readsIn(item))]);
}

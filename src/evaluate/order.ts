import { blockedBy, blockedByAny, containsSensitive } from "./inspect.ts";
import { INEXACT } from "./numbers.ts";
import type { Type } from "./typing.ts";
import {
  failure,
  isMapping,
  isSequence,
  type Mapping,
  markSensitive,
  number,
  type Sequence,
  string,
  type Value,
} from "./value.ts";

/** Go's order of strings, by UTF-8 bytes. It differs from JavaScript's only where a surrogate pair is involved. */
export function compareStrings(a: string, b: string): number {
  if (a === b) return 0;
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function sortedEntries(mapping: Mapping): [string, Value][] {
  return [...mapping.entries].sort(([a], [b]) => compareStrings(a, b));
}

/** The keys and values that a `for` walks. */
export function iterate(collection: Sequence | Mapping): [Value, Value][] {
  if (isMapping(collection)) return sortedEntries(collection).map(([key, value]) => [string(key), value]);
  return collection.items.map((item, index) => [collection.kind === "set" ? item : number(index), item]);
}

/** What a `for` gives over a value that is no collection. */
export function notIterable(value: Value): Value {
  if (value.kind === "unknown" || value.kind === "failure") return blockedBy(value);
  return failure(`a value of type ${value.kind} cannot be iterated`);
}

const GO_ESCAPES: Record<string, string> = {
  "\x07": "\\a",
  "\b": "\\b",
  "\f": "\\f",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  "\v": "\\v",
  '"': '\\"',
  "\\": "\\\\",
};

function goQuote(text: string): string {
  const escaped = text.replace(/["\\]|[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const [prefix, digits] = code < 0x80 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
    return GO_ESCAPES[character] ?? `\\${prefix}${code.toString(16).padStart(digits, "0")}`;
  });
  return `"${escaped}"`;
}

/** Tells known values of one type apart. It is also the text by which Terraform orders collections in a set. */
export function fingerprint(value: Value): string {
  if (isSequence(value)) {
    const items = value.items.map((item) => `${fingerprint(item)};`).join("");
    return value.kind === "tuple" ? `<${items}>` : `[${items}]`;
  }
  if (isMapping(value)) {
    const label = (key: string): string => (value.kind === "map" ? `${goQuote(key)}:` : "");
    const entries = sortedEntries(value).map(([key, item]) => `${label(key)}${fingerprint(item)};`);
    return value.kind === "map" ? `{${entries.join("")}}` : `<${entries.join("")}>`;
  }
  if (value.kind === "string") return goQuote(value.value);
  if (value.kind === "bool") return value.value ? "T" : "F";
  return value.kind === "number" ? String(value.value) : "~";
}

/** Terraform orders by numbers rounded to ten digits, with an exponent if they are large or small. */
function holdsLongNumber(value: Value): boolean {
  if (isSequence(value)) return value.items.some(holdsLongNumber);
  if (isMapping(value)) return [...value.entries.values()].some(holdsLongNumber);
  return value.kind === "number" && /[\d.]{11}|^-?0\.0000/.test(String(value.value));
}

function compareMembers([leftPrint, left]: [string, Value], [rightPrint, right]: [string, Value]): number {
  if (left.kind === "null" || right.kind === "null") return left.kind === "null" ? 1 : -1;
  if (left.kind === "string" && right.kind === "string") return compareStrings(left.value, right.value);
  if (left.kind === "number" && right.kind === "number") return left.value - right.value;
  return compareStrings(leftPrint, rightPrint);
}

/** The items must already have the type `element`. An unknown among them hides the set's size and order. */
export function makeSet(items: readonly Value[], element: Type): Value {
  if (items.length === 0) return { kind: "set", items, element };
  const blocked = blockedByAny(items);
  if (blocked) return blocked;
  const members = [...new Map(items.map((item) => [fingerprint(item), item]))];
  if (members.length > 1 && items.some((item) => item.kind !== "number" && holdsLongNumber(item))) {
    return blockedBy(INEXACT, { kind: "tuple", items });
  }
  const set: Sequence = { kind: "set", items: members.sort(compareMembers).map(([, item]) => item) };
  return items.some(containsSensitive) ? markSensitive(set) : set;
}

import { CHARACTERS_PER_ITEM } from "./limits.ts";
import { typeOf } from "./type-of.ts";
import { hiddenPart, innerTypes, sameType, type Type } from "./typing.ts";
import {
  type FailureValue,
  isCollection,
  isMapping,
  isSequence,
  type Mapping,
  markSensitive,
  membersOf,
  type Sequence,
  type Unknown,
  type Value,
} from "./value.ts";

interface Extent {
  /** Items at any depth, text included. */
  size: number;
  depth: number;
}

interface ValueSummary extends Extent {
  unknown?: Unknown | FailureValue;
  sensitive?: boolean;
  chosenOver?: Unknown;
}

// Values never change, so each collection is walked once, however often it is shared or asked about.
const summaries = new WeakMap<object, ValueSummary>();
const typeExtents = new WeakMap<Type, Extent>();

function summarizeMembers(value: Sequence | Mapping): ValueSummary {
  const members = isSequence(value) ? value.items : value.entries;
  let summary = summaries.get(members);
  if (summary) return summary;
  summary = { size: 1, depth: 1, unknown: undefined, sensitive: false, chosenOver: undefined };
  for (const member of members.values()) {
    const inner = isCollection(member) ? summarizeMembers(member) : undefined;
    extend(summary, inner && !("element" in member) ? inner : extentOf(member));
    summary.unknown = moreTelling(summary.unknown, inner ? inner.unknown : firstUnknown(member));
    summary.sensitive ||= member.sensitive ?? inner?.sensitive;
    if (inner) summary.chosenOver ??= (member as Sequence | Mapping).chosenOver ?? inner.chosenOver;
  }
  if (isMapping(value)) for (const key of value.entries.keys()) summary.size += textSize(key);
  summaries.set(members, summary);
  return summary;
}

export function textSize(text: string): number {
  return Math.floor(text.length / CHARACTERS_PER_ITEM);
}

/** A value with no content is as large as its type, which can grow by sharing just as values do. */
export function extentOf(value: Value): Extent {
  if (value.kind === "string") return { size: 1 + textSize(value.value), depth: 0 };
  if (isCollection(value)) return value.element ? extentOfType(value.element) : summarizeMembers(value);
  return "type" in value && value.type ? extentOfType(value.type) : { size: 1, depth: 0 };
}

function extentOfType(type: Type): Extent {
  return typeExtents.getOrInsertComputed(type, () => {
    const extent = { size: 1, depth: 0 };
    for (const inner of innerTypes(type)) extend(extent, extentOfType(inner));
    return extent;
  });
}

function extend(whole: Extent, part: Extent): void {
  whole.size += part.size;
  whole.depth = Math.max(whole.depth, part.depth + 1);
}

function moreTelling<T extends Unknown | FailureValue>(first: T | undefined, second: T | undefined): T | undefined {
  return second && rank(second) > rank(first) ? second : first;
}

function rank(value: Unknown | FailureValue | undefined): number {
  return !value ? 0 : value.kind === "failure" ? 3 : value.split ? 2 : 1;
}

/** At any depth: the first failure, else the first unknown that has a split, else the first unknown. */
export function firstUnknown(value: Value): Unknown | FailureValue | undefined {
  if (value.kind === "unknown" || value.kind === "failure") return value;
  return isCollection(value) ? summarizeMembers(value).unknown : undefined;
}

export function containsSensitive(value: Value): boolean {
  return value.sensitive ?? (isCollection(value) && summarizeMembers(value).sensitive === true);
}

/** The unknown that leaves open which kind of collection this value is, or some part of it. */
export function kindHiddenBy(value: Value): Unknown | undefined {
  return isCollection(value) ? (value.chosenOver ?? summarizeMembers(value).chosenOver) : undefined;
}

/** The result of an operation that `blocker` stops, with the split of another input if it has none itself. */
export function blockedBy(blocker: Unknown | FailureValue, ...inputs: readonly Value[]): Unknown | FailureValue {
  const source = inputs.map(firstUnknown).reduce(moreTelling, blocker) ?? blocker;
  const result: Unknown | FailureValue =
    source.kind === "failure"
      ? source
      : { kind: "unknown", cause: source.cause, ...(source.split && { split: source.split }) };
  return blocker.sensitive || inputs.some(containsSensitive) ? markSensitive(result) : result;
}

/** What stops an operation that needs all of its inputs wholly known, if anything does. */
export function blockedByAny(inputs: readonly Value[]): Unknown | FailureValue | undefined {
  const blocker = inputs.map(firstUnknown).reduce(moreTelling, undefined);
  return blocker && blockedBy(blocker, { kind: "tuple", items: inputs });
}

/** Terraform's `==`, for which a list never equals a tuple. Undefined if that cannot be told. */
export function equals(a: Value, b: Value): boolean | undefined {
  const result = compare(a, b);
  return typeof result === "boolean" ? result : undefined;
}

/** Like `equals`, but gives what stands in the way of an answer. */
export function compare(a: Value, b: Value): boolean | Unknown | FailureValue {
  if (a.kind === "null" && isCollection(b)) return false;
  if (b.kind === "null" && isCollection(a)) return false;
  const blocker = moreTelling(firstUnknown(a), firstUnknown(b));
  if (blocker) return blocker;
  if (!sameContent(a, b)) return (isCollection(a) && isCollection(b) && reorderedBy(a, b)) || false;
  if (!isCollection(a)) return true;
  const [left, right] = [typeOf(a), typeOf(b)];
  return kindHiddenBy(a) ?? kindHiddenBy(b) ?? hiddenPart(left) ?? hiddenPart(right) ?? sameType(left, right);
}

/** A conditional's hidden branch may have been a set, which drops and reorders items, but never all of them. */
function reorderedBy(a: Sequence | Mapping, b: Sequence | Mapping): Unknown | undefined {
  return membersOf(a).length > 0 && membersOf(b).length > 0 ? (kindHiddenBy(a) ?? kindHiddenBy(b)) : undefined;
}

function sameContent(a: Value, b: Value | undefined): boolean {
  if (a === b) return true;
  if (!b) return false;
  if (isSequence(a)) {
    return isSequence(b) && a.items.length === b.items.length && a.items.every((x, i) => sameContent(x, b.items[i]));
  }
  if (isMapping(a)) {
    if (!isMapping(b) || a.entries.size !== b.entries.size) return false;
    return [...a.entries].every(([key, value]) => sameContent(value, b.entries.get(key)));
  }
  return "value" in a ? "value" in b && a.value === b.value : a.kind === b.kind;
}

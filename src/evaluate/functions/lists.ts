import { takeFrom } from "../access.ts";
import { isChoice, splitOver } from "../choices.ts";
import { type EvaluationContext, spend } from "../context.ts";
import { convert } from "../convert.ts";
import { blockedByAny, compare, textSize } from "../inspect.ts";
import { calculate } from "../numbers.ts";
import { compareStrings, fingerprint } from "../order.ts";
import { list, sequenceFrom, typeOf } from "../type-of.ts";
import { BOOL, isPrimitiveType, NUMBER, STRING } from "../typing.ts";
import { unify } from "../unify.ts";
import {
  bool,
  isMapping,
  isSequence,
  markSensitive,
  NULL,
  number,
  type Sequence,
  tuple,
  type Value,
} from "../value.ts";
import { decline, fail, fixed, type FunctionTable, variadic } from "./define.ts";
import { graphemes } from "./graphemes.ts";
import {
  anything,
  integer,
  known,
  listOf,
  numeric,
  ordered,
  present,
  sequence,
  stringList,
  text,
  texts,
  whollyKnown,
} from "./readers.ts";

/** Terraform's own limit on `range`. */
const MAX_RANGE = 1024;

export const listFunctions: FunctionTable = {
  length: fixed([present], length, { marks: "outer", direct: true }),
  element: fixed([ordered, integer], element, { marks: "outer", direct: true }),
  slice: fixed([ordered, integer, integer], slice, { marks: "outer" }),
  concat: variadic([], ordered, concat, { marks: "outer" }),
  flatten: fixed([sequence], flatten, { marks: "outer" }),
  reverse: fixed([sequence], (source) => sequenceFrom(source, source.items.toReversed()), { marks: "outer" }),
  chunklist: fixed([listOf, integer], chunklist, { marks: "outer" }),
  coalesce: variadic([], anything, coalesce),
  coalescelist: variadic([], anything, coalescelist),
  compact: fixed([anything], compact),
  contains: fixed([sequence, anything], contains),
  distinct: fixed([listOf], distinct),
  index: fixed([ordered, present], indexOf),
  sort: fixed([texts], (items) => stringList(items.sort(compareStrings))),
  range: variadic([], numeric, range),
  one: fixed([sequence], ({ items }) => (items.length > 1 ? fail("there is more than one item") : (items[0] ?? NULL))),
  alltrue: fixed([anything], (source) => bool(flags(source).every(Boolean))),
  anytrue: fixed([anything], (source) => bool(flags(source).some(Boolean))),
  matchkeys: fixed([listOf, listOf, listOf], matchkeys),
};

function length(value: Value, context: EvaluationContext): Value {
  if (isSequence(value)) return number(value.items.length);
  if (isMapping(value)) return number(value.entries.size);
  if (value.kind !== "string") fail("a collection or a string is required");
  spend(context, textSize(value.value));
  return number(graphemes(value.value).length);
}

function element(source: Sequence, index: number): Value {
  if (source.items.length === 0) fail("the list is empty");
  return takeFrom(source, source.items.at(index % source.items.length));
}

function slice(source: Sequence, start: number, end: number): Value {
  if (start < 0 || start > end || end > source.items.length) fail("the indexes are out of range");
  return sequenceFrom(source, source.items.slice(start, end));
}

function concat(sources: Sequence[]): Value {
  if (sources.length === 0) fail("wrong number of arguments");
  const type = sources.every((source) => source.kind === "list") ? unify(sources.map(typeOf)) : undefined;
  if (type?.kind !== "list") return tuple(sources.flatMap((source) => source.items));
  return list(
    sources.flatMap((source) => sequence(convert(source, type)).items),
    type.element,
  );
}

function flatten(source: Sequence): Value {
  const items: Value[] = [];
  let marked = false;
  const add = (value: Value): void => {
    if (isSequence(value)) {
      marked ||= value.sensitive === true;
      value.items.forEach(add);
      return;
    }
    // An unknown may itself be a list, unless it is known to be an object or a primitive.
    if (value.kind === "unknown" && !value.attribute && !isPrimitiveType(typeOf(value))) known(value);
    items.push(value);
  };
  add(source);
  return marked ? markSensitive(tuple(items)) : tuple(items);
}

function chunklist(source: Sequence, size: number): Value {
  if (size < 0) fail("the size is negative");
  const step = size || source.items.length;
  const chunks: Value[] = [];
  for (let start = 0; start < source.items.length; start += step) {
    chunks.push(sequenceFrom(source, source.items.slice(start, start + step)));
  }
  return list(chunks, typeOf(source));
}

function coalesce(args: Value[]): Value {
  const type = unify(args.map(typeOf)) ?? fail("the arguments must have one type");
  for (const argument of args) {
    const value = convert(known(argument), type);
    if (value.kind === "failure") decline("Terraform skips an argument that it cannot convert");
    known(value);
    if (value.kind !== "null" && !(value.kind === "string" && value.value === "")) return value;
  }
  return fail("every argument is null or empty");
}

function coalescelist(args: Value[]): Value {
  for (const argument of args) {
    if (argument.kind === "unknown") break;
    if (!["list", "tuple"].includes(typeOf(argument).kind)) {
      if (argument.kind === "null") decline("an argument is a null of no clear type");
      fail("a list or tuple is required");
    }
  }
  const found = args.find((argument) => known(argument).kind !== "null" && sequence(argument).items.length > 0);
  return found ?? fail("every argument is null or empty");
}

function compact(source: Value): Value {
  const { items } = whollyKnown(listOf(source, STRING));
  return stringList(items.flatMap((item) => (item.kind === "null" ? [] : text(item) || [])));
}

function contains({ items }: Sequence, needle: Value): Value {
  if (isChoice(needle) && items.every((item) => item.kind === "string")) {
    return splitOver(needle, items.map(text)) ?? bool(false);
  }
  if (known(needle).kind === "null") decline("Terraform's versions differ on a search for null");
  const results = items.map((item) => compare(item, needle));
  if (results.includes(true)) return bool(true);
  return known(blockedByAny(results.filter((result) => typeof result !== "boolean")) ?? bool(false));
}

function distinct(source: Sequence): Value {
  const firsts = new Map(whollyKnown(source).items.map((item) => [fingerprint(item), item]));
  return sequenceFrom(source, [...firsts.values()]);
}

function indexOf({ items }: Sequence, needle: Value): Value {
  for (const [index, item] of items.entries()) {
    const result = compare(item, needle);
    if (result === true) return number(index);
    if (result !== false) known(result);
  }
  return fail("the item is not in the list");
}

function range(args: number[]): Value {
  if (args.length < 1 || args.length > 3) fail("wrong number of arguments");
  const [start, end, given] = (args.length === 1 ? [0, ...args] : args) as [number, number, number?];
  const step = given ?? (end < start ? -1 : 1);
  if (step === 0) decline("the step is zero");
  if (step < 0 ? end > start : end < start) fail("the step leads away from the end");
  const items: Value[] = [];
  for (let next = start; step < 0 ? next > end : next < end; next = numeric(calculate("+", next, step))) {
    if (items.push(number(next)) > MAX_RANGE) fail(`it would make more than ${MAX_RANGE} numbers`);
  }
  return list(items, NUMBER);
}

function flags(source: Value): boolean[] {
  return whollyKnown(listOf(source, BOOL)).items.map((item) => item.kind === "bool" && item.value);
}

function matchkeys(values: Sequence, keys: Sequence, wanted: Sequence): Value {
  const type = unify([typeOf(keys), typeOf(wanted)]) ?? fail("the keys and the search set must have one type");
  if (values.items.length !== keys.items.length) fail("there must be as many keys as values");
  const prints = (source: Sequence): string[] => whollyKnown(sequence(convert(source, type))).items.map(fingerprint);
  const search = new Set(prints(wanted));
  const matches = prints(keys).map((print) => search.has(print));
  return sequenceFrom(
    values,
    whollyKnown(values).items.filter((_, index) => matches[index]),
  );
}

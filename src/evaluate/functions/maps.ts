import { getAttribute, takeFrom } from "../access.ts";
import { isChoice, splitOver } from "../choices.ts";
import { convert } from "../convert.ts";
import { containsSensitive } from "../inspect.ts";
import { sortedEntries } from "../order.ts";
import { sequenceFrom, typeOf } from "../type-of.ts";
import { hiddenPart, mapValues, sameType, STRING, type Type } from "../typing.ts";
import {
  type Mapping,
  markSensitive,
  object,
  type Sequence,
  string,
  tuple,
  type Value,
  withMarksOf,
} from "../value.ts";
import { decline, fail, fixed, type FunctionTable, variadic } from "./define.ts";
import { anything, converted, type Known, known, mapping, ordered, stringList, text, texts } from "./readers.ts";

const STRING_LIST: Type = { kind: "list", element: STRING };

export const mapFunctions: FunctionTable = {
  keys: fixed([mapping], keys, { marks: "outer" }),
  values: fixed([mapping], values, { marks: "outer" }),
  lookup: variadic([anything, anything], anything, lookup, { marks: "own", direct: true }),
  merge: variadic([], known, merge, { marks: "outer" }),
  zipmap: fixed([anything, ordered], zipmap, { marks: "outer" }),
  transpose: fixed([anything], transpose),
};

function mapOf(entries: ReadonlyMap<string, Value>, element: Type): Mapping {
  return entries.size > 0 ? { kind: "map", entries } : { kind: "map", entries, element };
}

function keys(source: Mapping): Value {
  const names = sortedEntries(source).map(([key]) => key);
  return source.kind === "map" ? stringList(names) : tuple(names.map(string));
}

function values(source: Mapping): Value {
  const items = sortedEntries(source).map(([, value]) => value);
  return sequenceFrom(source, items);
}

function lookup(source: Value, key: Value, rest: Value[]): Value {
  if (rest.length > 1) fail("wrong number of arguments");
  const [given] = rest;
  if (source.kind === "unknown" && source.attribute) {
    const found = getAttribute(source, text(key));
    return withMarksOf(found.kind === "failure" ? (given ?? found) : found, source, key);
  }
  const type = typeOf(mapping(source));
  const fallback = given && type.kind === "map" ? convert(given, type.element) : given;
  if (fallback?.kind === "failure") fail("the default must have the type of the map's items");
  return withMarksOf(find(mapping(source), key) ?? fallback ?? fail("the map has no item with this key"), source, key);
}

function find(source: Mapping, key: Value): Value | undefined {
  if (isChoice(key)) return splitOver(key, source.entries.keys());
  const found = source.entries.get(text(key));
  return found && takeFrom(source, found);
}

function merge(args: Known[]): Value {
  const sources = args.filter((argument) => argument.kind !== "null").map(mapping);
  const types = args.map(typeOf);
  if (types.some((type) => !["any", "map", "object"].includes(type.kind))) decline("a null argument is not a map");
  const entries = new Map<string, Value>();
  for (const source of sources) for (const [key, value] of source.entries) entries.set(key, value);
  const [first] = types;
  if (first?.kind === "object" && sources.length === 0) decline("Terraform's versions differ on null objects");
  const result = first?.kind === "map" && types.every((type) => sameType(type, first)) && mapOf(entries, first.element);
  // The result is a map only if every argument is a map of one type.
  const hidden = args.every((argument) => argument.kind !== "object") && hiddenPart({ kind: "tuple", items: types });
  return hidden ? { ...object(entries), chosenOver: hidden } : result || object(entries);
}

function zipmap(keyList: Value, source: Sequence): Value {
  const names = texts(keyList);
  if (names.length !== source.items.length) fail("there must be as many keys as values");
  const entries = new Map(names.map((name, index) => [name, source.items[index] as Value]));
  const type = typeOf(source);
  const result = type.kind === "list" ? mapOf(entries, type.element) : object(entries);
  return containsSensitive(keyList) ? markSensitive(result) : result;
}

function transpose(value: Value): Value {
  const groups = new Map<string, string[]>();
  for (const [key, items] of sortedEntries(mapping(converted(value, { kind: "map", element: STRING_LIST })))) {
    for (const item of texts(items)) groups.getOrInsert(item, []).push(key);
  }
  return mapOf(mapValues(groups, stringList), STRING_LIST);
}

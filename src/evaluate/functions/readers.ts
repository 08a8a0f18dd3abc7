import { convert } from "../convert.ts";
import { firstUnknown } from "../inspect.ts";
import { list } from "../type-of.ts";
import { ANY, NUMBER, STRING, type Type } from "../typing.ts";
import {
  type FailureValue,
  isMapping,
  isSequence,
  type Mapping,
  type NullValue,
  type NumberValue,
  type Sequence,
  string,
  type StringValue,
  type Unknown,
  type Value,
} from "../value.ts";
import { fail, Stopped } from "./define.ts";

export type Known = Exclude<Value, Unknown | FailureValue>;

export function anything(value: Value): Value {
  return value;
}

/** Known at the top level. It may be null, or hold unknown items. */
export function known(value: Value): Known {
  if (value.kind === "unknown" || value.kind === "failure") throw new Stopped(value);
  return value;
}

export function whollyKnown<T extends Value>(value: T): T & Known {
  known(firstUnknown(value) ?? value);
  return value as T & Known;
}

export function present(value: Value): Exclude<Known, NullValue> {
  const given = known(value);
  return given.kind === "null" ? fail("an argument is null") : given;
}

export function converted(value: Value, type: Type): Exclude<Known, NullValue> {
  return present(convert(present(value), type));
}

export function text(value: Value): string {
  return value.kind === "string" ? value.value : (converted(value, STRING) as StringValue).value;
}

export function numeric(value: Value): number {
  return value.kind === "number" ? value.value : (converted(value, NUMBER) as NumberValue).value;
}

export function integer(value: Value): number {
  const given = numeric(value);
  return Number.isInteger(given) ? given : fail("a whole number is required");
}

export function sequence(value: Value): Sequence {
  const given = present(value);
  return isSequence(given) ? given : fail("a list, set or tuple is required");
}

/** A sequence whose items have indexes. */
export function ordered(value: Value): Sequence {
  const given = sequence(value);
  return given.kind === "set" ? fail("a set has no indexes") : given;
}

export function mapping(value: Value): Mapping {
  const given = present(value);
  return isMapping(given) ? given : fail("a map or an object is required");
}

export function listOf(value: Value, element: Type = ANY): Sequence {
  return converted(value, { kind: "list", element }) as Sequence;
}

export function texts(value: Value): string[] {
  return whollyKnown(listOf(value, STRING)).items.map(text);
}

export function stringList(items: readonly string[]): Sequence {
  return list(items.map(string), STRING);
}

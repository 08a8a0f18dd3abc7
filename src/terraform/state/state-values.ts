import { convert } from "../../evaluate/convert.ts";
import { fromJson } from "../../evaluate/json.ts";
import { ANY, type Type } from "../../evaluate/typing.ts";
import { isMapping, isSequence, markSensitive, object, unsupported, type Value } from "../../evaluate/value.ts";
import { fieldsOf, isObject, type JsonObject } from "./state-json.ts";

/** `true` for all of a value, or else the marks of its parts, by name or position. */
type Marks = unknown;

/** A type as state files spell it: `"string"`, `["list", "string"]`. */
function typeFrom(json: unknown): Type | undefined {
  if (json === "string" || json === "number" || json === "bool") return { kind: json };
  if (json === "dynamic") return ANY;
  const [kind, inner] = Array.isArray(json) ? (json as unknown[]) : [];
  if (kind === "list" || kind === "set" || kind === "map") {
    const element = typeFrom(inner);
    return element && { kind, element };
  }
  const part = (one: unknown): Type => typeFrom(one) ?? ANY;
  if (kind === "tuple" && Array.isArray(inner)) return { kind, items: inner.map(part) };
  if (kind !== "object" || !isObject(inner)) return undefined;
  return { kind, attributes: new Map(Object.entries(inner).map(([name, one]) => [name.normalize(), part(one)])) };
}

/** A state file wraps an attribute that takes any type as `{ value, type }`. */
function unwrapped(json: unknown, isBuiltIn: boolean): Value {
  const type = isObject(json) && Object.keys(json).length === 2 && "value" in json && typeFrom(json.type);
  if (!type) return fromJson(json);
  if (typeof json.type === "string" && !isBuiltIn) {
    return unsupported("an attribute in the state", "without its provider's schema it may be a map or a single value");
  }
  return convert(fromJson(json.value), type);
}

function marked(value: Value, marks: Marks): Value {
  if (marks === true) return markSensitive(value);
  if (typeof marks !== "object" || marks === null) return value;
  const parts = new Map(Object.entries(marks).map(([key, part]) => [key.normalize(), part as Marks]));
  if (isMapping(value)) {
    return { ...value, entries: new Map([...value.entries].map(([key, item]) => [key, marked(item, parts.get(key))])) };
  }
  if (isSequence(value) && value.kind !== "set") {
    return { ...value, items: value.items.map((item, index) => marked(item, parts.get(String(index)))) };
  }
  return JSON.stringify(marks).includes("true") ? markSensitive(value) : value;
}

/** Turns a state file's list of paths into the tree that `terraform show -json` has. */
function marksAt(paths: unknown[][], depth = 0): Marks {
  const groups = new Map<string, unknown[][]>();
  for (const path of paths) {
    const step = fieldsOf(path[depth]).value;
    const key = isObject(step) ? step.value : step;
    // Here the path ends, or steps into a set by an item's value.
    if (typeof key !== "string" && typeof key !== "number") return true;
    groups.getOrInsert(String(key), []).push(path);
  }
  return Object.fromEntries([...groups].map(([key, group]) => [key, marksAt(group, depth + 1)]));
}

function markedAttributes(attributes: Value, marks: Marks, type: string): Value {
  // The output of terraform_data is a copy of its input that Terraform leaves unmarked.
  return marked(attributes, type === "terraform_data" && isObject(marks) ? { ...marks, output: marks.input } : marks);
}

/** The attributes of an instance in a state file. */
export function storedAttributes(instance: JsonObject, type: string): Value {
  if (!isObject(instance.attributes)) return unsupported("an instance in the state", "it predates Terraform 0.12");
  const isBuiltIn = type.startsWith("terraform_");
  const entries = Object.entries(instance.attributes).map(
    ([name, json]) => [name, unwrapped(json, isBuiltIn)] as const,
  );
  const paths = Array.isArray(instance.sensitive_attributes) ? instance.sensitive_attributes.filter(Array.isArray) : [];
  return markedAttributes(object(entries), marksAt(paths), type);
}

/** The attributes of an instance in the output of `terraform show -json`. */
export function shownAttributes(instance: JsonObject, type: string): Value {
  return markedAttributes(fromJson(fieldsOf(instance.values)), instance.sensitive_values, type);
}

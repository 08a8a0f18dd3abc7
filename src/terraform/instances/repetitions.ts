import {
  failure,
  type FailureValue,
  isMapping,
  number,
  object,
  string,
  type Unknown,
  unknown,
  type Value,
} from "../../evaluate/value.ts";
import type { Declaration } from "../config/declaration.ts";
import type { Bindings, Repetition } from "./instance.ts";

export const MAX_INSTANCES = 100_000;

/** Why a `count` or a `for_each` gives no instances: it is unknown, or Terraform would reject it. */
export function blocked(value: Value, message: string): Unknown | FailureValue {
  if (value.kind === "unknown") return { ...value, attribute: undefined, item: undefined, choice: undefined };
  return value.kind === "failure" ? value : failure(message);
}

/** OpenTofu's `lifecycle { enabled = false }` leaves a block with no instance, and its value is then null. */
export function expandEnabled(enabled: Value): Repetition[] | Unknown | FailureValue {
  if (enabled.kind !== "bool") return blocked(enabled, "enabled is not true or false");
  return enabled.value ? [{ key: undefined, bindings: new Map() }] : [];
}

export function expandForEach(collection: Value): Repetition[] | Unknown | FailureValue {
  const repeat = (key: string, value: Value): Repetition => ({
    key,
    bindings: new Map([["each", object(Object.entries({ key: string(key), value }))]]),
  });
  if (collection.sensitive && collection.kind !== "unknown") return failure("for_each is sensitive");
  if (isMapping(collection)) return [...collection.entries].map(([key, value]) => repeat(key, value));
  if (collection.kind !== "set") return blocked(collection, "for_each is not a map or a set");
  const odd = collection.items.find((item) => item.kind !== "string");
  if (odd) return blocked(odd, "for_each is a set of something other than strings");
  return collection.items.flatMap((item) => (item.kind === "string" ? [repeat(item.value, item)] : []));
}

export function countBindings(index: number): Bindings {
  return new Map([["count", object([["index", number(index)]])]]);
}

export function expandCount(block: Declaration, count: Value): Repetition[] | Unknown | FailureValue {
  if (count.kind !== "number" || !Number.isInteger(count.value) || count.value < 0) {
    return blocked(count, "count is not a whole number");
  }
  if (count.value > MAX_INSTANCES) {
    return unknown({ kind: "unsupported", subject: block.address, detail: `it has over ${MAX_INSTANCES} instances` });
  }
  return Array.from({ length: count.value }, (_, key) => ({ key, bindings: countBindings(key) }));
}

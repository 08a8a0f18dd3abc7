import { MAX_VALUE_DEPTH, pastLimit } from "./limits.ts";
import { exactNumber } from "./numbers.ts";
import { bool, NULL, object, string, tuple, type Value } from "./value.ts";

/** The value of what `JSON.parse` gave: arrays are tuples, as in Terraform. */
export function fromJson(json: unknown): Value {
  return fromJsonAt(json, 0);
}

function fromJsonAt(json: unknown, depth: number): Value {
  if (typeof json === "string") return string(json);
  if (typeof json === "number") return exactNumber(json);
  if (typeof json === "boolean") return bool(json);
  if (typeof json !== "object" || json === null) return NULL;
  if (depth >= MAX_VALUE_DEPTH) return pastLimit("valueDepth");
  if (Array.isArray(json)) return tuple(json.map((item) => fromJsonAt(item, depth + 1)));
  return object(Object.entries(json).map(([key, item]) => [key.normalize(), fromJsonAt(item, depth + 1)]));
}

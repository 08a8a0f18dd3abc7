import { quote } from "../../../src/hcl/quote.ts";
import { stepsText } from "../../../src/hcl/steps.ts";
import type { IndexedCollection } from "../../../src/refactor/count/index-lookups.ts";
import { computedKey, type KeySelector } from "../../../src/refactor/keys/items/selector.ts";
import type { Field } from "./fields.ts";

/** Names have `-`, ranges `/` and ARNs `:`. With `-`, `a-b` and `c` would have the key of `a` and `b-c`. */
const SEPARATOR = "|";

function partCode({ steps, shape }: Field, item: string): string {
  return shape === "list" ? `join(",", ${item}${stepsText(steps)})` : item + stepsText(steps);
}

/** `"${rule.port}|${try(coalesce(rule.zone), "")}"`. A null fails a template, and `coalesce` fails on it first. */
function inTemplate(fields: readonly Field[], item: string): string {
  const parts = fields.map((field) => {
    const code = partCode(field, item);
    return field.isOptional
      ? `try(${field.shape === "list" ? code : `coalesce(${code})`}, ${quote(field.fallback ?? "")})`
      : code;
  });
  if (parts.length === 1) return parts.join("");
  return `"${parts.map((part) => `\${${part}}`).join(SEPARATOR)}"`;
}

/** `join("|", compact([rule.protocol, rule.port]))`, where any part may be null, as the ports are for all protocols. */
function compacted(fields: readonly Field[], item: string): string {
  const parts = fields.map((field) =>
    field.isOptional || field.shape === "list"
      ? `try(${partCode(field, item)}, ${quote(field.fallback ?? "")})`
      : partCode(field, item),
  );
  return `join("${SEPARATOR}", compact([${parts.join(", ")}]))`;
}

/** The key that joins some fields. `mayBeNull` is for fields whose values differ in kind, so that none needs a fixed place. */
export function joinedKey(collection: IndexedCollection, parts: readonly Field[], mayBeNull = false): KeySelector {
  const fields = parts.map(({ steps }) => steps);
  const isPlain = parts.every(({ isOptional, shape }) => !isOptional && shape !== "list");
  const selector = { ...collection, fields, separator: SEPARATOR };
  if (isPlain && (!mayBeNull || parts.length === 1)) return selector;
  return { ...selector, computed: computedKey((item) => (mayBeNull ? compacted : inTemplate)(parts, item)) };
}

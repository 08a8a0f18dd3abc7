import { getIndex } from "../../../src/evaluate/access.ts";
import { toText } from "../../../src/evaluate/convert.ts";
import { firstUnknown } from "../../../src/evaluate/inspect.ts";
import { sortedEntries } from "../../../src/evaluate/order.ts";
import { isMapping, isSequence, number, string, type Value } from "../../../src/evaluate/value.ts";
import type { ModuleInstance } from "../../../src/terraform/instance.ts";
import { isStuck, obstacle, SENSITIVE, type Stuck } from "../obstacle.ts";
import type { Step } from "../shape/lists.ts";
import type { Collection } from "../shape/picks.ts";

/** A way to give each item of a collection a key. */
export interface Column extends Collection {
  /** The parts of an item that are joined into its key. `[[]]` is the item itself, and `[]` all that it holds. */
  fields: Step[][];
}

export const KEY_SEPARATOR = "-";
const MAX_KEY_LENGTH = 512;

const NOT_A_LIST = obstacle(
  "unsupported-expression",
  "what it walks is not a list",
  "Write the items as a list, or give them names as keys and use for_each.",
);

export const NO_IDENTITY = obstacle(
  "no-identity",
  "nothing in its items says which is which, and changing a key replaces the object",
  'Give the items a name, or choose a field with "# tfmod-key: FIELD" above the block.',
);

export function pathInto(value: Value, steps: readonly Step[]): Value {
  return steps.reduce((inner, step) => getIndex(inner, typeof step === "number" ? number(step) : string(step)), value);
}

/** A list's items, or a map's keys, in the order in which `count` walks them. */
export function itemsOf({ list, isMap }: Collection, instance: ModuleInstance): readonly Value[] | Stuck {
  const value = instance.evaluate(list.node);
  if (value.sensitive) return SENSITIVE;
  if (value.kind === "unknown" || value.kind === "failure") return value;
  if (value.kind === "null") return { kind: "failure", message: "the list is null" };
  if (isMap) return isMapping(value) ? sortedEntries(value).map(([key]) => string(key)) : NOT_A_LIST;
  return isSequence(value) && value.kind !== "set" ? value.items : NOT_A_LIST;
}

function textOf(part: Value): string | Stuck {
  if (part.sensitive) return SENSITIVE;
  if (part.kind === "unknown") return part;
  const text = toText(part);
  return text === undefined || text.length > MAX_KEY_LENGTH ? NO_IDENTITY : text;
}

/** All that an item holds, to tell whether it has moved. This is never a key. */
function contentOf(item: Value): string | Stuck {
  if (!isMapping(item) && !isSequence(item)) return item.kind === "null" ? "null" : textOf(item);
  const blocker = item.sensitive ? SENSITIVE : firstUnknown(item);
  if (blocker) return blocker;
  const parts = (isMapping(item) ? sortedEntries(item).map(([, part]) => part) : item.items).map(contentOf);
  return parts.find((part) => typeof part !== "string") ?? `(${(parts as string[]).join(", ")})`;
}

/** The key of each item, by position. */
export function readColumn(column: Column, instance: ModuleInstance): string[] | Stuck {
  const items = itemsOf(column, instance);
  if (isStuck(items)) return items;
  const keys: string[] = [];
  for (const item of items) {
    const parts =
      column.fields.length > 0 ? column.fields.map((steps) => textOf(pathInto(item, steps))) : [contentOf(item)];
    const stuck = parts.find((part) => typeof part !== "string");
    if (stuck) return stuck;
    const key = (parts as string[]).join(KEY_SEPARATOR);
    // A detached module knows its folder only by its full path, which no plan would put in a key.
    if (!instance.deployment && key.includes(instance.module.project.repository.root)) {
      return { kind: "unknown", cause: { kind: "variable", subject: "path.module" } };
    }
    keys.push(key);
  }
  return keys;
}

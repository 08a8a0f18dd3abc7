import { toText } from "../../../evaluate/convert.ts";
import { sortedEntries } from "../../../evaluate/order.ts";
import { isMapping, isSequence, type Value } from "../../../evaluate/value.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { ModuleInstance } from "../../../terraform/instances/instance.ts";
import { destinationOf, feedOf, type IndexLookup, indexLookupsOf } from "../../count/index-lookups.ts";
import { nameOf } from "../../count/lists.ts";
import { isCredential } from "../../words.ts";
import type { NoKeys } from "./no-keys.ts";
import { looksSecret } from "./text-patterns.ts";

/** Marks a content that is only compared, and never shown. */
const HIDDEN = "\0";

export function isHidden(content: string): boolean {
  return content.includes(HIDDEN);
}

export function feedsCredential({ use, field }: IndexLookup): boolean {
  return [destinationOf, feedOf].some((nameOfUse) => isCredential(nameOfUse(use, field.nodePath)));
}

function bareContentOf(item: Value): string {
  if (item.kind === "unknown") return item.cause.subject;
  if (isSequence(item)) return `(${item.items.map((part) => contentOf(part)).join(", ")})`;
  if (!isMapping(item)) return toText(item) ?? "null";
  const parts = sortedEntries(item).map(([name, part]) => contentOf(part, isCredential(name)));
  return `(${parts.join(", ")})`;
}

/** All that an item holds, to tell whether it has moved. This is never a key. What is unknown stands for itself. */
export function contentOf(item: Value, isSecret = false): string {
  const content = bareContentOf(item);
  return isSecret || item.sensitive || looksSecret(content) ? HIDDEN + content : content;
}

/** What each instance of a block looks up, for a block whose instances do not each stand for one item. */
export function lookupsOf(block: Declaration, instance: ModuleInstance): string[] | NoKeys {
  const repetitions = instance.expand(block);
  if (!Array.isArray(repetitions)) return repetitions;
  const lookups = new Map(
    indexLookupsOf(block).flatMap((lookup) => (lookup.block ? [] : [[lookup.field.nodePath.node, lookup] as const])),
  );
  return repetitions.map(({ bindings }) => {
    const parts = [...lookups].flatMap(([node, lookup]) => {
      const value = instance.evaluate(node, bindings);
      // A lookup in a branch that is not taken may fail.
      return value.kind === "failure"
        ? []
        : [contentOf(value, isCredential(nameOf(node) ?? "") || feedsCredential(lookup))];
    });
    const distinct = [...new Set(parts)];
    return distinct.length === 1 ? distinct.join("") : `(${distinct.join(", ")})`;
  });
}

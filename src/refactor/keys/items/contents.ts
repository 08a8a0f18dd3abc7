import { toText } from "../../../evaluate/convert.ts";
import { sortedEntries } from "../../../evaluate/order.ts";
import { isMapping, isSequence, type Value } from "../../../evaluate/value.ts";
import { destinationOf, feedOf, type IndexLookup } from "../../count/index-lookups.ts";
import { isCredential } from "../../name-meanings.ts";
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

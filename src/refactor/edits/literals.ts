import { toText } from "../../evaluate/convert.ts";
import { isCollection, isSequence, membersOf, type Value } from "../../evaluate/value.ts";
import { isIdentifier, quote } from "../../hcl/quote.ts";

/** A name as the key of an object's entry. A bare `for` would start a loop. */
export function keyText(name: string): string {
  return isIdentifier(name) && name !== "for" ? name : quote(name);
}

export function listText(texts: readonly string[]): string {
  return `[${texts.map(quote).join(", ")}]`;
}

/** A value as HCL. Nothing if some part of it is not known. */
export function constantText(value: Value): string | undefined {
  if (value.kind === "null") return "null";
  if (value.kind === "string") return quote(value.value);
  if (!isCollection(value)) return toText(value);
  const texts = membersOf(value).map(constantText);
  if (texts.includes(undefined)) return undefined;
  if (isSequence(value)) return `[${texts.join(", ")}]`;
  const entries = [...value.entries.keys()].map((name, at) => `${keyText(name)} = ${texts[at]}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

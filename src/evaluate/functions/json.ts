import { remembering } from "../../common/remembering.ts";
import { unicodeEscape } from "../../common/text.ts";
import { fromJson } from "../json.ts";
import { checkItems } from "../limits.ts";
import { parseNumber } from "../numbers.ts";
import { sortedEntries } from "../order.ts";
import { isCollection, isMapping, isSequence, membersOf, string, type Value } from "../value.ts";
import { decline, fail, fixed, type FunctionTable } from "./define.ts";
import { known, text, whollyKnown } from "./readers.ts";

export const jsonFunctions: FunctionTable = {
  jsonencode: fixed([whollyKnown<Value>], (value) => string(encodeJson(value))),
  jsondecode: fixed([text], remembering(decodeJson)),
};

/** As Go writes JSON: keys in order, and characters that are special in HTML escaped. */
export function encodeJson(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(encodeJson).join(",")}]`;
  if (isMapping(value)) {
    const entries = sortedEntries(value).map(([key, item]) => `${quote(key)}:${encodeJson(item)}`);
    return `{${entries.join(",")}}`;
  }
  if (value.kind === "string") return quote(value.value);
  return value.kind === "null" ? "null" : text(value);
}

function quote(value: string): string {
  if (/[\b\f]/.test(value)) decline("Go's versions differ on how to write a backspace or a form feed");
  return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, unicodeEscape);
}

function decodeJson(source: string): Value {
  // What is left without the strings shows what JSON.parse would lose: digits, and keys that are given twice.
  const outline = source.replace(/\\[^]/g, "").replace(/"[^"]*"/g, "");
  checkItems(outline.replace(/[^,[{]/g, "").length);
  let value: Value;
  try {
    value = fromJson(JSON.parse(source));
  } catch {
    // Go's decoder overlooks a stray closing bracket after a whole value.
    return /[\]}]/.test(outline) ? decline("its argument is not valid JSON") : fail("the text is not valid JSON");
  }
  for (const [digits] of outline.matchAll(/-?\d[\d.eE+-]*/g)) known(parseNumber(digits));
  if (outline.split(":").length - 1 !== countKeys(whollyKnown(value))) decline("an object has the same key twice");
  return value;
}

function countKeys(value: Value): number {
  if (value.kind === "string" && /\p{Surrogate}/u.test(value.value)) decline("a string is not valid Unicode");
  if (!isCollection(value)) return 0;
  const own = isMapping(value) ? value.entries.size : 0;
  return membersOf(value).reduce((count, member) => count + countKeys(member), own);
}

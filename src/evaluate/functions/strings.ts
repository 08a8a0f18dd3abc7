import { checkItems, checkStringLength, join } from "../limits.ts";
import { bool, string, type Value } from "../value.ts";
import { decline, fail, fixed, type FunctionTable, variadic } from "./define.ts";
import { graphemes, sliceGraphemes } from "./graphemes.ts";
import { integer, stringList, text, texts } from "./readers.ts";
import { replacePattern } from "./regex.ts";

export const stringFunctions: FunctionTable = {
  lower: fixed([text], (value) => string(changeCase(value, (letter) => letter.toLowerCase()))),
  upper: fixed([text], (value) => string(changeCase(value, (letter) => letter.toUpperCase()))),
  title: fixed([text], title),
  startswith: fixed([text, text], (value, prefix) => bool(value.startsWith(prefix))),
  endswith: fixed([text, text], (value, suffix) => bool(value.endsWith(suffix))),
  strcontains: fixed([text, text], (value, part) => bool(value.includes(part))),
  trimprefix: fixed([text, text], (value, prefix) => string(value.slice(value.startsWith(prefix) ? prefix.length : 0))),
  trimsuffix: fixed([text, text], (value, suffix) => {
    return string(value.endsWith(suffix) ? value.slice(0, value.length - suffix.length) : value);
  }),
  trim: fixed([text, text], (value, cutset) => {
    const cut = new Set(cutset);
    return trim(value, (character) => cut.has(character));
  }),
  trimspace: fixed([text], (value) => trim(value, (character) => /\p{White_Space}/u.test(character))),
  chomp: fixed([text], chomp),
  indent: fixed([integer, text], indent),
  join: variadic([text, texts], texts, (separator, first, rest) => string(join([first, ...rest].flat(), separator))),
  split: fixed([text, text], (separator, value) => stringList(split(value, separator))),
  replace: fixed([text, text, text], replace),
  strrev: fixed([text], (value) => string([...graphemes(value)].reverse().join(""))),
  substr: fixed([text, integer, integer], substr),
};

/** Go maps one character at a time, so that "ß" does not become "SS" and a final sigma is not special. */
function changeCase(value: string, change: (letters: string) => string): string {
  return value.replace(/[ -~]+|[^]/gu, (letters) => {
    const changed = change(letters);
    if (changed.length === letters.length) return changed;
    return letters === "ß" ? letters : decline("a letter has no simple counterpart in the other case");
  });
}

function title(value: string): Value {
  if (/[^\t-~]/.test(value)) decline("the text is not ASCII");
  return string(value.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()));
}

function trim(value: string, isCut: (character: string) => boolean): Value {
  const characters = [...value];
  const isKept = (character: string): boolean => !isCut(character);
  return string(characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join(""));
}

function chomp(value: string): Value {
  let end = value.length;
  while (value[end - 1] === "\n" || value[end - 1] === "\r") end--;
  return string(value.slice(0, end));
}

function indent(spaces: number, value: string): Value {
  if (spaces < 0) fail("the number of spaces is negative");
  checkStringLength(spaces);
  return string(join(split(value, "\n"), `\n${" ".repeat(spaces)}`));
}

function split(value: string, separator: string): string[] {
  const parts = separator === "" ? [...value] : value.split(separator);
  checkItems(parts.length);
  return parts;
}

function replace(value: string, search: string, replacement: string): Value {
  if (search.length > 1 && search.startsWith("/") && search.endsWith("/")) {
    return string(replacePattern(value, search.slice(1, -1), replacement));
  }
  return string(join(search === "" ? ["", ...split(value, ""), ""] : split(value, search), replacement));
}

function substr(value: string, offset: number, length: number): Value {
  const characters = graphemes(value);
  if (offset < 0 && length === 0) decline("Terraform treats a zero length oddly after a negative offset");
  const start = offset < 0 ? Math.max(0, characters.length + offset) : offset;
  return string(sliceGraphemes(characters, start, length < 0 ? undefined : start + length));
}

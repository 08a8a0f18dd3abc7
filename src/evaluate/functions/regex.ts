import type { Matcher, RE2JS } from "re2js";
import { remembering } from "../../common/remembering.ts";
import { checkItems, checkStringLength } from "../limits.ts";
import { list } from "../type-of.ts";
import { mapValues, STRING, type Type } from "../typing.ts";
import { object, string, tuple, type Value } from "../value.ts";
import { decline, fail, fixed, type FunctionTable } from "./define.ts";
import { library } from "./libraries.ts";
import { text } from "./readers.ts";

/** Matching takes up to the size of the compiled pattern times the length of the text. */
const MAX_MATCH_WORK = 50_000_000;
const MAX_PATTERN_LENGTH = 10_000;

const parse = remembering((source): RE2JS => {
  const { RE2JS, RE2JSSyntaxException } = library("re2js");
  try {
    return RE2JS.compile(source);
  } catch (error) {
    if (error instanceof RE2JSSyntaxException) decline("the pattern seems to be invalid");
    throw error;
  }
});

export const regexFunctions: FunctionTable = {
  regex: fixed([text, text], (source, value) => {
    const pattern = compile(source, value);
    const type = resultType(pattern);
    for (const match of matches(pattern, value)) return capture(match, type);
    return fail("the pattern does not match");
  }),
  regexall: fixed([text, text], (source, value) => {
    const pattern = compile(source, value);
    const type = resultType(pattern);
    const items = matches(pattern, value).map((match) => capture(match, type));
    return list([...items], type);
  }),
};

function compile(source: string, value: string): RE2JS {
  if (source.length > MAX_PATTERN_LENGTH) decline(`the pattern is past the limit of ${MAX_PATTERN_LENGTH} characters`);
  const pattern = parse(source);
  if (pattern.programSize() * value.length > MAX_MATCH_WORK) decline(`it is past the limit of ${MAX_MATCH_WORK} steps`);
  return pattern;
}

/** As in Go, an empty match right after another match does not count. */
function* matches(pattern: RE2JS, value: string): Generator<Matcher> {
  const matcher = pattern.matcher(value);
  let previousEnd = -1;
  for (let from = 0, count = 0; from <= value.length && matcher.find(from); checkItems(++count)) {
    const end = matcher.end();
    if (end !== previousEnd) yield matcher;
    previousEnd = end;
    from = end > matcher.start() ? end : end + ((value.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

function resultType(pattern: RE2JS): Type {
  const names = Object.keys(pattern.namedGroups());
  const count = pattern.groupCount();
  if (count === 0) return STRING;
  if (names.length === 0) return { kind: "tuple", items: Array<Type>(count).fill(STRING) };
  if (names.length < count) fail("the pattern mixes named and unnamed groups");
  return { kind: "object", attributes: new Map(names.map((name) => [name, STRING])) };
}

function capture(match: Matcher, type: Type): Value {
  const group = (id: number | string): Value => {
    const captured = match.group(id);
    return captured === null ? { kind: "null", type: STRING } : string(captured);
  };
  if (type.kind === "tuple") return tuple(type.items.map((_, index) => group(index + 1)));
  return type.kind === "object" ? object(mapValues(type.attributes, (_, name) => group(name))) : group(0);
}

/** The replacement follows Go: `$1x` names the group "1x", and a group that does not exist is empty. */
export function replacePattern(value: string, source: string, replacement: string): string {
  const pattern = compile(source, value);
  const names = new Map(Object.entries(pattern.namedGroups()));
  let result = "";
  let copied = 0;
  for (const match of matches(pattern, value)) {
    result += value.slice(copied, match.start());
    copied = match.end();
    let length = result.length;
    // `$$`, `$name` or `${name}`.
    result += replacement.replace(
      /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu,
      (_, bare?: string, braced?: string) => {
        const name = bare ?? braced;
        if (name === undefined) return "$";
        const index = /^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : names.get(name);
        const captured = index !== undefined && index <= pattern.groupCount() ? (match.group(index) ?? "") : "";
        checkStringLength((length += captured.length));
        return captured;
      },
    );
    checkStringLength(result.length);
  }
  return result + value.slice(copied);
}

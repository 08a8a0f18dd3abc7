import { beforeAll, expect, test } from "vitest";
import { parseExpression } from "../hcl/expression-text.ts";
import { loadParser } from "../hcl/parser.ts";
import { getAttribute } from "./access.ts";
import { convert, toText } from "./convert.ts";
import { fromJson } from "./json.ts";
import { plain } from "./testing/console.ts";
import { evaluateText, scopeOf } from "./testing/scope.ts";
import { parseType } from "./parse-type.ts";
import { isConcrete } from "./typing.ts";
import { NULL, bool, number, string, unknown } from "./value.ts";

beforeAll(loadParser);

const type = (text) => parseType(parseExpression(text, "type"));
const u = unknown({ kind: "computed", subject: "id" });
const converted = (text, target) => convert(evaluateText(text, scopeOf({ u })), type(target));

test.for([
  ['"string"', true],
  ['"list"', false],
  ["map", false],
  ["tuple([bool, set(number)])", true],
  ["list(object({ a = optional(any) }))", false],
])("%s is a type, concrete: %s", ([text, concrete]) => {
  expect(isConcrete(type(text))).toBe(concrete);
});

test.for(["strin", "set", "list()", "optional(string)", "object([])", 'object({ a = optional(number, "x") })'])(
  "%s is not a type",
  (text) => {
    expect(type(text)).toBeUndefined();
  },
);

test.for([
  ['["a"]', "list(number)"],
  ["{}", "object({ a = string })"],
  ["tomap({ b = 1 })", "object({ a = string })"],
  ["[1]", "tuple([number, number])"],
  ["true", "number"],
  ["[1, []]", "list(any)"],
])("%s does not convert to %s", ([text, target]) => {
  expect(converted(text, target).kind).toBe("failure");
});

test("known parts convert beside unknown ones", () => {
  const result = converted("[{ id = u }, u]", "list(object({ id = string, size = optional(string, 1) }))");
  expect(plain(result)).toEqual([{ id: "<unknown>", size: "1" }, "<unknown>"]);
});

test("a lazy object converts its attributes as they are read", () => {
  const lazy = convert({ ...u, attribute: () => number(1) }, type("object({ a = string })"));
  expect([getAttribute(lazy, "a"), getAttribute(lazy, "b").kind]).toEqual([string("1"), "failure"]);
});

test("a choice stays one only while conversion leaves it as it is", () => {
  const choice = { id: "w", excluded: [] };
  expect(convert({ ...u, choice }, type("string")).choice).toBe(choice);
  expect(convert({ ...u, choice }, type("number")).choice).toBeUndefined();
});

test("toText gives only what Terraform would write", () => {
  const values = [string("a"), number(1.5), bool(false), number(1e21), NULL, u];
  expect(values.map(toText)).toEqual(["a", "1.5", "false", undefined, undefined, undefined]);
});

test("fromJson keeps odd keys and doubts long numbers", () => {
  const { entries } = fromJson(JSON.parse('{"__proto__": [1, null], "e\\u0301": 9007199254740993}'));
  expect([...entries].map(([key, value]) => [key, plain(value)])).toEqual([
    ["__proto__", [1, null]],
    ["\u00e9", "<unknown>"],
  ]);
});

import { beforeAll, describe, expect, test } from "vitest";
import { parseExpression } from "../hcl/expression-text.ts";
import { loadParser } from "../hcl/parser.ts";
import { evaluate } from "./evaluate.ts";
import { containsSensitive, equals } from "./inspect.ts";
import { plain } from "./testing/console.ts";
import { evaluateText, scopeOf } from "./testing/scope.ts";
import { failure, markSensitive, number, string, tuple, unknown } from "./value.ts";

beforeAll(loadParser);

const U = "<unknown>";
const u = unknown({ kind: "data", subject: "data.a.b" });
const workspace = (...excluded) => ({
  ...unknown({ kind: "workspace", subject: "terraform.workspace" }),
  choice: { id: "w", excluded },
});
const lazy = {
  ...unknown({ kind: "computed", subject: "r.a" }),
  attribute: (name) => ({ name: string("n"), id: u })[name] ?? failure("no such attribute"),
};
const names = { u, lazy, w: workspace(), rest: workspace("a", "b"), secret: markSensitive(string("hunter2")) };
const value = (text) => evaluateText(text, scopeOf(names, { "a/é.txt": "é", "a/t.tpl": "${x}" }));

describe("scope", () => {
  test("bindings shadow it", () => {
    const bindings = new Map([["u", number(1)]]);
    expect(evaluate(parseExpression("u + 1", "test"), scopeOf(names), bindings)).toEqual(number(2));
  });

  test("its errors pass through functions and try", () => {
    const scope = {
      ...scopeOf(),
      readFile() {
        throw new Error("from the scope");
      },
    };
    expect(() => evaluateText('try(file("a"), 1)', scope)).toThrow("from the scope");
  });
});

describe("unknowns", () => {
  test.for([
    ["length([u, u])", 2],
    ['concat([u], ["a"])', [U, "a"]],
    ['slice([u, "a"], 1, 2)', ["a"]],
    ['element([u, "a"], 3)', "a"],
    ['flatten([["a"], [{ id = u }], "x${u}"])', ["a", { id: U }, U]],
    ["merge({ a = u }, { b = 1 })", { a: U, b: 1 }],
    ["keys({ b = u, a = u })", ["a", "b"]],
    ["values({ b = u, a = 1 })", [1, U]],
    ['lookup({ a = 1, b = u }, "a", u)', 1],
    ['zipmap(["a"], [u])', { a: U }],
    ["[{ a = 1, b = u }][*].a", [1]],
    ["{ for i, x in [u] : i => x }", { 0: U }],
    ['tolist(["a", u])', ["a", U]],
    ["tolist([1, u])", [U, U]],
    ['formatlist("%s!", ["a", u])', ["a!", U]],
    ['contains(["a", u], "a")', true],
    ['coalesce("a", u)', "a"],
    ["false && u", false],
    ["u || true", true],
    ["[u] == null", false],
    ['true ? "a" : u', "a"],
    ["true ? 1 : u", 1],
    ['true ? 1 : "a${u}"', "1"],
    ["false ? u : []", []],
    ["try([{ a = 1, b = u }][0].a, 2)", 1],
    ["try(null != null && null.a, false)", false],
  ])("%s keeps what is known", ([text, expected]) => {
    expect(plain(value(text))).toEqual(expected);
  });

  test.for([
    'flatten([["a"], u])',
    'toset(["a", u])',
    'compact(["a", u])',
    'distinct(["a", u])',
    'contains(["a", u], "b")',
    'formatlist("%s", u)',
    "merge({ a = 1 }, u)",
    "coalesce(1, u)",
    "{ (u) = 1 }",
    "[for x in [1] : x if u]",
    "u[*].a",
    "u ? 1 : 1",
    "u && [][0]",
    '(true ? ["a"] : u) == ["a"]',
    "try([u], 1)",
    "try(length([u.a]), 0)",
    'try(cidrhost("bad", u), 1)',
    "can(u.a)",
  ])("%s is unknown, with the cause of its input", (text) => {
    expect(value(text)).toMatchObject({ kind: "unknown", cause: u.cause });
  });

  test.for([
    "0.1 + 0.2",
    "1 / 3",
    "1 / 0",
    "0 * -1",
    "9007199254740991 + 2",
    "9007199254740993",
    "0.12345678901234567890",
    "ceil(30 * 0.1)",
    "pow(2, 0.5)",
    'tonumber("1.00000000000000000001")',
    'jsondecode("1.00000000000000000001")',
    'jsondecode("{\\"a\\": 1, \\"a\\": true}")',
    'format("%.1f", 0.25)',
    'format("%v", 1000000)',
    'yamldecode("<<: [{a: 1}]")',
    'yamldecode("a: 1_000")',
    'filemd5("a/é.txt")',
    'templatefile("a/t.tpl", { x = [] })',
    "can(false && [][0])",
  ])("%s is not guessed", (text) => {
    expect(value(text)).toMatchObject({ kind: "unknown", cause: { kind: "unsupported" } });
  });

  test.for(["timestamp", "provider::aws::arn_parse", "constructor"])("%s() is named as the cause", (name) => {
    expect(value(`upper(${name}())`).cause).toMatchObject({ kind: "unsupported", subject: `${name}()` });
  });

  test("equals has no answer for them", () => {
    expect(equals(tuple([u]), tuple([u]))).toBeUndefined();
  });
});

describe("lazy objects", () => {
  test.for([
    "lazy.name",
    'lazy["name"]',
    'lookup(lazy, "name", 1)',
    'lookup(lazy, "other", "n")',
    "one(lazy[*].name)",
    "element([lazy, lazy][*].name, 1)",
    "[for x in [lazy] : x][0].name",
    "element(concat(flatten([[lazy]]), []), 0).name",
    "(true ? lazy : null).name",
    "(true ? [lazy] : [])[0].name",
    "tolist([lazy, lazy])[0].name",
    "try([lazy][0].name, 1)",
  ])("%s reads an attribute", (text) => {
    expect(value(text)).toEqual(string("n"));
  });

  test.for(["keys(lazy)", "lazy[u]", "tomap(lazy)", "try(lazy, 1)"])("%s is no longer lazy", (text) => {
    expect(value(text)).toEqual(unknown(lazy.cause));
  });
});

describe("choices", () => {
  test.for([
    ["{ a = 1, b = 2 }[w]", ["a", "b"]],
    ['lookup({ a = 1 }, "${w}", 0)', ["a"]],
    ['w == "a"', ["a"]],
    ['"a" != w ? 1 : 2', ["a"]],
    ['contains(["a", "c"], rest)', ["c"]],
    ["w ? 1 : 2", [true, false]],
    ["!w", [true, false]],
    ["u && w", [true, false]],
    ["[for x in [1] : x if w]", [true, false]],
    ['"%{if w}a%{endif}"', [true, false]],
    ["length(concat(u, { a = [] }[w]))", ["a"]],
    ['"${u}${{ a = 1 }[w]}"', ["a"]],
    ["try({ a = 1 }[w].b, 0)", ["a"]],
  ])("%s asks for a split", ([text, cases]) => {
    expect(value(text)).toMatchObject({ kind: "unknown", cause: { kind: "workspace" }, split: { id: "w", cases } });
    expect(value(text).choice).toBeUndefined();
  });

  test.for([
    ["{ a = 1 }[rest]", "<failure>"],
    ["lookup({ a = 1, b = 2 }, rest, 0)", 0],
    ['lookup(tomap({ a = "x" }), rest, 0)', "0"],
    ['rest == "a"', false],
    ['rest != "b"', true],
    ['contains(["a", "b"], rest)', false],
  ])("%s is known once its cases are excluded", ([text, expected]) => {
    expect(plain(value(text))).toEqual(expected);
  });

  test.for(['upper(rest) == "a"', '"x${rest}" == "a"', "w == u"])("%s is plainly unknown", (text) => {
    expect(value(text)).toEqual(unknown(names.w.cause));
  });
});

describe("marks", () => {
  test.for([
    "upper(secret)",
    '"${secret}${u}"',
    "bcrypt(secret)",
    'join(",", [secret])',
    "toset([secret])",
    "{ (secret) = 1 }",
    "{ hunter2 = 1 }[secret]",
    'lookup({}, secret, "a")',
    "zipmap([secret], [1])",
    '[for x in [1] : x if secret != ""]',
    "flatten([sensitive([1])])",
    "max(sensitive([1])...)",
    "sensitive(lazy).name",
    "u ? secret : 1",
    'templatefile("a/t.tpl", { x = secret })',
  ])("%s is sensitive", (text) => {
    expect(value(text).sensitive).toBe(true);
  });

  test.for(["length([secret])", "keys({ a = secret })", "{ a = secret, b = 1 }.b", "nonsensitive(secret)"])(
    "%s is not",
    (text) => {
      expect(containsSensitive(value(text))).toBe(false);
    },
  );

  test.for([
    "tonumber(secret)",
    "{}[secret]",
    "jsondecode(secret)",
    'yamldecode("[${secret}")',
    'regex("(${secret}", "")',
  ])("%s does not tell the value", (text) => {
    expect(["failure", "unknown"]).toContain(value(text).kind);
    expect(JSON.stringify(value(text))).not.toContain("hunter2");
  });
});

import { beforeAll, describe, expect, test } from "vitest";
import { supports, tools } from "../../testdata/harness/toolchain.ts";
import { parseExpression } from "../hcl/expression-text.ts";
import { loadParser } from "../hcl/parser.ts";
import { convert } from "./convert.ts";
import { firstUnknown } from "./inspect.ts";
import { differences } from "./testing/console.ts";
import { generateExpressions, VARIABLES } from "./testing/generator.ts";
import { FILES, KNOWN } from "./testing/known.ts";
import { evaluateText, scopeOf } from "./testing/scope.ts";
import { parseType } from "./parse-type.ts";
import { object, unknown } from "./value.ts";

beforeAll(loadParser);

const runs = Number(process.env.TFMOD_RUNS ?? 500);
const seed = Number(process.env.TFMOD_SEED ?? 1);
const BATCH = 1000;

const CONVERSIONS = [
  ["list(any)", '[1, "a"]'],
  ["map(any)", '{ a = [1], b = ["x", "y"] }'],
  ["list", "[{ a = 1 }, { a = true ? null : 1 }]"],
  ["set(string)", '[2, 10, "2", true]'],
  ["tuple([string, any, bool])", '[1, [2], "true"]'],
  ["object({ a = string })", "{ a = 1, extra = 2 }"],
  ["object({ a = optional(number, 5), b = optional(any), c = optional(set(string)) })", "{ a = null }"],
  ['object({ a = optional(object({ b = optional(string, "x"), c = optional(number) }), {}) })', "{}"],
  ['object({ a = optional(object({ b = optional(string, "x") })) })', "{}"],
  [
    "map(object({ a = optional(list(object({ b = optional(bool, true) })), [{}]) }))",
    "{ x = {}, y = { a = [] }, z = null }",
  ],
  ["list(object({ a = any, b = optional(any, 1) }))", '[{ a = 1 }, { a = "x", b = "y" }]'],
  ['set(object({ a = optional(string, "x") }))', '[{}, { a = "x" }, { a = "b" }]'],
  ["list(object({ a = optional(string) }))", "[]"],
  ["map(list(any))", "{ a = [], b = [1] }"],
  ["list(map(any))", '[{ a = 1 }, { b = "x" }, {}]'],
].map(([type, value], index) => [`v${index}`, type, value]);

function declare(variables) {
  const blocks = variables.map(
    ([name, type, value]) => `variable "${name}" {\ntype = ${type}\ndefault = ${value}\n}\n`,
  );
  const values = variables.map(([name, type, value]) => [
    name,
    convert(evaluateText(value), parseType(parseExpression(type, "type"))),
  ]);
  const later = object([["id", unknown({ kind: "computed", subject: "id" })]]);
  const scope = scopeOf({ var: object(values), terraform_data: object([["later", later]]) });
  return {
    files: { "main.tf": `${blocks.join("")}resource "terraform_data" "later" {}\n` },
    evaluateOne: (text) => evaluateText(text, scope),
  };
}

describe.for(["terraform", "tofu"])("%s console", (tool) => {
  const options = { skip: !tools.includes(tool), timeout: 60_000 + runs * 50 };

  test("agrees on every function and form", options, () => {
    const hasNamespaces = supports(tool, { terraform: "1.8", tofu: "1.7" });
    const expressions = KNOWN.filter((text) => hasNamespaces || !text.includes("core::"));
    expect(differences(tool, expressions, (text) => evaluateText(text, scopeOf({}, FILES)), FILES)).toEqual([]);
  });

  test("agrees on variables' types and optional attributes", options, () => {
    const { files, evaluateOne } = declare(CONVERSIONS);
    const references = CONVERSIONS.map(([name]) => `var.${name}`);
    expect(references.filter((text) => firstUnknown(evaluateOne(text)))).toEqual([]);
    expect(differences(tool, references, evaluateOne, files)).toEqual([]);
  });

  test("agrees on generated expressions, most of which are known", options, async () => {
    const { files, evaluateOne } = declare(VARIABLES);
    const expressions = await generateExpressions(seed, runs);
    const found = [];
    for (let start = 0; start < runs; start += BATCH) {
      found.push(...differences(tool, expressions.slice(start, start + BATCH), evaluateOne, files));
    }
    expect(found.sort((a, b) => a.length - b.length)).toEqual([]);
    const outcomes = expressions.map((text) => firstUnknown(evaluateOne(text))?.kind ?? "known");
    const share = (kind) => outcomes.filter((outcome) => outcome === kind).length / runs;
    expect(share("known")).toBeGreaterThan(0.6);
    expect(share("unknown")).toBeLessThan(0.1);
  });
});

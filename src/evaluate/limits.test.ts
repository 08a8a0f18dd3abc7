import { beforeAll, expect, test } from "vitest";
import { parseExpression } from "../hcl/expression-text.ts";
import { loadParser } from "../hcl/parser.ts";
import { evaluate } from "./evaluate.ts";
import { firstUnknown } from "./inspect.ts";
import { evaluateText, scopeOf } from "./testing/scope.ts";
import { number, object, string, tuple } from "./value.ts";

beforeAll(loadParser);

const timeout = 60_000;

function expectLimit(value) {
  expect(firstUnknown(value)?.cause).toMatchObject({
    kind: "unsupported",
    detail: expect.stringContaining("limit of"),
  });
}

const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\\n");
const spaces = (count) => `format("%${count}s", "")`;

test.for([
  "setproduct(range(1000), range(1000), range(1000))",
  "[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]",
  "[for a in range(1000) : try(length([for b in range(1000) : length([for c in range(1000) : c])]), 0)]",
  '"%{for a in range(1000)}%{for b in range(1000)}%{for c in range(1000)}%{endfor}%{endfor}%{endfor}"',
  spaces(9999999999),
  'indent(9999999999, "a")',
  `replace(${spaces(100000)}, " ", ${spaces(100000)})`,
  `replace(${spaces(10000)}, "/ /", ${spaces(100000)})`,
  `join(${spaces(1000000)}, range(1000))`,
  `formatlist("%5000000s", range(1000))`,
  `split("", ${spaces(2000000)})`,
  `regex("(a{100}){10}b", ${spaces(1000000)})`,
  `yamldecode("a0: &a0 x\\n${aliases}")`,
  `jsondecode("\${replace(${spaces(5000)}, " ", "[")}\${replace(${spaces(5000)}, " ", "]")}")`,
  'fileset("a", "*a*a*a*a*a*a*a*a*b")',
])("%s stops at a limit", { timeout }, (text) => {
  expectLimit(evaluateText(text));
});

test.for([
  ["[x, x]", "1"],
  ["{ a = x, b = x }", "1"],
  ["[x]", "1"],
  ["concat(x, x)", "[1]"],
  ['"${x}${x}"', '"a"'],
  ["jsonencode([x])", '"a"'],
  ["true ? null : [x, x]", "1"],
])("%s, repeated through locals, stops at a limit", { timeout }, ([step, start]) => {
  let x = evaluateText(start);
  for (let count = 0; count < 300 && !firstUnknown(x); count++) x = evaluateText(step, scopeOf({ x }));
  expectLimit(x);
});

test("an endless chain of references stops before the stack does", () => {
  const expression = parseExpression("max(next)", "test");
  const scope = { ...scopeOf(), lookup: () => evaluate(expression, scope) };
  expectLimit(evaluate(expression, scope));
  expect(evaluateText("1 + 1")).toEqual(number(2));
});

test.for([
  "names[i]",
  "element(names, i)",
  "names[i % length(names)]",
  "element(concat(names, []), i)",
  "(i >= 0 ? names : [])[i]",
  'lookup(byName, names[i], "")',
  "byName[element(keys(byName), i)]",
])("%s does not walk the whole collection for each instance", { timeout }, (text) => {
  const items = Array.from({ length: 10_000 }, (_, index) => string(`n${10_000 + index}`));
  const scope = scopeOf({ names: tuple(items), byName: object(items.map((item) => [item.value, item])) });
  // Walking it each time would pass the limit on work twenty times over.
  expect(evaluateText(`[for i, name in names : ${text}] == names`, scope)).toEqual({ kind: "bool", value: true });
});

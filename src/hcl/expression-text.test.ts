import { beforeAll, expect, test } from "vitest";
import { parseExpression } from "./expression-text.ts";
import { loadParser } from "./parser.ts";
import { children } from "./walk.ts";

beforeAll(loadParser);

function show(node) {
  if (node.kind === "literal") return JSON.stringify(node.value).replaceAll('"', "'");
  if (node.kind === "variable") return node.name;
  if (node.kind === "splat-item") return "*";
  const head = node.operator ?? (node.kind === "attribute" ? `.${node.name}` : (node.name ?? node.kind));
  return `(${[head, ...children(node).map(show)].join(" ")})`;
}

test.each([
  ["a ? b : c ? d : e ? f : g", "(conditional a b (conditional c d (conditional e f g)))"],
  ["a ? b ? c : d : e", "(conditional a (conditional b c d) e)"],
  ["(a ? b : c) ? d : e", "(conditional (parentheses (conditional a b c)) d e)"],
  ["a || b && c == d < e + f * g", "(|| a (&& b (== c (< d (+ e (* f g))))))"],
  ["a - b - c", "(- (- a b) c)"],
  ["a-b -1", "(- a-b 1)"],
  ["-a[0] * -1", "(* (- (index a 0)) (- 1))"],
  ["!a.b == c", "(== (! (.b a)) c)"],
  ["a + b.c[0]", "(+ a (index (.c b) 0))"],
  ["a.0.b", "(.b (index a 0))"],
  ["a.*.b[0]", "(index (splat a (.b *)) 0)"],
  ["a[*].b[0]", "(splat a (index (.b *) 0))"],
  ["a[*].b[*].c", "(splat a (splat (.b *) (.c *)))"],
  ["a[ * ].b . * .c", "(splat a (splat (.b *) (.c *)))"],
  ["null(provider :: a /* b */ :: c())", "(null (provider::a::c))"],
  ["{\n a = b # c\n -1 = d\n}", "(object 'a' b (- 1) d)"],
  ["<<名\n\0\n名\n", "'\\u0000\\n'"],
  ["1e3", "1000"],
  ["provider::a::b(c, d...)", "(provider::a::b c d)"],
  ["{\n a = b\n (c) = d\n [e][0] = f\n}", "(object 'a' b (parentheses c) d (index (tuple e) 0) f)"],
  ["{ if = 1, for = 2, null = 3, a.b : 4 }", "(object 'if' 1 'for' 2 'null' 3 (.b a) 4)"],
  ["{\nfor k, v in m :\nk => v...\nif v\n}", "(for m k v v)"],
  ['" a ${b} "', "(template ' a ' b ' ')"],
  ['"$$${a} %%{b} $$ \\u0024${c}"', "(template '$${a} %{b} $$ $' c)"],
  ['"\\t\\\\n\\U0001F600e\\u0301"', "'\\t\\\\n😀é'"],
  ['"a ${~ b ~} c"', "(template 'a' b 'c')"],
  ['"%{ if a }b%{ else }c%{ endif }"', "(template (template-if a 'b' 'c'))"],
  ["<<E\nE${a}\nE\n", "(template 'E' a '\\n')"],
  ["<<E\nE\n", "''"],
  ["<<E\r\n a\\n\r\n  E\r\n", "' a\\\\n\\r\\n'"],
  ["<<-E\n    a\n\n  ${b}\n   c\n E\n", "(template '  a\\n\\n' b '\\n c\\n')"],
  ["<<-E\n  a\n${b}\nE\n", "(template '  a\\n' b '\\n')"],
  ["<<E\n%{ for a in b ~}\n  c\n%{ endfor ~}\nE\n", "(template (template-for b '  c\\n') '')"],
])("reads %j", (text, expected) => {
  expect(show(parseExpression(text, "test"))).toBe(expected);
});

test.each([
  ['"${a}"', true],
  ['"${"a"}"', true],
  ['" ${~a}"', false],
  ["<<E\n${a~}\nE\n", false],
])("knows whether %j passes its value through", (text, passthrough) =>
  expect(parseExpression(text, "test")).toMatchObject({ kind: "template", passthrough }),
);

test.each([
  ["0.10", undefined],
  ["1e21", undefined],
  ["9007199254740993", true],
  ["1e400", true],
  ["1e-400", true],
])("knows whether a double holds %s", (text, inexact) => expect(parseExpression(text, "test").inexact).toBe(inexact));

test("gives a splat's item the range of its star", () => {
  expect(parseExpression("ab[*].c", "test")).toMatchObject({
    start: 0,
    end: 7,
    each: { source: { start: 2, end: 5 } },
  });
});

test.each(["", "a b", "1\nb = 2", "[1"])("names the origin of bad text %j", (text) => {
  expect(() => parseExpression(text, "--var a")).toThrow(expect.objectContaining({ path: "--var a" }));
});

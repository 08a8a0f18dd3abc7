import { getExpressionAst, parse } from "@cdktn/hcl2json";
import * as fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { parseExpression } from "./expression-text.ts";
import { HclFile } from "./file.ts";
import { loadParser } from "./parser.ts";
import { quote } from "./quote.ts";
import { checkSyntax } from "./reference-parser.ts";
import { SourceError } from "./source-error.ts";
import { children, walk } from "./walk.ts";

beforeAll(loadParser);

const runs = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
const timeout = 30_000 + runs.numRuns * 20;

const one = fc.constantFrom;
const join = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
const many = (item, separator = "", maxLength = 3) => fc.array(item, { maxLength }).map((all) => all.join(separator));
const maybe = (item) => fc.oneof(fc.constant(""), item);

const name = one("a", "b", "c-d", "_e", "é", "名", "for", "in", "if", "else", "endif", "true", "null", "E");
const gap = one("", " ", " ", "\t", "/* c */");
const looseGap = fc.oneof(gap, one("\n", "\r\n", " # c\n", "// }\r\n"));
const text = many(
  one("a", " ", "  ", "\t", "$", "%", "$${", "%%{", "{", "}", "~", "#", "é", "E", "\\n", '\\"', "\\\\", "\\u0024"),
);
const heredocText = many(fc.oneof(text, one("\n", "\n  ", "\n    ", "\r\n", "\nE ", '"', "\n\n")));
const strip = one("", "", "~");

const { expression, body } = fc.letrec((tie) => {
  const inner = join(looseGap, tie("expression"), looseGap);
  const directive = (...parts) => join("%{", strip, " ", ...parts, " ", strip, "}");
  const parts = (literal) => {
    const plain = many(fc.oneof(literal, join("${", strip, inner, strip, "}")));
    const branch = join(directive("if ", inner), plain, maybe(join(directive("else"), plain)), directive("endif"));
    return join(
      plain,
      fc.oneof(literal, branch, join(directive("for ", name, " in ", inner), plain, directive("endfor"))),
    );
  };
  const step = fc.oneof(join(".", name), one(".0", ".*", "[*]", "[ * ]", "[0]"), join("[", inner, "]"));
  const loop = join("for ", name, maybe(join(", ", name)), " in ", inner, " : ", inner);
  const filter = maybe(join(" if ", inner));
  const operator = one("||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", " -", "*", "/", "%");
  const entry = join(fc.oneof(name, tie("expression")), one(" = ", " : "), tie("expression"));
  const item = fc.oneof(
    { maxDepth: 2 },
    join(name, gap, "=", gap, tie("expression")),
    join(
      name,
      many(join(" ", one("a", '"b"', '"$${c}"'))),
      " {",
      fc.oneof(gap, join(" a = ", tie("expression"), " "), join("\n", tie("body"))),
      "}",
    ),
  );
  return {
    body: many(join(gap, item, one("\n", "\r\n", " # c\n", "\n\n"))),
    expression: fc.oneof(
      { maxDepth: 3, depthSize: "small" },
      fc.oneof(name, one("0", "12", "1.5", "1e3", "2E-2", "007"), join('"', text, '"')),
      join(tie("expression"), many(step, "", 4)),
      join(tie("expression"), gap, operator, gap, tie("expression"), maybe(join(" ", operator, " ", name))),
      join(one("!", "-"), tie("expression")),
      join(tie("expression"), " ? ", tie("expression"), " : ", tie("expression")),
      join("(", inner, ")"),
      join(one("f", "provider::a::b", "if"), "(", many(inner, ","), one("", "", ",", "..."), ")"),
      fc.oneof(join("[", many(inner, ","), one("", ","), "]"), join("[", looseGap, loop, filter, "]")),
      join("{", looseGap, many(join(entry, one(",", "\n", ",\n"))), "}"),
      join("{", looseGap, loop, "=>", inner, one("", " ..."), filter, "}"),
      join('"', parts(text), '"'),
      join("(", one("<<E\n", "<<-E\n"), parts(heredocText), one("\nE\n", "\n  E\n"), ")"),
    ),
  };
});

const splice = fc.tuple(
  fc.nat(),
  fc.nat(2),
  fc.oneof(
    name,
    one("", "", ...'\n\r\0 {}[]()"$%~\\.,:?=*<#/-!1“', "${", "%{", "::", "=>", "...", "/*", "<<E\n", "\ufeff"),
  ),
);
const mutated = fc
  .tuple(body, fc.array(splice, { minLength: 1, maxLength: 2 }))
  .map(([source, splices]) =>
    splices.reduce(
      (all, [at, cut, put]) => all.slice(0, at % (all.length + 1)) + put + all.slice((at % (all.length + 1)) + cut),
      source,
    ),
  );

async function accepts(read) {
  try {
    await read();
    return true;
  } catch (error) {
    if (error instanceof SourceError && error.position) return false;
    throw error;
  }
}

test.each([
  ["generated", body],
  ["mutated", mutated],
])(
  "accepts the same %s source as hcl2json",
  async (_, sources) => {
    const verdicts = new Set();
    const property = fc.property(sources, async (source) => {
      const file = new HclFile("a.hcl", source);
      const valid = await accepts(() => checkSyntax(file.path, source));
      verdicts.add(valid);
      expect(await accepts(() => file.body)).toBe(valid);
      if (valid) expect(file.body.blocks).toMatchObject(file.outline);
    });
    await fc.assert(property, runs);
    expect(verdicts.size).toBe(2);
  },
  timeout,
);

const OPERATORS = {
  "||": "logicalOr",
  "&&": "logicalAnd",
  "==": "equal",
  "!=": "notEqual",
  "<": "lessThan",
  "<=": "lessThanOrEqual",
  ">": "greaterThan",
  ">=": "greaterThanOrEqual",
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "modulo",
};

// Both trees become nested arrays. Text is left out, because hcl2json's tree holds it as written and not as read.
const templateOf = (parts) => (parts.every((part) => part === "") ? "" : ["template", ...parts.filter(Boolean)]);
const stepOf = (source, key) => ["step", source, Array.isArray(key) ? key : "constant"];

function ours(node) {
  const below = children(node).map(ours);
  switch (node.kind) {
    case "literal":
      return typeof node.value === "string" ? "" : "constant";
    case "variable":
      return ["variable", node.name];
    case "attribute":
    case "index":
      return stepOf(below[0], node.name ?? below[1]);
    case "template":
      return templateOf(below);
    case "template-if":
      return ["conditional", below[0], templateOf(node.whenTrue.map(ours)), templateOf(node.whenFalse.map(ours))];
    case "template-for":
      return ["for", "", node.valueName, false, below[0], templateOf(below.slice(1))];
    case "for":
      return ["for", node.keyName ?? "", node.valueName, node.grouped, ...below];
    case "call":
      return [node.name, node.expand, ...below];
    case "unary":
      return [node.operator === "-" ? "negate" : "logicalNot", ...below];
    case "binary":
      return [OPERATORS[node.operator], ...below];
    case "object":
      return ["object", ...below.filter((_, index) => index % 2)];
    case "parentheses":
      return below[0];
    default:
      return [node.kind, ...below];
  }
}

function theirs({ type, meta, children }) {
  const below = children.map(theirs);
  const steps = (source, traversal) => traversal.reduce((all, { segment }) => stepOf(all, segment), source);
  switch (type) {
    case "literalValue":
      return meta.type === "string" ? "" : "constant";
    case "scopeTraversal":
      return steps(["variable", meta.traversal[0].segment], meta.traversal.slice(1));
    case "relativeTraversal":
      return steps(below[0], meta.traversal);
    case "index":
      return stepOf(below[0], below[1]);
    case "template":
    case "templateWrap":
      return templateOf(below);
    case "for":
      return ["for", meta.keyVar, meta.valVar, meta.groupedValue, ...below];
    case "function":
      return [meta.name, meta.expandedFinalArgument, ...below];
    case "unaryOp":
    case "binaryOp":
      return [meta.operator, ...below];
    case "object":
      return ["object", ...below.filter((_, index) => index % 2)];
    case "templateJoin":
    case "":
      return below[0] ?? ["splat-item"];
    default:
      return [type, ...below];
  }
}

test(
  "builds the same tree as hcl2json, with each range inside its parent's",
  async () => {
    const property = fc.property(expression, async (source) => {
      fc.pre(await accepts(() => checkSyntax("a.hcl", `a = (${source})`)));
      const tree = parseExpression(source, "test");
      expect(ours(tree)).toEqual(theirs(await getExpressionAst("a", source)));
      walk(tree, ({ start, end }, parents) => {
        const outer = parents.at(-1) ?? { start: 0, end: source.length };
        expect(outer.start <= start && start < end && end <= outer.end).toBe(true);
      });
    });
    await fc.assert(property, runs);
  },
  timeout,
);

// hcl2json's strings are templates, as in Terraform's JSON syntax.
const escapeSequences = (value) => value.replace(/([$%])\{/g, "$1$1{");

test(
  "reads the same text from templates as hcl2json",
  async () => {
    const sequence = join("${", strip, "a", strip, "}");
    const parts = (literal) => many(fc.oneof(literal, literal, sequence), "", 6);
    const template = fc.oneof(
      join('"', parts(text), '"'),
      join(one("<<E\n", "<<-E\n  "), parts(heredocText), "\n E\n"),
    );
    const property = fc.property(template, async (source) => {
      fc.pre(await accepts(() => checkSyntax("a.hcl", `a = ${source}`)));
      const tree = parseExpression(source, "test");
      fc.pre(children(tree).every((part) => part.name === "a" || part.kind === "literal"));
      const value = (tree.parts ?? [tree])
        .map((part) => (part.kind === "literal" ? escapeSequences(part.value) : "${a}"))
        .join("");
      expect(await parse("a", `a = ${source}`)).toEqual({ a: value });
    });
    await fc.assert(property, runs);
  },
  timeout,
);

test(
  "quoted text stays text, for tfmod and for hcl2json",
  async () => {
    const tricky = many(one(...'$$%%{{}~\\"\n\r\t\0\x7f\u2028\u202e\ufeffun 😀'), "", 8);
    const property = fc.property(tricky, async (value) => {
      expect(parseExpression(quote(value), "test")).toMatchObject({ kind: "literal", value });
      expect(await parse("a", `a = ${quote(value)}`)).toEqual({ a: escapeSequences(value) });
    });
    await fc.assert(property, runs);
  },
  timeout,
);

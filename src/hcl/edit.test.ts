import { expect, test } from "vitest";
import { appendBlocks, applyEdits, restyle } from "./edit.ts";
import { HclFile } from "./file.ts";

const fileOf = (text) => new HclFile("main.tf", text);

function replace(text, old, replacement) {
  const start = text.indexOf(old);
  return applyEdits(fileOf(text), [{ start, end: start + old.length, text: replacement }]);
}

test("keeps the order of insertions, and puts them before a replacement", () => {
  const edits = [
    { start: 4, end: 5, text: "c" },
    { start: 4, end: 4, text: "b" },
    { start: 4, end: 4, text: "a" },
  ];
  expect(applyEdits(new HclFile("a.tfvars", "x = 1"), edits)).toBe("x = bac");
});

test("refuses edits that overlap", () => {
  const edits = [
    { start: 0, end: 3, text: "" },
    { start: 2, end: 2, text: "a" },
  ];
  expect(() => applyEdits(fileOf("x = 1"), edits)).toThrow("overlap");
});

test.each([
  [
    "realigns values and comments",
    "a {\n  count = 1  # c\n  b     = 22 # d\n}\n",
    "count",
    "for_each",
    "a {\n  for_each = 1  # c\n  b        = 22 # d\n}\n",
  ],
  ["realigns after a deletion", "a {\n  count = 1\n  b     = 2\n}\n", "  count = 1\n", "", "a {\n  b = 2\n}\n"],
  [
    "ends a chain at a value of several lines",
    "a {\n  count = 1\n  b     = 2\n}\n",
    "1",
    "[\n1,\n]",
    "a {\n  count = [\n    1,\n  ]\n  b = 2\n}\n",
  ],
  [
    "drops the padding of a value that leaves its chain",
    "a {\n  b  = 1\n  cc = 2\n}\n",
    "1",
    "[\n]",
    "a {\n  b = [\n  ]\n  cc = 2\n}\n",
  ],
  ["keeps BOM, CRLF and tabs", "\ufeffa {\r\n\tb = 1\r\n}", "1", "1\ncc = 2", "\ufeffa {\r\n\tb  = 1\r\n\tcc = 2\r\n}"],
  [
    "leaves a ragged chain",
    "a {\n    count = 1\n    b = 2\n}\n",
    "count",
    "for_each",
    "a {\n    for_each = 1\n    b = 2\n}\n",
  ],
  [
    "leaves uneven indents",
    "a {\n   count = 1\n   b     = 2\n\n c = 3\n}\n",
    "count",
    "for_each",
    "a {\n   for_each = 1\n   b        = 2\n\n c = 3\n}\n",
  ],
  [
    "leaves other blocks",
    "a {\n  b = 1\n}\nc {\nd = 1\n  ee = 2\n}\n",
    "b",
    "bb",
    "a {\n  bb = 1\n}\nc {\nd = 1\n  ee = 2\n}\n",
  ],
  ["returns broken text for the syntax check", "a {\n  b = 1\n}\n", "1", "[", "a {\n  b = [\n}\n"],
])("%s", (_, text, old, replacement, expected) => {
  expect(replace(text, old, replacement)).toBe(expected);
});

test("lays out a new block beside an uneven one", () => {
  const text = "a {\n  b = 1\nc = 1\n}";
  const edit = { start: text.length, end: text.length, text: "\n\nd {\ne = 1\nff = 2\n}" };
  expect(applyEdits(fileOf(text), [edit])).toBe(`${text}\n\nd {\n  e  = 1\n  ff = 2\n}`);
});

test.each([
  [undefined, ""],
  ["", ""],
  ["\ufeff\n", "\ufeff"],
])("appends to a new or empty file with the line ends of another %#", (text, kept) => {
  const existing = text === undefined ? undefined : fileOf(text);
  const result = appendBlocks(existing, ["a {\n  b = 1\n}", "c {}\n"], fileOf("x {\r\n\ty = 1\r\n}"));
  expect(result).toBe(`${kept}a {\r\n  b = 1\r\n}\r\n\r\nc {}\r\n`);
});

test.each(["", "\n", "\n\n"])("appends after one blank line to a file that ends in %j", (ending) => {
  const result = appendBlocks(fileOf(`x {\n    y = 1\n}${ending}`), ["a {\n  b = 1\n}"], fileOf("x {}\r\n"));
  expect(result).toBe("x {\n    y = 1\n}\n\na {\n    b = 1\n}\n");
});

test("restyles indents but not heredocs", () => {
  expect(restyle("  a = <<E\n  b\n  E\n    c", fileOf("x {\n\ty = 1\n}"))).toBe("\ta = <<E\n  b\n  E\n\t\tc");
});

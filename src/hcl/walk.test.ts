import { beforeAll, expect, test } from "vitest";
import { parseExpression } from "./expression-text.ts";
import { loadParser } from "./parser.ts";
import { unwrap, walk } from "./walk.ts";

beforeAll(loadParser);

test("tells the parents and bound names, and skips children on request", () => {
  const seen = [];
  walk(
    parseExpression('[for k, v in a : "%{ for w in b }${c}%{ endfor }" if f(d)]', "test"),
    (node, parents, bound) => {
      if (node.kind === "variable") seen.push([node.name, parents.map(({ kind }) => kind).join(), [...bound].join()]);
      if (node.kind === "call") return false;
    },
  );
  expect(seen).toEqual([
    ["a", "for", ""],
    ["b", "for,template,template-for", "k,v"],
    ["c", "for,template,template-for", "k,v,w"],
  ]);
});

test("unwraps only what leaves the value alone", () => {
  expect(unwrap(parseExpression('("${(a)}")', "test")).kind).toBe("variable");
  expect(unwrap(parseExpression('("${a} ")', "test")).kind).toBe("template");
});

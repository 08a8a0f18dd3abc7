import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const root = path.join(import.meta.dirname, "..");

/** Data flows one way: each of these imports only from itself and from those before it. */
const LAYERS = [
  "src/common",
  "src/hcl",
  "src/evaluate",
  "src/terraform",
  "src/refactor",
  "src/codemod",
  "codemods",
  "src/engine",
  "src/verify",
  "src/report",
  "src/lsp",
  "src/cli",
  "src",
];

const sources = ["src", "codemods"]
  .flatMap((top) => fs.readdirSync(path.join(root, top), { recursive: true }).map((name) => `${top}/${name}`))
  .filter((file) => file.endsWith(".ts") && !/\.test\.ts$|\/testing\//.test(file))
  .map((file) => ({ file, text: fs.readFileSync(path.join(root, file), "utf8") }));

const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)].map(([, to]) => [file, path.join(path.dirname(file), to)]),
);

test("a layer imports only from those before it", () => {
  const layerOf = (file) => LAYERS.findIndex((layer) => file.startsWith(`${layer}/`));
  expect(imports.filter(([from, to]) => layerOf(to) < 0 || layerOf(to) > layerOf(from))).toEqual([]);
});

test("no folders side by side import from one another in a cycle", () => {
  const edges = new Map();
  for (const [from, to] of imports) {
    const [a, b] = [from, to].map((file) => path.dirname(file).split("/"));
    const depth = a.findIndex((name, at) => name !== b[at]);
    if (depth < 1 || depth >= b.length) continue;
    const [source, target] = [a, b].map((names) => names.slice(0, depth + 1).join("/"));
    edges.set(source, new Set(edges.get(source)).add(target));
  }
  const reaches = (start) => {
    const seen = new Set(edges.get(start));
    for (const folder of seen) for (const next of edges.get(folder) ?? []) seen.add(next);
    return seen;
  };
  expect([...edges.keys()].filter((folder) => reaches(folder).has(folder))).toEqual([]);
});

test("no two types share a name", () => {
  const names = sources.flatMap(({ text }) =>
    [...text.matchAll(/^(?:export )?(?:abstract )?(?:interface|type|class) (\w+)/gm)].map(([, name]) => name),
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

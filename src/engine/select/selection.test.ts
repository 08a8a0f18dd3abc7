import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { repositoryOf, writeTree } from "../../../testdata/harness/tree.ts";
import { Cache } from "../../terraform/config/cache.ts";
import { analyzeWith, brief, codemodOf, folderOf, old, rename } from "../testing/samples.ts";

const call = (name, source, rest = "") => `module "${name}" {\n  source = "${source}"\n  ${rest}\n}\n`;

/** The addresses found, which must be the same with the text filter off. */
async function found(cwd, ...paths) {
  const [filtered, unfiltered] = [
    await analyzeWith(cwd, { paths }),
    await analyzeWith(cwd, { paths, textFilter: false }),
  ];
  expect(brief(cwd, filtered)).toEqual(brief(cwd, unfiltered));
  return filtered.findings.map(({ address }) => address.replace("x.", "")).sort();
}

describe("a folder", () => {
  test("selects what is below it and what that calls, to any depth", async () => {
    const cwd = repositoryOf({
      "app/main.tf": old("app") + call("a", "../lib/a"),
      "app/deep/main.tf": old("deep"),
      "app/.terraform/modules/m/main.tf": old("download"),
      "lib/a/main.tf": old("a") + call("b", "../b"),
      "lib/b/main.tf": old("b"),
      "other/main.tf": old("other"),
    });
    expect(await found(cwd, "app")).toEqual(["a", "app", "b", "deep"]);
    fs.symlinkSync("app", path.join(cwd, "link"));
    expect(await found(cwd, "link", "app", "app/main.tf")).toEqual(["a", "app", "b", "deep"]);
  });

  test("leaves out what git ignores, even when it is named or called", async () => {
    const cwd = repositoryOf({
      ".gitignore": "vendor/\nlocal.tf\n",
      "main.tf": old("kept") + call("v", "./vendor/m"),
      "local.tf": old("local"),
      "vendor/m/main.tf": old("vendored"),
    });
    expect(await found(cwd, ".")).toEqual(["kept"]);
    expect(await found(cwd, "local.tf", "vendor/m")).toEqual([]);
  });

  test("gives one project for each repository", async () => {
    const paths = [repositoryOf({ "main.tf": old("a") }), repositoryOf({ "main.tf": old("b") })];
    const { projects, findings } = await analyzeWith(folderOf({}), { paths });
    expect(projects.map(({ repository }) => repository.root)).toEqual(paths);
    expect(findings).toHaveLength(2);
  });

  test("passes a block and its override once, and a JSON block always", async () => {
    const cwd = folderOf({
      "main.tf": old("a"),
      "override.tf": old("a"),
      "b.tf.json": '{"resource":{"x":{"b":{}}}}',
      "c.tf": 'resource "x" "c" {}\n',
    });
    let given;
    await analyzeWith(cwd, {}, [{ ...rename, run: (blocks) => ((given = blocks), []) }]);
    expect(given.map(({ file }) => path.basename(file.path))).toEqual(["b.tf.json", "main.tf"]);
  });
});

describe("a named file", () => {
  const cwd = repositoryOf({
    "root/variables.tf": 'variable "names" {}\n',
    "root/quiet.tf": 'variable "unread" {}\n',
    "root/locals.tf": "locals {\n  names = var.names\n  other = 1\n}\n",
    "root/main.tf":
      old("direct", "n = var.names") + old("indirect", "n = local.names") + old("apart", "n = local.other"),
    "root/odd.tf": old("odd", "n = (local. /* why */ names)") + old("after", "n = module.fed.id"),
    "root/calls.tf": call("fed", "../fed", "n = local.names") + call("unfed", "../unfed"),
    "root/envs/prod.tfvars": "names = []\n",
    "root/data/users.json": "[]",
    "fed/main.tf": old("fed"),
    "unfed/main.tf": old("unfed"),
    "second/main.tf": `variable "zones" {}\n${old("second")}`,
    "vars/shared.tfvars": "zones = []\n",
    "README.md": "",
  });
  const all = ["after", "apart", "direct", "fed", "indirect", "odd", "unfed"];

  test.each([
    ["root/variables.tf", ["after", "direct", "fed", "indirect", "odd"]],
    ["root/quiet.tf", []],
    ["root/main.tf", ["apart", "direct", "indirect"]],
    ["root/calls.tf", ["after", "fed", "unfed"]],
    ["root/envs/prod.tfvars", all],
    ["root/data/users.json", all],
    ["vars/shared.tfvars", ["second"]],
    ["README.md", []],
  ])("%s selects what it feeds", async (file, expected) => {
    expect(await found(cwd, file)).toEqual(expected);
  });

  test("that is missing is an error", async () => {
    await expect(analyzeWith(cwd, { paths: ["gone.tf"] })).rejects.toThrow("no such file or folder");
  });

  test("with nothing to find is settled from its text", async () => {
    const cwd = folderOf({ "a.tf": 'variable "a" {}\n', "b.tf": old("b"), "c.tf": call("m", "./m"), "m/m.tf": "" });
    expect((await analyzeWith(cwd, { paths: ["a.tf", "c.tf"] })).projects).toEqual([]);
  });
});

test.each([
  ["curly quotes", "a = “b”\n", /^bad.tf:1 /],
  ["a conflict marker", "<<<<<<< HEAD\n", /^bad.tf:1 /],
  ["UTF-16", Buffer.from("\uFEFFlocals {}\n", "utf16le"), /^bad.tf: not UTF-8/],
  ["a missing module", call("m", "./gone"), /^bad.tf:1 module.m: no folder/],
])("%s is an error though nothing triggers", async (_, text, expected) => {
  const cwd = folderOf({ "bad.tf": text });
  for (const paths of [["."], ["bad.tf"]]) {
    expect(brief(cwd, await analyzeWith(cwd, { paths })).errors).toEqual([expect.stringMatching(expected)]);
  }
});

test("an unsaved buffer stands in for its file, which need not exist", async () => {
  const cwd = folderOf({ "main.tf": "" });
  const overlay = new Map([["new.tf", old("unsaved")]]);
  expect(brief(cwd, await analyzeWith(cwd, { paths: ["new.tf"], overlay })).findings).toEqual([
    "new.tf x.unsaved fixable",
  ]);
});

test("a cache keeps the files that have not changed, and sees the rest after a refresh", async () => {
  const cwd = folderOf({ "a.tf": old("a"), "b.tf": old("b"), "open.tf": "" });
  const cache = new Cache();
  const files = async (buffer) => {
    const seen = {};
    const spy = codemodOf("spy", "old", (block) => ((seen[block.name] = block.file), { edits: [] }));
    await analyzeWith(cwd, { cache, overlay: new Map([["open.tf", buffer]]) }, [spy]);
    return seen;
  };
  const first = await files(old("typed"));
  expect((await files(old("typed"))).typed).toBe(first.typed);
  writeTree(cwd, { "b.tf": old("c"), "d.tf": old("d") });
  cache.refresh();
  const second = await files(old("retyped"));
  expect(Object.keys(second)).toEqual(["a", "c", "d", "retyped"]);
  expect(second.a).toBe(first.a);
});

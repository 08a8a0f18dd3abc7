import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { SourceError } from "../../hcl/source-error.ts";
import { analyzeWith, brief, codemodOf, editOf, fixTree, folderOf, old, rename } from "../testing/samples.ts";

const renamed = (name) => old(name).replace("old", "new");
const fixing = (fixOf) => [codemodOf("test", '"old"', fixOf)];
const adding = (name) =>
  fixing((block) => ({
    edits: [],
    additions: [{ path: path.join(block.module.dir, name), block: "a {}", like: block.file }],
  }));

test("a finding has its place, and its fix alone can be had", async () => {
  const cwd = folderOf({ "main.tf": `\uFEFF${old("a")}${old("b")}`.replaceAll("\n", "\r\n") });
  const { findings, changesOf } = await analyzeWith(cwd);
  const excerpt = 'resource "x" "a" {';
  expect(findings[0]).toMatchObject({ line: 1, column: 1, endLine: 1, endColumn: 19, excerpt, status: "fixable" });
  expect(changesOf(findings[1].fix)[0].after).toBe(`\uFEFF${old("a")}${renamed("b")}`.replaceAll("\n", "\r\n"));
});

test("an error is recorded once, its module is left alone, and the rest is done", async () => {
  const failing = codemodOf("failing", "bad", (block) => {
    throw new SourceError(block.file.path, "no good");
  });
  const tree = { "a/main.tf": old("bad1") + old("bad2"), "b/main.tf": old("b") };
  expect(await fixTree(tree, [rename, failing])).toEqual({
    findings: ["a/main.tf x.bad1 module-has-errors", "a/main.tf x.bad2 module-has-errors", "b/main.tf x.b fixable"],
    errors: ["a/main.tf: no good"],
    changes: { "b/main.tf": renamed("b") },
  });
});

test("an error that escapes a codemod does not stop the others", async () => {
  const run = () => {
    throw new SourceError("elsewhere", "no good");
  };
  const { errors, changes } = await fixTree({ "main.tf": old("a") }, [{ ...rename, id: "failing", run }, rename]);
  expect(errors).toHaveLength(1);
  expect(changes).toEqual({ "main.tf": renamed("a") });
});

test("check sees a syntax error in a block that no codemod reads", async () => {
  const cwd = folderOf({ "main.tf": old("a"), "other.tf": "locals {\n  a = 1 +\n}\n" });
  const { findings, errors } = brief(cwd, await analyzeWith(cwd));
  expect(findings).toEqual(["main.tf x.a module-has-errors"]);
  expect(errors).toEqual([expect.stringMatching(/^other.tf:2 /)]);
});

test.each([
  ["a JSON file", { "b.tf.json": "{}" }, "b.tf.json"],
  ["an excluded file", { ".tfmod.hcl": 'exclude = ["b.tf"]' }, "b.tf"],
  ["a file that OpenTofu would not read", { "b.tofu": "" }, "b.tf"],
  ["a file outside the repository", {}, "../b.tf"],
])("a fix for %s is left to the user", async (_, tree, name) => {
  const result = await fixTree({ "main.tf": old("a"), ...tree }, adding(name));
  expect(result).toEqual({ findings: ["main.tf x.a unrewritable-file"], errors: [], changes: {} });
});

test("a file that modules share through a link is not edited", async () => {
  const cwd = folderOf({ "a/main.tf": old("a"), "b/b.tf": "" });
  fs.symlinkSync("../a/main.tf", path.join(cwd, "b/main.tf"));
  expect((await analyzeWith(cwd)).findings.map(({ reason }) => reason)).toEqual([
    "unrewritable-file",
    "unrewritable-file",
  ]);
});

test("a fix that updates a resource needs --unsafe-fixes", async () => {
  const unsafe = fixing((block) => ({
    edits: [editOf(block, "old", "new")],
    updates: [{ resource: block, arguments: ["v"] }],
  }));
  expect(await fixTree({ "main.tf": old("a") }, unsafe)).toMatchObject({ findings: ["main.tf x.a unsafe-fix"] });
  expect((await fixTree({ "main.tf": old("a") }, unsafe, { unsafeFixes: true })).changes["main.tf"]).toBe(renamed("a"));
});

test.each([
  ["breaks the syntax", (block) => [editOf(block, '"old"', "1 +")], "invalid-rewrite"],
  ["leaves a string open", (block) => [editOf(block, '"old"', '"')], "invalid-rewrite"],
  ["overlaps itself", (block) => [editOf(block, '"old"', "1"), editOf(block, "old", "2")], "invalid-rewrite"],
  ["drops a comment", (block) => [editOf(block, "# note", "")], "comment-in-the-way"],
])("a fix that %s is refused, and its neighbour is made", async (_, editsOf, reason) => {
  const codemods = fixing((block) => ({ edits: block.name === "a" ? editsOf(block) : [editOf(block, "old", "new")] }));
  expect(await fixTree({ "main.tf": old("a", "# note") + old("b", "# note") }, codemods)).toEqual({
    findings: [`main.tf x.a ${reason}`, "main.tf x.b fixable"],
    errors: [],
    changes: { "main.tf": old("a", "# note") + old("b", "# note").replace("old", "new") },
  });
});

test("a fix that is shared with an ignored block is not made", async () => {
  const run = ([block]) => {
    const other = block.module.declaration("x.b");
    const fix = { edits: [block, other].map((one) => editOf(one, "old", "new")) };
    return [block, other].map((one) => ({ block: one, message: "both", fix }));
  };
  const result = await fixTree({ "main.tf": `${old("a")}# tfmod-ignore: rename\n${old("b")}` }, [{ ...rename, run }]);
  expect(result).toEqual({ findings: ["main.tf x.a ignored-block"], errors: [], changes: {} });
});

test("a fix is not made if an error keeps its moves from being checked", async () => {
  const calling = (name) => `module "${name}" {\n  source = "../${name}"\n}\n`;
  const codemods = fixing((block) => ({
    edits: [editOf(block, "old", "new")],
    state: [{ kind: "move", module: block.module, from: [{ block: "x.was" }], to: [{ block: block.address }] }],
  }));
  const tree = { "a/main.tf": old("a"), "b/main.tf": calling("a") + calling("c"), "c/main.tf": calling("b") };
  expect(await fixTree(tree, codemods)).toEqual({
    findings: ["a/main.tf x.a module-has-errors"],
    errors: [expect.stringMatching(/^[bc]\/main.tf/)],
    changes: {},
  });
});

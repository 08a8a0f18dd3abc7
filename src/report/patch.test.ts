import fs from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { git, readTree, repositoryOf, scratch, type Tree, writeTree } from "../../testdata/harness/tree.ts";
import { renderPatch } from "./patch.ts";
import { AWKWARD } from "./testing/samples.ts";

function patchOf(root: string, before: Tree, after: Tree, cwd = root) {
  const changes = Object.keys(after).map((name) => ({
    path: path.join(root, name),
    before: before[name],
    after: after[name]!,
  }));
  return renderPatch(changes, cwd);
}

function expectToApply(before: Tree, after: Tree, { from = ".", root = repositoryOf({}) } = {}) {
  writeTree(root, before);
  const patch = patchOf(root, before, after, path.join(root, from));
  git(path.join(root, from), ["apply"], patch);
  expect(readTree(root)).toEqual({ ...before, ...after });
  return patch;
}

test("reads like git's own", () => {
  const before = { "a.tf": "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17" };
  const after = { "a.tf": "one\n2\n3\n4\n5\n6\n7\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n", "b.tf": "x\ny\n" };
  const root = repositoryOf(before);
  const patch = expectToApply(before, after, { root });
  git(root, ["add", "--intent-to-add", "."]);
  expect(patch).toBe(git(root, ["diff"]).replace(/^index .*\n/gm, ""));
});

test.each(["prod.tfvars", "terragrunt.hcl"])("shows only the lines next to a change in %s", (name) => {
  const rest = 'zone = "a"\npassword = "hunter2"\n';
  expect(expectToApply({ [name]: `size = 1\n${rest}` }, { [name]: `gibibytes = 1\n${rest}` })).not.toContain("hunter2");
});

test("is empty when nothing changes", () => {
  expect(patchOf("/repo", { "a.tf": "a\n" }, { "a.tf": "a\n" })).toBe("");
});

test("keeps any mix of line ends, byte order marks and missing final line ends", async () => {
  const piece = fc.constantFrom("a\n", "b\n", "}\n", "\n", "a\r\n", "\r", "\ufeff", "-- a", "\\", "é", "\u2028", " ");
  const text = fc.string({ unit: piece, maxLength: 40, size: "max" });
  const pairs = await fc.sample(fc.tuple(text, text, text, text), { numRuns: 500, seed: 1 });
  expectToApply(
    Object.fromEntries(pairs.map(([head, old, , tail], index) => [`${index}.tf`, head + old + tail + head])),
    Object.fromEntries(pairs.map(([head, , fresh, tail], index) => [`${index}.tf`, head + fresh + tail + fresh])),
  );
});

test("takes odd paths", () => {
  const names = [...AWKWARD, "a b/c d", " a ", "a\tb", "-a", "a b/a"];
  expectToApply(
    Object.fromEntries(names.map((name) => [`${name}.tf`, "a\n"])),
    Object.fromEntries(names.flatMap((name) => [`${name}.tf`, `${name}-new.tf`].map((file) => [file, "b\n"]))),
  );
});

test.each(["infra", "a", "b/c"])("applies in %s, below the top of a repository or outside any", (from) => {
  const before = { [`${from}/main.tf`]: "a\n", [`${from}/${from}/main.tf`]: "a\n" };
  const after = { [`${from}/${from}/main.tf`]: "b\n", [`${from}/c/moved.tf`]: "c\n" };
  expectToApply(before, after, { from });
  expectToApply(before, after, { from, root: scratch() });
});

test("with files outside the working directory, git applies all of it or none", () => {
  const before = { "envs/prod/main.tf": "a\n", "modules/m/main.tf": "a\n" };
  const after = { "envs/prod/main.tf": "b\n", "modules/m/main.tf": "b\n", "envs/dev/moved.tf": "c\n" };
  const root = repositoryOf(before);
  const cwd = path.join(root, "envs/prod");
  const patch = patchOf(root, before, after, cwd);
  expect(() => git(cwd, ["apply"], patch)).toThrow("invalid path");
  expect(readTree(root)).toEqual(before);
  git(cwd, ["apply", "--unsafe-paths"], patch);
  expect(readTree(root)).toEqual(after);
});

test("keeps a file's mode", () => {
  const root = repositoryOf({ "a.tf": "a\n" });
  fs.chmodSync(path.join(root, "a.tf"), 0o755);
  expectToApply({ "a.tf": "a\n" }, { "a.tf": "b\n" }, { root });
  expect(fs.statSync(path.join(root, "a.tf")).mode & 0o100).toBe(0o100);
});

test("shows only the changed lines of a large file with thousands of edits", () => {
  const file = (line: string) =>
    Array.from({ length: 10_000 }, (_, index) => `resource "a" "r${index}" {\n  ${line}\n}\n\n`).join("");
  const patch = expectToApply(
    { "a.tf": file("count = 1") },
    { "a.tf": file("for_each = {}") + "moved {}\n".repeat(9) },
  );
  expect(patch.match(/^[-+](?![-+])/gm)).toHaveLength(20_009);
});

test("applies where many edits leave no line to go by", () => {
  expectToApply({ "a.tf": "a\n}\n".repeat(2000) }, { "a.tf": "b\n}\n".repeat(2000) });
});

import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { readTree, writeTree } from "../testdata/harness/tree.ts";
import { folderOf, old, rename } from "./engine/testing/samples.ts";
import { extract, inline, preview, SourceError, write } from "./index.ts";

vi.mock("tfmod", () => import("./index.ts"));
afterEach(() => vi.restoreAllMocks());

const read = (name) => fs.readFileSync(new URL(`../${name}`, import.meta.url), "utf8");

test("preview gives findings and changes, and writes nothing", async () => {
  const cwd = folderOf({ "main.tf": old("a") });
  expect(await preview({ cwd, codemods: [rename] })).toMatchObject({
    findings: [{ codemod: "rename", status: "fixable" }],
    changes: [{ path: path.join(cwd, "main.tf"), before: old("a"), after: old("a").replace("old", "new") }],
  });
  expect(readTree(cwd)).toEqual({ "main.tf": old("a") });
});

test("the example in the docs works", async () => {
  expect(read("docs/library.md")).toContain(read("testdata/library/protect-databases.js"));
  const ignored = '# tfmod-ignore: acme/protect-databases\nresource "aws_db_instance" "scratch" {}\n';
  const cwd = folderOf({ "infra/main.tf": `resource "aws_db_instance" "main" {\n}\n${ignored}` });
  vi.spyOn(process, "cwd").mockReturnValue(cwd);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("../testdata/library/protect-databases.js");
  expect(log.mock.calls).toEqual([["fixable: Nothing stops a plan from destroying aws_db_instance.main."]]);
  expect(readTree(cwd)["infra/main.tf"]).toBe(
    `resource "aws_db_instance" "main" {\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n${ignored}`,
  );
});

test("the refactoring in the docs works", async () => {
  expect(read("docs/library.md")).toContain(read("testdata/library/rename-database.js"));
  const cwd = folderOf({ "infra/main.tf": 'resource "aws_db_instance" "main" {}\n' });
  vi.spyOn(process, "cwd").mockReturnValue(cwd);
  vi.spyOn(console, "log").mockImplementation(() => {});
  await import("../testdata/library/rename-database.js");
  expect(readTree(cwd)).toEqual({
    "infra/main.tf": 'resource "aws_db_instance" "primary" {}\n',
    "infra/moved.tf": "moved {\n  from = aws_db_instance.main\n  to   = aws_db_instance.primary\n}\n",
  });
});

test("write makes a whole preview's changes, or none", async () => {
  const files = { "main.tf": 'resource "terraform_data" "a" {}\n' };
  const cwd = folderOf(files);
  const { changes } = await preview({ cwd, refactoring: extract({ addresses: ["terraform_data.a"], module: "a" }) });
  expect(() => write(changes.slice(1))).toThrow(/whole/);

  writeTree(cwd, { "late.tf": "" });
  expect(() => write(changes)).toThrow(SourceError);
  fs.rmSync(path.join(cwd, "late.tf"));
  expect(readTree(cwd)).toEqual(files);

  write(changes);
  expect(readTree(cwd)["modules/a/main.tf"]).toBe(files["main.tf"]);
  write((await preview({ cwd, refactoring: inline({ call: "module.a" }) })).changes);
  expect(readTree(cwd)["main.tf"]).toBe(files["main.tf"]);
});

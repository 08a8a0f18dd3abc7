import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { readTree } from "../testdata/harness/tree.ts";
import { folderOf, old, rename } from "./engine/testing/samples.ts";
import { preview } from "./index.ts";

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

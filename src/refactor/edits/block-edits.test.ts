import { beforeAll, expect, test } from "vitest";
import { applyEdits } from "../../hcl/edit.ts";
import { HclFile } from "../../hcl/file.ts";
import { loadParser } from "../../hcl/parser.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Edit } from "../fix.ts";
import { addDependencies, addToLifecycle } from "./block-edits.ts";

beforeAll(loadParser);

function edited(body: string, edit: (block: Declaration) => Edit[]) {
  const header = 'resource "r" "a" ';
  const file = new HclFile("main.tf", header + body);
  return applyEdits(file, edit({ file, block: file.body.blocks[0] } as Declaration)).slice(header.length);
}

test.each([
  ["{}", "{\n  depends_on = [r.b]\n}"],
  ["{ x = 1 }", "{\n  x = 1\n\n  depends_on = [r.b]\n}"],
  ["{\n\tx = 1 # why\n}", "{\n\tx = 1 # why\n\n\tdepends_on = [r.b]\n}"],
  ["{\n  depends_on = []\n}", "{\n  depends_on = [r.b]\n}"],
  ["{\n  depends_on = [r.b[0], r.bb]\n}", "{\n  depends_on = [r.b, r.bb]\n}"],
  ["{\n  depends_on = [\n    r.c # a, b\n  ]\n}", "{\n  depends_on = [\n    r.c, # a, b\n    r.b\n  ]\n}"],
  ["{\n  depends_on = [\n    r.c,\n  ]\n}", "{\n  depends_on = [\n    r.c,\n    r.b,\n  ]\n}"],
  ["{\n  depends_on = [\n  ]\n}", "{\n  depends_on = [\n    r.b,\n  ]\n}"],
])("adds a dependency to %j", (before, after) => {
  expect(edited(before, (block) => addDependencies(block, ["r.b"]))).toBe(after);
});

test.each([
  ["{\n\tx = 1\n}", "{\n\tx = 1\n\n\tlifecycle {\n\t\tflag = true\n\t}\n}"],
  ["{\n  lifecycle {\n    ab = 1 # why\n  }\n}", "{\n  lifecycle {\n    ab   = 1 # why\n    flag = true\n  }\n}"],
  ["{\n  lifecycle { abcd = 1 }\n}", "{\n  lifecycle {\n    abcd = 1\n    flag = true\n  }\n}"],
])("adds a lifecycle argument to %j", (before, after) => {
  expect(edited(before, (block) => addToLifecycle(block, "flag = true"))).toBe(after);
});

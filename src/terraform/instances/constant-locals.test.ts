import { beforeAll, expect, test } from "vitest";
import { moduleIn } from "../../../testdata/harness/model.ts";
import { toText } from "../../evaluate/convert.ts";
import { loadParser } from "../../hcl/parser.ts";
import { ModuleInstance } from "./instance.ts";

beforeAll(loadParser);

/** The value of `local.it` under two roots, which differ in their workspace and their files. */
function valuesOf(expression) {
  const root = 'module "m" {\n  source = "../m"\n  given  = terraform.workspace\n}\n';
  const code = `variable "given" {}\nlocals {\n  it = ${expression}\n  table = { a = "x" }\n  passed = var.given\n}\n`;
  const tree = { "m/main.tf": code, "a/main.tf": root, "a/name": "a", "b/main.tf": root, "b/name": "b" };
  const { project } = moduleIn(tree, "m");
  return ["a", "b"].map((workspace) => {
    const top = project.module(`${project.repository.root}/${workspace}`);
    const instance = new ModuleInstance(top, { dir: top.dir, flags: [], workspace });
    return instance.children(top.declaration("module.m"))[0].valueAt("local.it");
  });
}

test("a local made of constants is evaluated once", () => {
  const [first, second] = valuesOf("[for key, value in local.table : upper(value)]");
  expect(second).toBe(first);
});

test.each([
  "terraform.workspace",
  "var.given",
  "local.passed",
  'file("name")',
  "[for local in [1] : var.given][0]",
  '"%{for x in [1]}${local.passed}%{endfor}"',
])("%s has a value of its own in each instance", (expression) => {
  expect(valuesOf(expression).map(toText)).toEqual(["a", "b"]);
});

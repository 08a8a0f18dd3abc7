import { expect, test } from "vitest";
import { readTree, repositoryOf, type Tree } from "../../../testdata/harness/tree.ts";
import { preview, write } from "../../index.ts";
import { rename } from "./rename.ts";

const unit = (module: string, rest = "") =>
  `include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\nterraform {\n  source = "../../modules/${module}"\n}\n${rest}\n`;
const dependency = (output: string, more = "") =>
  `dependency "db" {\n  config_path = "../db"\n  mock_outputs = { ${output} = "x" }\n${more}}\n`;

const files = ({ variable = "size", output = "id" } = {}): Tree => ({
  "root.hcl": `inputs = { ${variable} = 1 }\n`,
  "modules/db/main.tf": `variable "${variable}" {}\noutput "${output}" {\n  value = var.${variable}\n}\n`,
  "modules/app/main.tf": 'variable "id" {}\n',
  "live/db/terragrunt.hcl": unit("db", `inputs = merge({ other = 1 }, { "${variable}" = 2 })`),
  "live/db/terraform.tfvars": `${variable} = 3\n`,
  "live/db/guard.tf": `resource "terraform_data" "tfmod_guard_1" {\n  input = var.${variable} == 3\n}\n`,
  "live/app/terragrunt.hcl": unit("app", `${dependency(output)}inputs = { id = dependency.db.outputs.${output} }`),
});

async function run(tree: Tree, from: string) {
  const cwd = repositoryOf(tree);
  const { findings, errors, changes } = await preview({
    cwd,
    paths: ["modules/db"],
    guard: false,
    refactoring: rename(from, "new"),
  });
  expect(errors).toEqual([]);
  write(changes);
  return { reason: findings[0]?.reason, tree: readTree(cwd) };
}

test("a variable takes along inputs, includes, var files and guards", async () => {
  expect(await run(files(), "var.size")).toEqual({ tree: files({ variable: "new" }) });
});

test("an output takes along its readers and mocks", async () => {
  expect(await run(files(), "output.id")).toEqual({ tree: files({ output: "new" }) });
});

const [DB, APP] = ["live/db/terragrunt.hcl", "live/app/terragrunt.hcl"];
const GENERATE = 'generate "a" {\n  path = "a.tf"\n  contents = "locals { a = var.size }"\n}';

test.each([
  ["var.size", "shared-setting", "modules/app/main.tf", 'variable "size" {}\n'],
  ["var.size", "name-taken", "modules/app/main.tf", 'variable "new" {}\n'],
  ["var.size", "name-taken", "root.hcl", "inputs = { new = 1 }\n"],
  ["var.size", "unfollowed-use", DB, unit("db", 'inputs = yamldecode("size: 1")')],
  ["var.size", "unfollowed-use", DB, unit("db", GENERATE)],
  ["var.size", "unfollowed-use", APP, unit("app", "inputs = { id = include.root.inputs.size }")],
  ["output.id", "unfollowed-use", APP, unit("app", `${dependency("id")}inputs = dependency.db.outputs`)],
  [
    "output.id",
    "unfollowed-use",
    APP,
    unit("app", `${dependency("id")}inputs = { id = try(dependency.db.outputs.id, "") }`),
  ],
  [
    "output.id",
    "unfollowed-use",
    APP,
    unit("app", dependency("id", '  mock_outputs_merge_strategy_with_state = "shallow"\n')),
  ],
])("refuses %s as %s, by %s (%#)", async (from, reason, name, text) => {
  const tree = { ...files(), [name]: text };
  expect(await run(tree, from)).toEqual({ reason, tree });
});

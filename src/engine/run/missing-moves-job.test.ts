import { expect, test } from "vitest";
import { runCommand } from "../../../testdata/harness/command.ts";
import { repositoryOf } from "../../../testdata/harness/tree.ts";

const KEYED = 'resource "terraform_data" "user" {\n  for_each = toset(["ann"])\n}\n';
const instances = [{ index_key: 0, attributes: { id: "1" } }];
const resources = [{ mode: "managed", type: "terraform_data", name: "user", instances }];
const STATE = JSON.stringify({ version: 4, serial: 1, lineage: "a", resources });

test.each([
  ["", "app/terraform.tfstate"],
  ['path = "../states/app.tfstate"', "states/app.tfstate"],
  ['workspace_dir = "states"', "app/states/blue/terraform.tfstate"],
])("check finds missing moves under a local backend with { %s }", async (setting, file) => {
  const backend = `terraform {\n  backend "local" {\n    ${setting}\n  }\n}\n`;
  const cwd = repositoryOf({ "app/main.tf": backend + KEYED, [file]: STATE });
  expect((await runCommand(["check"], cwd)).stdout).toContain("missing-moves");
});

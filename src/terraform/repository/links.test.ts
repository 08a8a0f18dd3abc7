import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../../testdata/harness/command.ts";
import { commitAll, readTree, scratch, writeTree } from "../../../testdata/harness/tree.ts";

const users = (list) =>
  `resource "terraform_data" "user" {\n  count = length(${list})\n  input = ${list}[count.index]\n}\n`;

const OVER_VARIABLE = `variable "names" {\n  type = list(string)\n}\n${users("var.names")}`;
const [NAMES, EDITED] = ['["ann", "bob", "cat"]', '["ann", "cat"]'];

/** Each has the name of a link in `prod`, the module's code, and the text of the linked file. */
const LINKED = [
  ["names.tf", users("local.names"), (names) => `locals {\n  names = ${names}\n}\n`],
  ["terraform.tfvars", OVER_VARIABLE, (names) => `names = ${names}\n`],
  ["names.json", `locals {\n  names = jsondecode(file("names.json"))\n}\n${users("local.names")}`, (names) => names],
  ["terragrunt.hcl", OVER_VARIABLE, (names) => `inputs = { names = ${names} }\n`],
];

function link(cwd, name, target) {
  fs.rmSync(path.join(cwd, "prod", name), { force: true });
  fs.symlinkSync(`../${target}`, path.join(cwd, "prod", name));
}

function repositoryWithLink(name, tree) {
  const cwd = scratch();
  writeTree(cwd, tree);
  link(cwd, name, "shared/names");
  commitAll(cwd);
  return cwd;
}

describe.each(LINKED)("%s as a symbolic link", (name, code, textOf) => {
  const tree = { "prod/main.tf": code, "shared/names": textOf(NAMES), "shared/fewer": textOf(EDITED) };

  test.each([
    ["its target is edited", (cwd) => writeTree(cwd, { "shared/names": textOf(EDITED) })],
    ["it is pointed at another file", (cwd) => link(cwd, name, "shared/fewer")],
    [
      "an edited copy replaces it",
      (cwd) => {
        fs.rmSync(path.join(cwd, "prod", name));
        writeTree(cwd, { [`prod/${name}`]: textOf(EDITED) });
      },
    ],
  ])("shows a shift where %s", async (_, edit) => {
    const cwd = repositoryWithLink(name, tree);
    edit(cwd);
    expect((await runCommand(["fix"], cwd)).stdout).toContain("list-shifted");
    await runCommand(["fix", "--applied", "HEAD"], cwd);
    expect(readTree(cwd)["prod/moved.tf"]).toMatch(/user\[2\]\s+to += terraform_data\.user\["cat"\]/);
  });

  test("is checked when only its target is named, as in a hook", async () => {
    const target = `shared/${name}`;
    const cwd = scratch();
    writeTree(cwd, { "prod/main.tf": code, [target]: textOf(NAMES) });
    link(cwd, name, target);
    commitAll(cwd);
    writeTree(cwd, { [target]: textOf(EDITED) });
    expect((await runCommand(["check", target], cwd)).stdout).toContain("list-shifted");
  });

  test("gives no keys if git ignores its target", async () => {
    const cwd = repositoryWithLink(name, { ...tree, ".gitignore": "shared\n" });
    const { stdout, stderr } = await runCommand(["fix"], cwd);
    expect(stdout + stderr).not.toContain("bob");
    expect(readTree(cwd)["prod/moved.tf"]).toBeUndefined();
  });
});

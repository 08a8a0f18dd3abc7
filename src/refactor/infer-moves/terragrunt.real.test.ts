import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tfmod } from "../../../testdata/harness/cli.ts";
import { COUNTED, KEYED, resource, zones } from "../../../testdata/harness/deployed.ts";
import { hasTerragrunt, terragrunt, unit as unitWith } from "../../../testdata/harness/terragrunt.ts";
import { run } from "../../../testdata/harness/toolchain.ts";
import { commitAll, git, repositoryOf, scratch, writeTree } from "../../../testdata/harness/tree.ts";

const real = test.skipIf(!hasTerragrunt);
const unit = (source, list, state) => unitWith(source, state, `inputs = { zones = ${list} }`);

const ONLY_MOVES = /Plan: [01] to add, 0 to change, 0 to destroy|No changes/;

real("units get their moves as blocks or by a script, and are pruned one by one", () => {
  const states = scratch();
  const top = repositoryOf({
    ".gitignore": ".terragrunt-cache\n",
    "modules/net/main.tf": zones() + COUNTED,
    "dev/terragrunt.hcl": unit("../modules/net", '["a"]', `${states}/dev`),
    "prod/terragrunt.hcl": unit("../modules/net", '["b", "a"]', `${states}/prod`),
  });
  const [dev, prod] = [path.join(top, "dev"), path.join(top, "prod")];
  for (const cwd of [dev, prod]) terragrunt(cwd, "apply", "-auto-approve");
  writeTree(top, { "modules/net/main.tf": zones() + KEYED });

  expect(run("sh", ["-c", tfmod(top, "moves --dir dev --script").stdout], { cwd: top }).status).toBe(0);
  expect(terragrunt(dev, "plan")).toContain("No changes");
  expect(tfmod(top, `check --state prod=${states}/prod`).stdout).toContain("missing-moves");
  expect(tfmod(prod, "moves")).toMatchObject({ status: 0 });
  expect(tfmod(top, `check --state prod=${states}/prod`).status).toBe(0);
  expect(tfmod(prod, `moves --state ${states}/prod`)).toMatchObject({ status: 0, stdout: "No moves are missing.\n" });
  expect(tfmod(prod, "prune")).toMatchObject({ status: 2, stdout: expect.stringContaining("not yet applied in prod") });
  expect(terragrunt(prod, "apply", "-auto-approve")).toMatch(ONLY_MOVES);
  expect(tfmod(top, "prune").status).toBe(0);
  expect(fs.readdirSync(prod).filter((name) => name.endsWith(".tf"))).toEqual([]);
});

real("a unit takes the order from a module that Terragrunt fetches, and hides none of its files", () => {
  const [published, states] = [scratch(), scratch()];
  const renamed = "moved {\n  from = terraform_data.old\n  to   = terraform_data.new\n}\n";
  for (const [tag, code, moves] of [
    ["v1", COUNTED + resource("old", 'input = "a"'), ""],
    ["v2", KEYED + resource("new", 'input = "a"'), renamed],
  ]) {
    writeTree(published, { "net/main.tf": zones() + code, "net/moved.tf": moves });
    commitAll(published);
    git(published, ["tag", tag]);
  }
  const files = (tag) => ({
    "live/terragrunt.hcl": unit(`git::file://${published}//net?ref=${tag}`, '["b", "a"]', `${states}/s`),
  });
  const top = repositoryOf({ ".gitignore": ".terragrunt-cache\n", ...files("v1") });
  const cwd = path.join(top, "live");
  terragrunt(cwd, "apply", "-auto-approve");
  writeTree(top, files("v2"));
  expect(tfmod(cwd, "moves")).toMatchObject({ status: 0 });
  expect(tfmod(cwd, "prune").status).toBe(2);
  expect(terragrunt(cwd, "apply", "-auto-approve")).toMatch(ONLY_MOVES);
  expect(tfmod(cwd, "prune").status).toBe(0);
});

import path from "node:path";
import { expect, test } from "vitest";
import { tfmod } from "../../../testdata/harness/cli.ts";
import { resource } from "../../../testdata/harness/deployed.ts";
import { hasTerragrunt, terragrunt, unit } from "../../../testdata/harness/terragrunt.ts";
import { repositoryOf, scratch } from "../../../testdata/harness/tree.ts";

const READER = `dependency "db" {
  config_path  = "../db"
  mock_outputs = { id = "mock" }
}

inputs = { db = dependency.db.outputs.id }`;

test.skipIf(!hasTerragrunt)(
  "a unit reads a renamed output once its dependency is applied, and stops until then",
  () => {
    const states = scratch();
    const top = repositoryOf({
      ".gitignore": ".terragrunt-cache\n",
      "modules/db/main.tf": `${resource("db")}output "id" {\n  value = terraform_data.db.id\n}\n`,
      "modules/app/main.tf": `variable "db" {}\n${resource("app", "triggers_replace = var.db")}`,
      "db/terragrunt.hcl": unit("../modules/db", `${states}/db`),
      "app/terragrunt.hcl": unit("../modules/app", `${states}/app`, READER),
    });
    const [db, app] = [path.join(top, "db"), path.join(top, "app")];
    for (const dir of [db, app]) terragrunt(dir, "apply", "-auto-approve");

    expect(tfmod(top, "rename output.id db_id --dir modules/db").status).toBe(0);
    expect(() => terragrunt(app, "plan")).toThrow(/db_id/);
    terragrunt(db, "apply", "-auto-approve");
    expect(terragrunt(app, "plan")).toContain("No changes");
  },
);

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { tfmod } from "../../../testdata/harness/cli.ts";
import { actionsOf } from "../../../testdata/harness/terraform.ts";
import { run, supports } from "../../../testdata/harness/toolchain.ts";
import { readTree, repositoryOf, scratch } from "../../../testdata/harness/tree.ts";
import { EVERY_KIND_OF_INPUT, EXPECTED_INPUTS, IN_JSON, unit, USERS } from "./testing/samples.ts";

// Only scripts/with-toolchain sets TG_TF_PATH. Left to its defaults, Terragrunt calls out.
const hasTerragrunt =
  process.env.TG_TF_PATH !== undefined && supports("terraform") && run("terragrunt", ["--version"]).status === 0;

const terragrunt = (cwd, args, env = {}) => run("terragrunt", ["run", "--", ...args], { cwd, env });

function plan(cwd) {
  const file = path.join(scratch(), "plan");
  const planned = terragrunt(cwd, ["plan", `-out=${file}`]);
  expect(planned.status, planned.stderr).toBe(0);
  // What run_cmd prints comes first.
  return JSON.parse(terragrunt(cwd, ["show", "-json", file]).stdout.replace(/^[^{]*/, ""));
}

const nativeUnit = (dir, names) => ({
  [`${dir}/terragrunt.hcl`]: unit(`include {\n  path = "../root.hcl"\n}\n\ninputs = { names = ${names} }`),
});

const jsonUnit = (dir, names) => ({
  [`${dir}/terragrunt.hcl.json`]: JSON.stringify({
    include: { path: "../root.hcl" },
    terraform: { source: "../../modules/app" },
    inputs: { names: `\${${names}}` },
  }),
});

const SYNTAXES = [
  ["terragrunt.hcl", nativeUnit],
  ["terragrunt.hcl.json", jsonUnit],
];

const FROM_COMMAND = 'split(",", run_cmd("echo", "c,a"))';

/** Two applied units, whose states lie outside the repository. */
function appliedUnits(prodNames, unitIn = nativeUnit) {
  const backend = `remote_state {
  backend  = "local"
  config   = { path = "${scratch()}/\${path_relative_to_include()}.tfstate" }
  generate = { path = "backend.tf", if_exists = "overwrite" }
}
`;
  const cwd = repositoryOf({
    ".gitignore": ".terra*\n",
    "modules/app/main.tf": USERS.replace("var.names[count.index]", "[var.names[count.index], 8000 + count.index]"),
    "live/root.hcl": backend,
    ...unitIn("live/dev", '["a", "b"]'),
    ...unitIn("live/prod", prodNames),
  });
  const units = ["live/dev", "live/prod"].map((dir) => path.join(cwd, dir));
  for (const dir of units) expect(terragrunt(dir, ["apply", "-auto-approve"]).status).toBe(0);
  return { cwd, units };
}

describe.skipIf(!hasTerragrunt)("Terragrunt", () => {
  test("gives each variable the value that tfmod works out", () => {
    const { variables } = plan(path.join(repositoryOf(EVERY_KIND_OF_INPUT), "live/prod/app"));
    const values = Object.keys(variables).map((name) => [name, variables[name].value]);
    expect(Object.fromEntries(values)).toEqual(EXPECTED_INPUTS);
  });

  test("reads units in JSON as tfmod does", () => {
    const cwd = repositoryOf(IN_JSON);
    const names = ["dev", "prod", "qa"].map((name) => plan(path.join(cwd, "live", name)).variables.names.value);
    expect(names).toEqual([["shared", "dev"], ["shared"], ["flag"]]);
  });

  test("plans only moves in units that disagree, stops where the environment overrides an input, and then removes one item", () => {
    const { cwd, units } = appliedUnits('["b", "c", "a"]');
    expect(tfmod(cwd, "fix").status).toBe(0);
    for (const dir of units) expect(actionsOf(plan(dir))).toEqual([]);
    const overridden = terragrunt(units[0], ["plan"], { TF_VAR_names: '["b", "a"]' });
    expect([overridden.status, overridden.stderr]).toEqual([1, expect.stringContaining("tfmod")]);

    expect(terragrunt(units[1], ["apply", "-auto-approve"]).status).toBe(0);
    const file = path.join(units[1], "terragrunt.hcl");
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace('"b", ', ""));
    expect(actionsOf(plan(units[1]))).toEqual(['delete terraform_data.user["b"]']);
  });

  test.each(SYNTAXES)("supplies --verify with the inputs that only it can work out, from %s", (_, unitIn) => {
    const { cwd, units } = appliedUnits(FROM_COMMAND, unitIn);
    const verified = tfmod(cwd, "fix --verify");
    expect([verified.status, verified.stdout]).toEqual([0, expect.stringMatching(/Verified.*live\/prod/)]);
    expect(fs.readFileSync(path.join(units[1], "moved-unit.tf"), "utf8")).toContain('user["c"]');
    expect(readTree(path.join(cwd, "modules/app"))["moved.tf"]).toBeUndefined();
    expect(actionsOf(plan(units[1]))).toEqual([]);
  });

  test.each(["blocks", "a script"])("takes the deferred moves of a unit in JSON as %s", (form) => {
    const { cwd, units } = appliedUnits(FROM_COMMAND, jsonUnit);
    expect(tfmod(cwd, "fix --defer-moves").status).toBe(0);
    expect(terragrunt(units[1], ["plan"]).stderr).toContain("tfmod");

    const moves = tfmod(cwd, `moves --dir live/prod${form === "blocks" ? "" : " --script"}`);
    expect(moves.status, moves.stderr).toBe(0);
    if (form !== "blocks") expect(run("sh", ["-c", moves.stdout], { cwd }).status).toBe(0);
    for (const dir of units) expect(actionsOf(plan(dir))).toEqual([]);
  });
});

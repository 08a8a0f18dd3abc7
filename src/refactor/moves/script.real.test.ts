import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { tfmod } from "../../../testdata/harness/cli.ts";
import { deployed, resource, workplace, zones } from "../../../testdata/harness/deployed.ts";
import { TOOLS, tools } from "../../../testdata/harness/toolchain.ts";
import { scratch } from "../../../testdata/harness/tree.ts";

const KEYS = ["it's", '$(touch x) `y` "z"', "a\\b\n$${c}", "é\u00a0😀 *"];
const variables = `${zones(JSON.stringify(KEYS))}variable "password" {\n  sensitive = true\n}\n`;
const closedGuard = resource(
  "tfmod_guard_1",
  "input = false",
  'lifecycle {\nignore_changes = [input]\npostcondition {\ncondition = self.input != false\nerror_message = "Run tfmod moves."\n}\n}',
);
const [before, after] = ["count = length(var.zones)", "for_each = toset(var.zones)"].map(
  (line) => variables + resource("a", line),
);
const password = { TF_VAR_password: "hunter2" };

describe.each(TOOLS)("a script for %s", (tool) => {
  const real = test.skipIf(!tools.includes(tool));
  const prepared = () => {
    const box = deployed(tool, { "main.tf": before }, "-var=password=hunter2");
    box.edit({ "main.tf": after + closedGuard });
    const { status, stdout: script } = box.tfmod("moves --script --var password=hunter2");
    expect([status, script]).toEqual([0, expect.not.stringContaining("hunter2")]);
    return { box, script };
  };

  real("takes any key, keeps a private backup, survives an interruption and can run twice", () => {
    const { box, script } = prepared();
    const [ids, state] = [box.ids(), box.tf("state", "pull")];
    // The real program, but for the third move.
    const failing = path.join(scratch(), tool);
    fs.writeFileSync(
      failing,
      `#!/bin/sh\ncase "$*" in *'mv terraform_data.a[2]'*) exit 1 ;; esac\nPATH=\${PATH#*:} exec ${tool} "$@"\n`,
      { mode: 0o755 },
    );
    expect(box.sh(script, { ...password, PATH: `${path.dirname(failing)}:${process.env.PATH}` }).status).toBe(1);
    expect(box.isStopped("-var=password=x")).toBe(true);
    const backup = fs.readdirSync(box.dir).find((name) => name.includes(".tfmod-"))!;
    expect([box.read(backup).trim(), fs.statSync(path.join(box.dir, backup)).mode & 0o777]).toEqual([
      state.trim(),
      0o600,
    ]);

    expect([box.sh(script, password).status, box.sh(script, password).status]).toEqual([0, 0]);
    expect(box.ids()).toMatchObject(
      Object.fromEntries(KEYS.map((key, at) => [`a[${key.replace("$${", "${")}]`, ids[`a[${at}]`]])),
    );
    expect(box.steps("-var=password=x")).toEqual([]);
  });

  real("refuses another state, and this one once it has changed", () => {
    const { box, script } = prepared();
    const other = deployed(tool, { "main.tf": before }, "-var=password=x");
    const untouched = other.read("terraform.tfstate");
    expect(other.sh(script)).toMatchObject({ status: 1, stderr: expect.stringContaining("not the state") });
    expect(other.read("terraform.tfstate")).toBe(untouched);
    box.tf("taint", "terraform_data.a[0]");
    expect(box.sh(script)).toMatchObject({ status: 1, stderr: expect.stringContaining("has changed") });
  });

  real("opens the guard with the variables of a saved plan, and holds none of its secrets", () => {
    const inputs = `variable "name" {}\nvariable "url" {\n  default = ""\n}\n`;
    const required = (code) => code.replace(/ {2}default = .*\n/, "") + inputs;
    const flags = [
      '-var=zones=["b","$${a}"]',
      "-var=name=it's",
      "-var=password=hunter2",
      "-var=url=db://me:hunter3@db",
    ];
    const box = deployed(tool, { "main.tf": required(before) }, ...flags);
    box.edit({ "main.tf": required(after) + closedGuard });
    const { status, stdout: script } = box.tfmod(
      "moves --script --plan - --state terraform.tfstate",
      box.plan(...flags),
    );
    expect([status, script]).toEqual([0, expect.not.stringContaining("hunter")]);
    expect(box.sh(script, password).status).toBe(0);
    expect(box.steps(...flags)).toEqual([]);
  });

  real("opens the guard of a new deployment, and of no other", () => {
    const box = workplace(tool, { "main.tf": after + closedGuard });
    const { stdout: script } = box.tfmod("moves --script --var password=x");
    expect(deployed(tool, { "main.tf": resource("a") }).sh(script).status).toBe(1);
    expect([box.sh(script, password).status, box.sh(script, password).status]).toEqual([0, 0]);
    expect(box.steps("-var=password=x")).toHaveLength(KEYS.length);
  });
});

test.skipIf(!tools.includes("tofu"))("a root with .tofu files is planned and moved by OpenTofu, unasked", () => {
  const box = deployed("tofu", { "main.tofu": before }, "-var=password=x");
  box.edit({ "main.tofu": after });
  const { stdout: script } = tfmod(box.dir, "moves --script --var password=x");
  expect(script).toContain("tf() { tofu ");
  expect(box.sh(script).status).toBe(0);
  expect(box.steps("-var=password=x")).toEqual([]);
});

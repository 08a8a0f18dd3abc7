import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { call, COUNTED, deployed, resource, workplace, zones } from "../../../testdata/harness/deployed.ts";
import { tools } from "../../../testdata/harness/toolchain.ts";
import { commitAll, readTree, repositoryOf, writeTree } from "../../../testdata/harness/tree.ts";

const [tool = ""] = tools;
const CASES = path.join(import.meta.dirname, "../../../testdata");
const moved = (from, to) => `moved {\n  from = terraform_data.${from}\n  to   = terraform_data.${to}\n}\n`;

describe.skipIf(!tool)("tfmod prune", () => {
  test("waits for every deployment, then takes the guard, its switch and the file", () => {
    const TEST = 'run "one" {\n  command = plan\n\n  variables {\n    zones = ["x"]\n  }\n}\n';
    const files = { "dev.tfvars": 'zones = ["a"]\n', "prod.tfvars": 'zones = ["a", "b"]\n', "a.tftest.hcl": TEST };
    const box = workplace(tool, { "main.tf": zones() + COUNTED, ...files });
    const flags = (name) => [`-var-file=${name}.tfvars`, `-state=${name}.state`];
    const apply = (name) => box.tf("apply", "-auto-approve", ...flags(name));
    ["dev", "prod"].forEach(apply);
    box.tfmod("fix");
    const written = box.read("moved.tf");
    expect(written).toContain('variable "tfmod_guard');

    apply("dev");
    for (const states of ["", "--state dev.state", "--state dev.state --state dev.state"]) {
      expect(box.tfmod(`prune ${states}`)).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(/no state for .*prod.tfvars/),
      });
    }
    const prune = (input?) => box.tfmod(`prune --state dev.state --state ${input ? "-" : "prod.state"}`, input);
    expect(prune()).toMatchObject({ status: 2, stdout: expect.stringContaining("not yet applied in prod.tfvars") });
    expect(prune(box.plan(...flags("prod")))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("pass a state"),
    });
    expect(box.read("moved.tf")).toBe(written);

    apply("prod");
    expect(prune().status).toBe(0);
    expect([fs.existsSync(path.join(box.dir, "moved.tf")), box.read("a.tftest.hcl")]).toEqual([false, TEST]);
    expect([box.steps(...flags("dev")), box.steps(...flags("prod"))]).toEqual([[], []]);
  });

  test("pulls each workspace, and keeps the links of a chain that one of them lacks", () => {
    const crlf = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    const box = deployed(tool, {
      "main.tf": `terraform {\n  backend "local" {\n    workspace_dir = "elsewhere"\n  }\n}\n`,
      "a.tf": resource("b"),
    });
    box.tf("workspace", "new", "ahead");
    const kept = `${resource("d")}\n${moved("b", "c")}\n${moved("c", "d")}`;
    box.write({ "a.tf": crlf(`# From the first layout.\n${moved("a", "b")}\n${kept}`) });
    box.tf("apply", "-auto-approve");
    expect(box.tfmod("prune").status).toBe(2);
    expect(box.read("a.tf")).toBe(crlf(kept));
    box.tf("workspace", "select", "default");
    box.tf("apply", "-auto-approve");
    expect(box.tfmod("prune --verify")).toMatchObject({ status: 0, stdout: expect.stringContaining("Verified") });
    expect(box.read("a.tf")).toBe(crlf(resource("d")));
  });

  test("takes the outputs that showed a called module's keys to the guard", () => {
    const before = readTree(path.join(CASES, "count-to-for-each/guard-data-source-in-module/before"));
    const box = deployed(tool, before, "-state=own.state");
    expect(box.tfmod("fix --state own.state").status).toBe(0);
    const outputs = () =>
      Object.values(readTree(path.join(box.dir, "app")))
        .join("")
        .match(/output "tfmod_keys_/g);
    expect(outputs()).toHaveLength(2);
    expect(box.tfmod("prune --state own.state").status).toBe(2);
    expect(outputs()).toHaveLength(2);

    box.tf("apply", "-auto-approve", "-state=own.state");
    expect(box.tfmod("prune --state own.state").status).toBe(0);
    expect(outputs()).toBeNull();
    expect(box.steps("-state=own.state")).toEqual([]);
  });

  test("keeps a move that the moves of a remote module may lead to, until that is downloaded", () => {
    const remote = repositoryOf({ "main.tf": resource("a") });
    const calling = call("m", `git::file://${remote}`);
    const box = deployed(tool, { "main.tf": calling }, "-state=own.state");
    writeTree(remote, { "main.tf": moved("a", "b") });
    commitAll(remote);
    fs.rmSync(path.join(box.dir, ".terraform"), { recursive: true });
    box.write({ "main.tf": calling + resource("c") + moved("b", "c").replace("from = ", "from = module.m.") });
    const prune = () => box.tfmod("prune --state own.state");
    expect(prune()).toMatchObject({ status: 2, stdout: expect.stringContaining("module.m has not been downloaded") });
    box.tf("init");
    expect(prune()).toMatchObject({ status: 2, stdout: expect.stringContaining("not yet applied") });
    box.tf("apply", "-auto-approve", "-state=own.state");
    expect(prune().status).toBe(0);
  });

  test("leaves an emptied .tofu file that hides other code", () => {
    const twins = { "a.tf": resource("other"), "a.tofu": moved("a", "b"), "b.tf": moved("c", "d") };
    const box = deployed(tool, { "main.tf": resource("b") + resource("d"), ...twins, "b.tofu": moved("c", "d") });
    expect(box.tfmod("prune").status).toBe(0);
    expect(fs.readdirSync(box.dir).filter((name) => /^[ab]\./.test(name))).toEqual(["a.tf", "a.tofu"]);
  });

  test("keeps the moves of a published module", () => {
    const module = `${resource("b")}\n${moved("a", "b")}`;
    const box = workplace(tool, { "main.tf": module, "examples/one/main.tf": call("it", "../..") });
    expect(box.tfmod("prune")).toMatchObject({ status: 2, stdout: expect.stringContaining("published module") });
    expect(box.read("main.tf")).toBe(module);
  });
});

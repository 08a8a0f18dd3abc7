import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, vi } from "vitest";
import { TOOLS, tools } from "../../testdata/harness/toolchain.ts";
import { commitAll, scratch } from "../../testdata/harness/tree.ts";
import { sandbox } from "../../testdata/verify/sandbox.ts";
import { defineCodemod } from "../codemod/codemod.ts";
import { analyze } from "../engine/analyze.ts";
import { DeclaredChanges } from "./declared-changes.ts";
import { fixAndVerify } from "./fix.ts";
import { verifyPlan } from "./plan-report.ts";
import { parsePlanDocument, readPlan } from "./plan.ts";

const BIN = fileURLToPath(new URL("../../bin/tfmod.js", import.meta.url));
const users = (list) => `resource "terraform_data" "user" {
  count = length(${list})
  input = { name = ${list}[count.index] }
}
`;
const byVariable = (fallback = "") =>
  `variable "names" {\n  type = list(string)\n${fallback}}\n\n${users("var.names")}`;
const withNames = (names) => byVariable(`  default = ${JSON.stringify(names)}\n`);
/** A state that only Terraform can find. */
const HIDDEN = { "backend.tf": 'terraform {\n  backend "local" {}\n}\n' };
const hide = (box) =>
  box.tf("init", `-backend-config=path=${scratch()}/state`, `-backend-config=workspace_dir=${scratch()}`);

/** Replaces some text in the first block that has it, and says that this is safe. */
const replacing = (from, to, updates) =>
  defineCodemod({
    id: "test/replace",
    summary: "Replaces text.",
    trigger: /^resource/,
    run: (blocks) =>
      blocks
        .filter(({ text }) => text.includes(from))
        .map((block) => {
          const { file } = block;
          const start = file.text.indexOf(from);
          const fix = {
            edits: [{ file, start, end: start + from.length, text: to }],
            additions: [{ path: path.join(block.module.dir, "extra.tf"), block: "locals {}", like: file }],
            updates: updates && [{ resource: block, arguments: updates }],
          };
          return { block, message: "It has the text.", fix };
        }),
  });

describe.each(TOOLS)("%s", (tool) => {
  const test = it.skipIf(!tools.includes(tool));
  const verify = async (box, options = {}, dryRun = false) => {
    const log = [];
    const outcome = await fixAndVerify(
      { cwd: box.dir, ...options },
      { terraform: tool, dryRun, log: (line) => log.push(line) },
    );
    return { ...outcome, log: log.join("\n"), errors: outcome.errors.map(({ message }) => message).join("\n") };
  };
  const applied = (files, ...args) => {
    const box = sandbox(tool, files);
    if (files["backend.tf"]) hide(box);
    box.apply(...args);
    return box;
  };
  const custom = (...args) => ({ codemods: [replacing(...args)], only: ["test/replace"], unsafeFixes: true });

  test("proves a fix, and changes nothing but the code", async () => {
    const box = applied({ "main.tf": withNames(["b", "a"]) });
    const before = box.snapshot();
    const proofs = [{ deployment: "the root module", tool, moves: 2, updates: 0, pending: 0 }];
    expect(await verify(box, {}, true)).toMatchObject({ errors: "", proofs, findings: [{ status: "fixable" }] });
    expect(box.snapshot()).toEqual(before);
    expect(await verify(box)).toMatchObject({ errors: "", proofs, findings: [{ status: "fixed" }] });
    expect(box.snapshot()).toEqual({
      ...before,
      "main.tf": expect.stringContaining("for_each"),
      "moved.tf": expect.any(String),
    });
    expect((await verifyPlan(box.plan(), "plan")).passed).toBe(true);
  });

  test("converts a list from a data source, beside a pending change", async () => {
    const data =
      'data "terraform_remote_state" "up" {\n  backend = "local"\n  config  = { path = "up/terraform.tfstate" }\n}\n';
    const box = sandbox(tool, {
      ...HIDDEN,
      "main.tf": data + users("data.terraform_remote_state.up.outputs.names"),
      "up/main.tf": 'output "names" { value = ["b", "a"] }',
    });
    box.tf("-chdir=up", "apply", "-auto-approve");
    hide(box);
    box.apply();
    box.write({ "new.tf": 'resource "terraform_data" "new" {}' });
    expect(await verify(box)).toMatchObject({ errors: "", proofs: [{ moves: 2, pending: 1 }] });
  });

  test("catches a wrong rewrite and puts the files back", async () => {
    const box = applied({ "main.tf": withNames(["hunter2", "hunter3"]) });
    const before = box.snapshot();
    const wrong = await verify(box, custom("[count.index]", "[1 - count.index]"));
    expect(wrong).toMatchObject({ changes: [], findings: [{ status: "fixable" }] });
    expect(wrong.errors).toMatch(/was undone.*\nterraform_data.user\[0\]: update \(input, output\), was no change\n/);
    expect(wrong.errors + wrong.log).not.toContain("hunter");
    expect(box.snapshot()).toEqual(before);

    const broken = await verify(box, custom("var.names[", "var.missing["));
    expect(broken.errors).toMatch(/was undone[^]*undeclared input variable/);
    expect(box.snapshot()).toEqual(before);
  });

  test("catches a move that the plan does not make", async () => {
    const box = applied({ "main.tf": 'resource "terraform_data" "a" {}\n' });
    const read = () => readPlan(parsePlanDocument(box.plan(), "plan"), "plan");
    const { projects } = await analyze({ cwd: box.dir });
    const module = projects[0].module(box.dir);
    const move = { kind: "move", module, from: [{ block: "terraform_data.a" }], to: [{ block: "terraform_data.b" }] };
    const declared = new DeclaredChanges({ dir: box.dir, flags: [] }, [{ edits: [], state: [move] }]);
    expect(declared.strayMoves(read(), read())).toEqual([expect.stringContaining("not to terraform_data.b")]);
  });

  test("allows the update that a fix declared in a called module", async () => {
    const box = applied({
      "main.tf": 'module "m" {\n  source = "./m"\n  count = 2\n}\n',
      "m/main.tf": 'resource "terraform_data" "r" { input = "old" }\n',
    });
    const outcome = await verify(box, { paths: ["m"], ...custom("old", "new", ["input"]) });
    expect(outcome).toMatchObject({ errors: "", proofs: [{ moves: 0, updates: 2, pending: 0 }] });
  });

  test("passes a fix that turns a pending shift into one deletion", async () => {
    const box = applied({ ...HIDDEN, "main.tf": withNames(["a", "b", "c"]) });
    commitAll(box.dir);
    box.write({ "main.tf": withNames(["a", "c"]) });
    // The backend is partial, so another deployment may have applied the edit.
    expect(await verify(box)).toMatchObject({
      changes: [],
      findings: [{ nextStep: expect.stringContaining("--applied") }],
    });
    expect(await verify(box, { applied: "HEAD" })).toMatchObject({ errors: "", proofs: [{ pending: 1 }] });
    expect((await verifyPlan(box.plan(), "plan")).text).toMatch(/\n\n {2}terraform_data.user\[(1|"b")\]: delete\n$/);
  });

  test("takes a plan that replaces the instances anyway for no proof", async () => {
    const code = `variable "env" { default = "dev" }
resource "terraform_data" "user" {
  count            = 2
  input            = { name = ["a", "b"][count.index] }
  triggers_replace = var.env
}
`;
    const box = applied({ ...HIDDEN, "main.tf": code }, "-var=env=prod");
    expect(await verify(box)).toMatchObject({ changes: [], errors: expect.stringContaining("proves nothing") });
  });

  test("needs no guard for a whole backend, and plans in spite of -detailed-exitcode", async () => {
    const backend = 'terraform {\n  backend "local" {\n    path = var.path\n  }\n}\nvariable "path" {}\n';
    const [path, isTofu] = [`${scratch()}/state`, tool === "tofu"];
    const box = sandbox(tool, {
      "main.tf": withNames(["b", "a"]),
      "state.tf": isTofu ? backend : backend.replace("var.path", JSON.stringify(path)),
    });
    box.tf("init", `-var=path=${path}`);
    box.tf("apply", "-auto-approve", `-var=path=${path}`);
    const env = { ...process.env, TF_CLI_ARGS_plan: "-detailed-exitcode" };
    expect(await verify(box, { env, flags: [{ name: "path", text: path }] })).toMatchObject({
      errors: "",
      proofs: [{ moves: 2 }],
    });
    expect(box.read("moved.tf")).not.toContain("tfmod_guard");
  });

  test("keeps the guard where a clean plan cannot show the keys", async () => {
    const code = withNames(["a", "b"]).replace(/\}\n$/, "  lifecycle {\n    ignore_changes = [input]\n  }\n}\n");
    const box = applied({ "main.tf": code }, '-var=names=["x","y"]');
    expect(await verify(box)).toMatchObject({ errors: "", proofs: [{ moves: 2 }] });
    expect(box.read("moved.tf")).toContain("tfmod_guard");
  });

  test("gives the tool's own error for a root that is not initialised", async () => {
    const box = sandbox(tool, { ...HIDDEN, "main.tf": withNames(["a", "b"]) });
    const before = box.snapshot();
    expect((await verify(box)).errors).toMatch(/initialization required/i);
    expect(box.snapshot()).toEqual(before);
  });

  describe.each([
    ["a local state", {}],
    ["a backend's state", HIDDEN],
  ])("with two var files and %s", (_, backend) => {
    const environments = (prod, deployed = "dev") =>
      applied(
        { ...backend, "main.tf": byVariable(), "dev.tfvars": 'names = ["a", "b"]', "prod.tfvars": `names = ${prod}` },
        `-var-file=${deployed}.tfvars`,
      );

    test("proves the one that the state is of, and gives moves to both", async () => {
      const box = environments('["a", "b", "c"]');
      const outcome = await verify(box);
      expect(outcome).toMatchObject({ errors: "", proofs: [{ deployment: "dev.tfvars", moves: 2 }] });
      expect(outcome.log).toContain("Not verified: prod.tfvars");
      expect(outcome.unverified).toEqual([expect.stringMatching(/^prod.tfvars/)]);
      expect(box.read("moved.tf")).toContain('["c"]');
    });

    test.each(["dev", "prod"])("does not convert when %s is deployed and the other conflicts", async (deployed) => {
      const outcome = await verify(environments('["b", "a"]', deployed));
      expect(outcome).toMatchObject({ errors: "", changes: [], findings: [{ status: "manual" }] });
    });
  });

  test("asks which var file a state is of when no plan is empty", async () => {
    const files = {
      ...HIDDEN,
      "main.tf": byVariable(),
      "dev.tfvars": 'names = ["a"]',
      "prod.tfvars": 'names = ["a", "b"]',
    };
    const box = applied(files, "-var-file=dev.tfvars");
    box.write({ "new.tf": 'resource "terraform_data" "new" {}' });
    expect((await verify(box)).errors).toContain("--var-file");
    expect(await verify(box, { flags: [{ file: "dev.tfvars" }] })).toMatchObject({
      errors: "",
      proofs: [{ moves: 1 }],
    });
  });

  test("keeps in force the workspaces that it did not plan, and creates none", async () => {
    const named = `locals {\n  names = terraform.workspace == "prod" ? ["b", "a"] : ["a", "b"]\n}\n${users("local.names")}`;
    const unnamed = `locals {\n  names = ["\${terraform.workspace}-a", "b"]\n}\n${users("local.names")}`;
    const box = applied({ ...HIDDEN, "main.tf": named });
    expect(await verify(box)).toMatchObject({ errors: "", changes: [] });
    expect((await verify(box, { workspaces: ["prod"] })).errors).toContain("no workspace prod");

    const other = applied({ ...HIDDEN, "main.tf": unnamed });
    other.tf("workspace", "new", "blue");
    other.apply();
    const outcome = await verify(other);
    expect(outcome).toMatchObject({ errors: "", changes: [] });
    expect(outcome.log).toMatch(/Planning workspace blue[^]*Not verified: workspace default/);
  });

  /** A stand-in that records its arguments, and stalls once a plan of the fixed code has been saved. */
  const spy = (stall) => {
    const [dir, temporary] = [scratch(), scratch()];
    const script = `#!/bin/sh
echo "$@" >> "${dir}/arguments"
if ${stall} && [ "$1" = show ] && [ -f moved.tf ]; then touch "${dir}/stalled"; exec sleep 60; fi
exec ${tool} "$@"`;
    fs.writeFileSync(`${dir}/spy`, script, { mode: 0o755 });
    const start = (box, ...args) =>
      spawn(process.execPath, [BIN, "fix", "--verify", `--terraform=${dir}/spy`, ...args], {
        cwd: box.dir,
        env: { ...process.env, TMPDIR: temporary },
        stdio: "ignore",
      });
    return { dir, start, leftovers: () => fs.readdirSync(temporary).filter((name) => name.startsWith("tfmod")) };
  };

  test("passes any --var exactly, and not as an argument", async () => {
    const secret = "hunter2 'a' \"b\" $HOME `c` \\n\n#é";
    const files = {
      "main.tf": `${withNames(["a"])}variable "s" {}\nresource "terraform_data" "s" { input = var.s }\n`,
    };
    const box = applied(files, `-var=s=${secret}`);
    const { dir, start, leftovers } = spy(false);
    expect(await once(start(box, `--var=s=${secret}`), "exit")).toEqual([0, null]);
    expect(fs.readFileSync(`${dir}/arguments`, "utf8")).not.toContain("hunter2");
    expect(leftovers()).toEqual([]);
    box.write(files);
    fs.rmSync(`${box.dir}/moved.tf`);
    expect(await verify(box, { flags: [{ name: "s", text: secret }] })).toMatchObject({ proofs: [{ pending: 0 }] });
  });

  test.each(["SIGINT", "SIGTERM"])("leaves the tree as it was and no plan on %s", async (signal) => {
    const box = applied({ "main.tf": withNames(["a", "b"]) });
    const before = box.snapshot();
    const { dir, start, leftovers } = spy(true);
    const child = start(box);
    await vi.waitUntil(() => fs.existsSync(`${dir}/stalled`), 60_000);
    expect(leftovers()).toHaveLength(1);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(box.snapshot()).toEqual(before);
    expect(leftovers()).toEqual([]);
  });
});

import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { runCommand } from "../../../testdata/harness/command.ts";
import { moduleIn } from "../../../testdata/harness/model.ts";
import { readTree, repositoryOf, writeTree } from "../../../testdata/harness/tree.ts";
import { toText } from "../../evaluate/convert.ts";
import { isMapping, isSequence } from "../../evaluate/value.ts";
import { loadParser } from "../../hcl/parser.ts";
import { deploymentsIn } from "../deployments/deployments.ts";
import { rootInstance } from "../instances/instance.ts";
import { EVERY_KIND_OF_INPUT, EXPECTED_INPUTS, IN_JSON, unit, USERS } from "./testing/samples.ts";
import { inputDefinitions } from "./unit-code.ts";
import { unitsOf } from "./units.ts";

beforeAll(() => loadParser());

const APP = { "modules/app/main.tf": USERS };
const PROD = "live/prod/terragrunt.hcl";
const names = (...items) => `inputs = { names = ${JSON.stringify(items)} }`;
const TWO_UNITS = { ...APP, "live/dev/terragrunt.hcl": unit(names("a", "b")), [PROD]: unit(names("b", "c")) };

function plain(value) {
  if (isSequence(value)) return value.items.map(plain);
  if (isMapping(value)) return Object.fromEntries([...value.entries].map(([key, part]) => [key, plain(part)]));
  return toText(value) ?? value.kind;
}

async function fix(tree, args: string[] = [], env = {}) {
  const cwd = typeof tree === "string" ? tree : repositoryOf(tree);
  const { stdout, stderr } = await runCommand(["fix", "--format", "json", ...args], cwd, env);
  const { findings, errors } = JSON.parse(stdout);
  expect([errors, stderr]).toEqual([[], ""]);
  return { outcomes: findings.map((one) => one.reason ?? one.status), after: readTree(cwd), stdout };
}

const keysIn = (text = "") => [...text.matchAll(/to += .*\["(.*)"\]/g)].map(([, key]) => key);

describe("a unit runs the module", () => {
  test.each([
    "../../modules/app",
    "../..//modules/app",
    "../../modules/app//",
    "../../modules/app//.",
    "${get_repo_root()}/modules//app",
    "${get_terragrunt_dir()}/../../modules/app",
    "${get_path_to_repo_root()}//modules/app",
  ])("with the source %s", (source) => {
    const module = moduleIn({ ...APP, [PROD]: unit("", source) }, "modules/app");
    expect(unitsOf(module).map(({ name }) => name)).toEqual(["live/prod"]);
  });

  test("that a terragrunt.hcl above it names, and that file is no unit", () => {
    const tree = {
      ...APP,
      "live/terragrunt.hcl": unit("", "${get_parent_terragrunt_dir()}/../modules/app"),
      [PROD]: "include {\n  path = find_in_parent_folders()\n}\n",
    };
    expect(unitsOf(moduleIn(tree, "modules/app")).map(({ name }) => name)).toEqual(["live/prod"]);
  });
});

test("inputs come from includes, locals, files and extra arguments, as Terragrunt merges them", () => {
  const module = moduleIn(EVERY_KIND_OF_INPUT, "modules/app");
  const [deployment] = deploymentsIn(module.project).of(module);
  const root = rootInstance(module.project, deployment);
  const values = Object.keys(EXPECTED_INPUTS).map((name) => [name, plain(root.valueAt(`var.${name}`))]);
  expect(Object.fromEntries(values)).toEqual(EXPECTED_INPUTS);
});

test("the entries that set an input are found, unless a whole map may set it too", () => {
  const definitions = (inputs) => {
    const [one] = unitsOf(moduleIn({ ...APP, [PROD]: unit(inputs) }, "modules/app"));
    const { definitions, isComplete } = inputDefinitions(one, "names");
    return [definitions.map(({ file, key }) => file.slice(key)), isComplete];
  };
  expect(definitions('inputs = merge({ a = 1 }, { "names" = [] })')).toEqual([['"names"'], true]);
  expect(definitions("locals {\n  names = []\n}\ninputs = merge(tomap({ names = 1 }), {})")).toEqual([[], false]);
});

describe("fix", () => {
  test("gives each unit its own moves and guard, and the module none", async () => {
    const { outcomes, after } = await fix(TWO_UNITS);
    expect(outcomes).toEqual(["fixed"]);
    expect(keysIn(after["live/dev/moved-unit.tf"])).toEqual(["a", "b"]);
    expect(keysIn(after["live/prod/moved-unit.tf"])).toEqual(["b", "c"]);
    expect(after["live/prod/moved-unit.tf"]).toContain('== ["b", "c"]');
    expect(after["modules/app/moved.tf"]).toBeUndefined();
  });

  test("reads units in JSON, and their includes with a label or without", async () => {
    const { outcomes, after } = await fix(IN_JSON);
    expect(outcomes).toEqual(["fixed"]);
    expect(keysIn(after["live/dev/moved-unit.tf"])).toEqual(["shared", "dev"]);
    expect(keysIn(after["live/prod/moved-unit.tf"])).toEqual(["shared"]);
    expect(keysIn(after["live/qa/moved-unit.tf"])).toEqual(["flag"]);
  });

  test("moves a unit's instances inside the modules that its root calls", async () => {
    const call = 'module "users" {\n  source = "./users"\n  names  = var.names\n}\n';
    const root = `variable "names" {\n  type = list(string)\n}\n${call}`;
    const { after } = await fix({ ...TWO_UNITS, "modules/app/main.tf": root, "modules/app/users/main.tf": USERS });
    expect(after["live/prod/moved-unit.tf"]).toContain('to   = module.users.terraform_data.user["c"]');
  });

  test("keeps the moves of a module that is also called out of that module", async () => {
    const call = 'module "app" {\n  source = "../modules/app"\n  names  = ["z"]\n}\n';
    const { after } = await fix({ ...TWO_UNITS, "plain/main.tf": call });
    const files = Object.keys(after).filter((name) => name.includes("moved"));
    expect(files.sort()).toEqual(["live/dev/moved-unit.tf", "live/prod/moved-unit.tf", "plain/moved.tf"]);
  });

  test("writes the moves of a unit with no source beside its code", async () => {
    const { after } = await fix({ "app/main.tf": USERS, "app/terragrunt.hcl": names("a") });
    expect(keysIn(after["app/moved.tf"])).toEqual(["a"]);
  });

  test("names no moves file after one that it would hide, or that would hide it", async () => {
    const constant = USERS.replaceAll("var.names", '["x", "y"]')
      .replace(/^variable[^}]*\}/, "")
      .replace("user", "b");
    const others = { "modules/app/moved-unit.tf": constant, "live/dev/moved.tf": "" };
    const { after } = await fix({ ...TWO_UNITS, ...others });
    expect(keysIn(after["live/dev/moved-unit-2.tf"])).toEqual(["a", "b"]);
    expect(keysIn(after["modules/app/moved-2.tf"])).toEqual(["x", "y"]);
  });

  test("gives a var file to no unit but one that is named alone", async () => {
    const tree = { ...TWO_UNITS, "given.tfvars": 'names = ["x"]\n' };
    const { after } = await fix(tree, ["live/dev", "--var-file", "given.tfvars"]);
    expect([keysIn(after["live/dev/moved-unit.tf"]), keysIn(after["live/prod/moved-unit.tf"])]).toEqual([
      ["x"],
      ["b", "c"],
    ]);
  });

  test("writes no guard for a unit that .tfmod.hcl lists", async () => {
    const { after } = await fix({ ...TWO_UNITS, ".tfmod.hcl": 'deployment "live/dev" {}\n' });
    const isGuarded = (env) => after[`live/${env}/moved-unit.tf`].includes("tfmod_guard");
    expect([isGuarded("dev"), isGuarded("prod")]).toEqual([false, true]);
  });

  test("reads a variable that a generate block declares", async () => {
    const [variable, resource] = USERS.split("\n\n");
    const { after } = await fix({ "modules/app/main.tf": resource, [PROD]: unit(generated(variable)) });
    expect(after["live/prod/moved-unit.tf"]).toContain('[for name in var.names : name] == ["a"]');
  });

  test("lets an environment variable pick among committed lists", async () => {
    const inputs = 'inputs = { names = { dev = ["ann"], prod = ["bob"] }[get_env("STAGE")] }';
    const { after } = await fix({ ...APP, [PROD]: unit(inputs) }, [], { STAGE: "prod" });
    expect(keysIn(after["live/prod/moved-unit.tf"])).toEqual(["bob"]);
  });

  test("pins each unit's positions in its own inputs", async () => {
    const numbered = USERS.replace("var.names[count.index]", "[var.names[count.index], 8000 + count.index]");
    const inheriting = {
      "live/qa.hcl": names("q"),
      "live/qa/terragrunt.hcl": unit('include {\n  path = "../qa.hcl"\n}'),
    };
    const dev = unit('inputs = merge({ other = 1 }, {\n  names = ["a", "b"] # users\n})');
    const { after } = await fix({
      ...TWO_UNITS,
      "modules/app/main.tf": numbered,
      "live/dev/terragrunt.hcl": dev,
      ...inheriting,
    });
    expect(after["live/dev/terragrunt.hcl"]).toMatch(/ # users\n {2}pinned_names = \["a", "b"\]\n\}\)/);
    expect(after["live/qa/terragrunt.hcl"]).toMatch(/\}\n\ninputs = \{\n {2}pinned_names = \["q"\]\n\}\n$/);
    expect(after[PROD]).toContain(', pinned_names = ["b", "c"] }');
    expect(after["modules/app/main.tf"]).not.toContain('"b"');
  });

  const DEPENDENT = `dependency "other" {
  config_path  = "../other"
  mock_outputs = { names = ["mock"] }
}
inputs = { names = dependency.other.outputs.names }`;

  test("takes a dependency's outputs from its state", async () => {
    const state = { version: 4, resources: [], outputs: { names: { value: ["real"] } } };
    const other = { "live/other/terragrunt.hcl": "", "live/other/main.tf": "", "state.json": JSON.stringify(state) };
    const { after } = await fix({ ...APP, ...other, [PROD]: unit(DEPENDENT) }, ["--state", "live/other=state.json"]);
    expect(keysIn(after["live/prod/moved-unit.tf"])).toEqual(["real"]);
  });

  const generated = (contents) =>
    `${names("a")}\ngenerate "a" {\n  path = "a.tf"\n  contents = ${JSON.stringify(contents)}\n}`;
  const READER = "locals { a = terraform_data.user[0] }";
  const moved = "moved {\n  from = terraform_data.user[0]\n  to   = terraform_data.user[1]\n}\n";
  const withArguments = (text) => `terraform {\n  source = "../../modules/app"\n  ${text}\n}\n${names("a")}`;

  test.each([
    ["run_cmd", "unseen-inputs", { [PROD]: unit('inputs = { names = [run_cmd("touch", "ran")] }') }],
    ["an unset get_env", "unseen-inputs", { [PROD]: unit('inputs = { names = [get_env("UNSET_NAME", "a")] }') }],
    ["mock outputs", "unseen-inputs", { [PROD]: unit(DEPENDENT) }],
    ["an include that is missing", "unseen-inputs", { [PROD]: unit('include {\n  path = "a.hcl"\n}') }],
    [
      "a cycle of locals",
      "unseen-inputs",
      { [PROD]: unit("locals {\n  a = local.a\n}\ninputs = { names = local.a }") },
    ],
    [
      "a file that reads itself",
      "unseen-inputs",
      { [PROD]: unit('inputs = read_terragrunt_config("terragrunt.hcl").inputs') },
    ],
    [
      "var files that a command chooses",
      "unseen-inputs",
      { [PROD]: withArguments('extra_arguments "a" {\n commands = ["plan"]\n required_var_files = [run_cmd("a")]\n}') },
    ],
    ["a source from the environment", "unseen-callers", { [PROD]: unit(names("a"), '${get_env("MODULES")}//app') }],
    [
      "a unit in JSON that does not parse",
      "unseen-callers",
      { "live/a/terragrunt.hcl.json": '{"terraform":{"source":"../../modules/app"},}' },
    ],
    ["a unit that does not parse", "unseen-callers", { [PROD]: unit("inputs = {") }],
    [
      "a stack",
      "unseen-callers",
      { "terragrunt.stack.hcl": 'unit "a" {\n  source = "./live/prod"\n  path = "a"\n}\n' },
    ],
    ["var files that no unit reads", "deployments-disagree", { "modules/app/qa.tfvars": 'names = ["z"]\n' }],
    [
      "a unit that pins a version",
      "unseen-inputs",
      { [PROD]: unit(names("a"), "git::https://a.test/r.git//modules/app?ref=v1") },
    ],
    ["generated code that reads the block", "unrewritable-file", { [PROD]: unit(generated(READER)) }],
    [
      "the same in a generate attribute",
      "unrewritable-file",
      { [PROD]: unit(`${names("a")}\ngenerate = { a = { path = "a.tf", contents = "${READER}" } }`) },
    ],
    [
      "the same in another file's generate block",
      "unrewritable-file",
      {
        "live/common.hcl": generated(READER),
        [PROD]: unit(`${names("a")}\ngenerate = read_terragrunt_config("../common.hcl").generate`),
      },
    ],
    [
      "the same in a template with an unknown value",
      "unrewritable-file",
      {
        "live/prod/a.tftpl": `# \${note}\n${READER}`,
        [PROD]: unit(generated("").replace('""', 'templatefile("a.tftpl", { note = get_env("UNSET_NAME") })')),
      },
    ],
    ["a unit's override", "unrewritable-file", { "live/prod/override.tf": 'resource "terraform_data" "user" {}\n' }],
    [
      "moves that would not be copied",
      "unrewritable-file",
      { [PROD]: withArguments('exclude_from_copy = ["**/moved*"]') },
    ],
    ["a unit's earlier move", "conflicting-move", { "live/prod/old.tf": moved }],
  ])("refuses with %s", async (_, reason, others) => {
    const tree = { ...TWO_UNITS, ...others };
    expect(await fix(tree)).toMatchObject({ outcomes: [reason], after: tree });
  });

  test.each([
    ["the environment", '[get_env("HOOK_URL")]'],
    ["a file that git ignores", 'yamldecode(file("private.yaml"))'],
  ])("neither writes nor prints an input from %s", async (_, list) => {
    const tree = { ...APP, [PROD]: unit(`inputs = { names = ${list} }`), ".gitignore": "private.yaml\n" };
    const { after, stdout } = await fix({ ...tree, "live/prod/private.yaml": "- hunter2\n" }, [], {
      HOOK_URL: "hunter2",
    });
    expect(after["modules/app/main.tf"]).toBe(USERS);
    expect(stdout).not.toContain("hunter2");
  });
});

test("rename follows a variable and an output into a unit in JSON", async () => {
  const json = (input, output) =>
    JSON.stringify({
      terraform: { source: "../../modules//app" },
      dependency: { dev: { config_path: "../dev" } },
      inputs: { [input]: `\${dependency.dev.outputs.${output}}` },
    });
  const cwd = repositoryOf({
    "modules/app/main.tf": `${USERS}\noutput "all" {\n  value = var.names\n}\n`,
    "live/dev/terragrunt.hcl": unit(names("a")),
    [`${PROD}.json`]: json("names", "all"),
  });
  await runCommand(["rename", "var.names", "var.users", "--dir", "modules/app"], cwd);
  await runCommand(["rename", "output.all", "output.everyone", "--dir", "modules/app"], cwd);
  expect(readTree(cwd)[`${PROD}.json`]).toBe(json("users", "everyone"));
});

test.each(["live/common/names.yaml", PROD, "live/prod"])(
  "check %s reports a shift in a unit's inputs",
  async (named) => {
    const inputs = 'inputs = { names = yamldecode(file("../common/names.yaml")) }';
    const cwd = repositoryOf({ ...APP, [PROD]: unit(inputs), "live/common/names.yaml": "[a, b, c]\n" });
    writeTree(cwd, { "live/common/names.yaml": "[a, c]\n" });
    const { status, stdout } = await runCommand(["check", path.normalize(named)], cwd);
    expect([status, stdout]).toEqual([2, expect.stringMatching(/list-shifted[^]*live\/prod/)]);
  },
);

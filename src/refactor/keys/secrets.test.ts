import { describe, expect, test } from "vitest";
import {
  counted,
  fixIn,
  keyedBy,
  outcomeIn,
  refused,
  variable,
} from "../../../codemods/count-to-for-each/testing/outcome.ts";
import { repositoryOf } from "../../../testdata/harness/tree.ts";

const USERS =
  variable("names", "type = list(string)") + counted("length(var.names)", "{ name = var.names[count.index] }");
const VALUE = '["hunter2-one", "hunter2-two"]';
const KEYED = keyedBy("hunter2-one", "hunter2-two");
const instances = JSON.parse(VALUE).map((name, index_key) => ({ index_key, attributes: { input: { name } } }));
const STATE = JSON.stringify({
  version: 4,
  resources: [{ mode: "managed", type: "terraform_data", name: "r", instances }],
});

async function expectKeptPrivate(tree, options, reason = "private-value") {
  const { findings, changes } = await fixIn(repositoryOf({ "main.tf": USERS, ...tree }), options);
  expect(findings.map((finding) => finding.reason)).toEqual([reason]);
  expect(JSON.stringify([findings, changes])).not.toContain("hunter2");
}

describe("a value that is not committed", () => {
  const ignored = (name, text) => ({ ".gitignore": name, [name]: text });

  test.each([
    ["an ignored var file", ignored("terraform.tfvars", `names = ${VALUE}`), {}],
    ["an ignored override file", ignored("override.tf", variable("names", `default = ${VALUE}`)), {}],
    ["an ignored state", ignored("terraform.tfstate", STATE), {}],
    [
      "an ignored var file, beside a state",
      { ...ignored("terraform.tfvars", `names = ${VALUE}`), "terraform.tfstate": STATE },
      {},
    ],
    ["TF_VAR_names", {}, { TF_VAR_names: VALUE }],
    [
      "TF_CLI_ARGS_plan",
      { "terraform.tfvars": 'names = ["a"]' },
      { TF_CLI_ARGS_plan: `-lock=false -var 'names=${VALUE}'` },
    ],
    [
      "an ignored data file",
      {
        ...ignored("names.json", VALUE),
        "main.tf": `locals {\n  names = jsondecode(file("names.json"))\n}\n${counted("length(local.names)", "{ name = local.names[count.index] }")}`,
      },
      {},
    ],
  ])("is neither written nor printed from %s", (_, tree, env) => expectKeptPrivate(tree, { env }));

  test("is used once a flag names its file", async () => {
    const cwd = repositoryOf({ "main.tf": USERS, ...ignored("terraform.tfvars", `names = ${VALUE}`) });
    expect(await outcomeIn(cwd, { flags: [{ file: "terraform.tfvars" }] })).toEqual(KEYED);
  });

  test("does not hold back a list that it only stands beside", async () => {
    const cwd = repositoryOf({ "main.tf": USERS + variable("token"), "terraform.tfvars": `names = ${VALUE}` });
    expect(await outcomeIn(cwd, { env: { TF_VAR_token: "x" } })).toEqual(KEYED);
  });
});

describe("a list that flows into something sensitive", () => {
  const set = { "terraform.tfvars": `names = ${VALUE}` };
  const output = (value) => `output "o" {\n  value     = ${value}\n  sensitive = true\n}\n`;

  test.each([
    ["an output", { "more.tf": output('join(",", var.names)') }],
    ["sensitive()", { "more.tf": "locals {\n  hidden = sensitive(var.names)\n}\n" }],
    [
      "a module's input",
      {
        "more.tf": 'module "m" {\n  source = "./m"\n  tokens = var.names\n}\n',
        "m/main.tf": variable("tokens", "sensitive = true"),
      },
    ],
  ])("gives no keys if that is %s", (_, tree) => expectKeptPrivate({ ...set, ...tree }, {}, "sensitive-value"));

  test("still gives keys where it only names the secrets", async () => {
    const more = output('{ for name in var.names : name => "x" }');
    expect(await outcomeIn(repositoryOf({ "main.tf": USERS + more, ...set }))).toEqual(KEYED);
  });
});

const PASSWORDS = `${variable("size")}resource "random_password" "t" {\n  count = var.size\n}\n`;

test.each([
  ["terraform_data.t.output", 'resource "terraform_data" "t" {\n  input = sensitive("x")\n}\n'],
  ["random_password.t.result", 'resource "random_password" "t" {}\n'],
  ["random_password.t[0].result", PASSWORDS],
  ["random_password.t[var.size - 1].result", PASSWORDS],
  ['join("", random_password.t[*].result)', PASSWORDS],
  ["local.first.result", `${PASSWORDS}locals {\n  first = random_password.t[0]\n}\n`],
])("%s does not reach for_each through a condition", async (attribute, resource) => {
  const block = counted(`${attribute} != "" ? 2 : 0`, '{ name = ["a", "b"][count.index] }');
  expect(await outcomeIn(repositoryOf({ "main.tf": resource + block }))).toEqual(refused("sensitive-value"));
});

test.each(["random_password.t", "random_password.t[*].id"])("the length of %s is no secret", async (list) => {
  const secret = 'output "first" {\n  value = random_password.t[0].result\n  sensitive = true\n}\n';
  const block = counted(`length(${list}) > 0 ? 2 : 0`, '{ name = ["a", "b"][count.index] }');
  expect(await outcomeIn(repositoryOf({ "main.tf": PASSWORDS + secret + block }))).toEqual(keyedBy("a", "b"));
});

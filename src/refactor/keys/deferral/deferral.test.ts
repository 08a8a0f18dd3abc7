import { describe, expect, test } from "vitest";
import {
  counted,
  fixIn,
  outcomeIn,
  refused,
  variable,
} from "../../../../codemods/count-to-for-each/testing/outcome.ts";
import { repositoryOf } from "../../../../testdata/harness/tree.ts";

const NAMES = variable("names", "type = list(string)");
const USERS = NAMES + counted("length(var.names)", "{ name = var.names[count.index] }");
const PROVIDER = 'provider "aws" {\n  region = "eu-west-1"\n}\n';
const RECORDS = `resource "aws_acm_certificate" "a" {}
locals {
  by_domain = { for option in aws_acm_certificate.a.domain_validation_options : option.domain_name => { name = option.resource_record_name } }
  records   = [for domain, record in local.by_domain : record if domain != "example.com"]
}
`;
const call = (source, names) => `module "m" {\n  source = "${source}"\n  names  = ${names}\n}\n`;

async function deferred(tree, options = {}) {
  const cwd = repositoryOf(tree);
  const { findings, changes } = await fixIn(cwd, { deferMoves: true, ...options });
  const files = Object.fromEntries(changes.map(({ path, after }) => [path.slice(cwd.length + 1), after]));
  return {
    files,
    reasons: findings.flatMap(({ reason }) => reason ?? []),
    notes: findings.flatMap(({ notes }) => notes).join("\n"),
  };
}

describe("--defer-moves", () => {
  test.each([
    ["is unknown", { "provider.tf": PROVIDER }],
    ["differs between var files", { "a.tfvars": 'names = ["a", "b"]', "b.tfvars": 'names = ["b", "a"]' }],
  ])("gives a root a closed guard and no moves where the list %s", async (_, tree) => {
    const { files, notes } = await deferred({ "main.tf": USERS, ...tree });
    expect(files["main.tf"]).toContain("for_each");
    expect(files["moved.tf"]).toContain("tfmod_guard");
    expect(files["moved.tf"]).not.toContain("moved {");
    expect(notes).toContain("run tfmod moves in each deployment");
  });

  test("still writes the moves of a caller whose list is known", async () => {
    const { files } = await deferred({
      "m/main.tf": USERS,
      "dev/main.tf": PROVIDER + call("../m", '["a", "b"]'),
      "prod/main.tf": PROVIDER + NAMES + call("../m", "var.names"),
    });
    expect(files["dev/moved.tf"]).toContain('module.m.terraform_data.r["b"]');
    expect(files["dev/moved.tf"]).not.toContain("tfmod_guard");
    expect(files["prod/moved.tf"]).toContain("tfmod_guard");
  });

  test.each([
    ["with an example", { "main.tf": USERS, "examples/a/main.tf": PROVIDER + call("../..", '["a", "b"]') }],
    ["that shows no sign of being a root", { "main.tf": USERS.replace("type = list(string)", 'default = ["a", "b"]') }],
  ])("changes only the code of a module %s, and gives the upgrade note", async (_, tree) => {
    const { files, notes } = await deferred(tree);
    expect(Object.keys(files)).toEqual(["main.tf"]);
    expect(notes).toContain("major version");
  });

  test.each([
    [
      "IDs that callers pass",
      "unseen-inputs",
      variable("subnet_ids") + counted("length(var.subnet_ids)", "{ subnet_id = var.subnet_ids[count.index] }"),
    ],
    [
      "a list that also holds a resource's values",
      "computed-keys",
      `${NAMES}resource "terraform_data" "x" {}\nlocals {\n  all = concat(var.names, [terraform_data.x.output])\n}\n${counted("length(local.all)", "{ name = local.all[count.index] }")}`,
    ],
    [
      "a list in which the code repeats items",
      "unseen-inputs",
      `${NAMES + variable("n")}locals {\n  all = flatten([for name in var.names : [for other in var.n : name]])\n}\n${counted("length(local.all)", "{ name = local.all[count.index] }")}`,
    ],
    [
      "a resource's values that the code repeats",
      "computed-keys",
      `${NAMES}resource "terraform_data" "x" {}\nlocals {\n  given = concat(var.names, [terraform_data.x.output])\n  all = flatten([for name in local.given : [for i in range(2) : name]])\n}\n${counted("length(local.all)", "{ name = local.all[count.index] }")}`,
    ],
    [
      "a map that a resource makes, where the count is a number",
      "computed-keys",
      `${RECORDS}${variable("records_count")}${counted("length(var.records_count)", "{ name = local.records[count.index].name }")}`,
    ],
    [
      "descriptions out of sight, in place of the security groups of rules",
      "unseen-inputs",
      variable(
        "rules",
        "type = list(object({ port = number, protocol = string, security_group_id = string, description = string }))",
      ) +
        counted(
          "length(var.rules)",
          "{ port = var.rules[count.index].port, protocol = var.rules[count.index].protocol, source_security_group_id = var.rules[count.index].security_group_id }",
        ),
    ],
  ])("does not key by %s, nor offer to", async (_, reason, code) => {
    expect(await deferred({ "main.tf": code })).toMatchObject({ files: {}, reasons: [reason] });
    const { findings } = await fixIn(repositoryOf({ "main.tf": code }));
    expect(findings[0].nextStep).not.toContain("--defer-moves");
  });

  test("keys a list by the map that it is made from, whose keys a plan knows wherever it knew the length", async () => {
    const code = PROVIDER + RECORDS + counted("length(local.records)", "{ name = local.records[count.index].name }");
    const { files } = await deferred({ "main.tf": code });
    expect(files["main.tf"]).toContain(
      '{ for domain, record in local.by_domain : domain => record if domain != "example.com" }',
    );
    expect(files["moved.tf"]).toContain("tfmod_guard");
    const byPosition = code.replace("option in", "index, option in").replace("option.domain_name", "index");
    expect((await deferred({ "main.tf": byPosition })).reasons).toEqual(["computed-keys"]);
  });

  test("does not convert where the keys repeat in an example", async () => {
    const tree = { "main.tf": USERS, "examples/a/main.tf": call("../..", '["a", "a"]') };
    expect((await deferred(tree)).reasons).toEqual(["duplicate-keys"]);
  });
});

describe("a refusal", () => {
  test("names the list, not the condition that switches it on", async () => {
    const list = "locals {\n  all = var.enabled ? var.names : []\n}\n";
    const code = variable("enabled") + NAMES + list + counted("length(local.all)", "{ name = local.all[count.index] }");
    const [finding] = (await fixIn(repositoryOf({ "main.tf": code }))).findings;
    expect(finding.message).toContain("depend on var.names");
    expect(finding.nextStep).toContain("--defer-moves");
  });

  test("is not made for numbered replicas, whatever their number", async () => {
    const inputs = variable("servers", "type = number") + variable("private_ips", "type = list(string)");
    const outcome = (name) =>
      outcomeIn(
        repositoryOf({
          "main.tf": inputs + counted("var.servers", `{ ${name}private_ip = var.private_ips[count.index] }`),
        }),
      );
    expect((await outcome('name = "web-${count.index}", ')).reasons).toEqual([]);
    expect(await outcome("")).toEqual(refused("unseen-inputs"));
  });
});

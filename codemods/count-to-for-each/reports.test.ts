import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../testdata/harness/command.ts";
import { repositoryOf } from "../../testdata/harness/tree.ts";
import { counted, fixIn, keyedBy, outcomeIn, refused, variable } from "./testing/outcome.ts";

const PROVIDER = 'provider "aws" {\n  region = "eu-west-1"\n}\n';
const USERS = counted("length(var.names)", "{ name = var.names[count.index] }");
const UNSET = variable("names", "type = list(string)") + USERS;
const KNOWN = variable("names", 'default = ["a", "b"]') + USERS;
const ZONES = `data "aws_availability_zones" "all" {}\n${counted(
  "length(data.aws_availability_zones.all.names)",
  "{ availability_zone = data.aws_availability_zones.all.names[count.index], cidr_block = cidrsubnet(var.cidr, 8, count.index) }",
)}`;
const caller = (argument = "names = var.names") =>
  `${PROVIDER + variable("names")}module "m" {\n  source = "../modules/m"\n  ${argument}\n}\n`;

describe("the command to paste", () => {
  const remote = `module "vpc" {\n  source = "a/b/c"\n}\n${counted("length(module.vpc.names)", "{ name = module.vpc.names[count.index] }")}`;
  test.each([
    [
      "reads the state where nothing sets a variable, since a plan would fail",
      { "modules/m/main.tf": UNSET, "prod/main.tf": caller() },
      "terraform -chdir=prod state pull | tfmod fix modules/m --state -",
    ],
    [
      "asks for values where one state would not do",
      { "modules/m/main.tf": UNSET, "prod/main.tf": caller(), "dev/main.tf": caller() },
      "tfmod fix modules/m --var-file FILE",
    ],
    [
      "does not plan a published module",
      { "modules/m/main.tf": variable("cidr") + ZONES },
      "tfmod fix modules/m --defer-moves",
    ],
    [
      "does not run terraform in a module that Terragrunt runs",
      { "m/main.tf": remote, "prod/terragrunt.hcl": 'terraform {\n  source = "../m"\n}\n' },
      undefined,
    ],
  ])("%s", async (_, tree, command) => {
    const { stdout } = await runCommand(["check"], repositoryOf(tree));
    expect(stdout).toContain("1 manual.");
    expect(/^ {4}(t.*)/m.exec(stdout)?.[1]).toBe(command);
  });
});

test("a data source that cannot be keyed is reported only through a resource that follows it", async () => {
  const lookup = `${PROVIDER}data "aws_subnets" "all" {}\ndata "aws_subnet" "one" {\n  count = length(data.aws_subnets.all.ids)\n  id    = data.aws_subnets.all.ids[count.index]\n}\n`;
  const addresses = async (code) =>
    (await fixIn(repositoryOf({ "main.tf": code }))).findings.map(({ address }) => address);
  expect(await addresses(lookup)).toEqual([]);
  const follower = counted("length(data.aws_subnet.one)", "data.aws_subnet.one[count.index].cidr_block");
  expect(await addresses(lookup + follower)).toEqual(["terraform_data.r"]);
});

test.each([
  ['locals {\n  tags = merge({}, map("Name", "a"))\n}\n', refused("old-terraform")],
  ['output "a" {\n  value = "${list("a")}"\n}\n', refused("old-terraform")],
  [variable("size", 'type = "string"'), refused("old-terraform")],
  [variable("sizes", "type = map(list(map(string)))", 'default = { type = "a" }'), keyedBy("a", "b")],
  ['locals {\n  # map("a", "b")\n  text = "list(a)"\n  tags = try(map("a", "b"), tomap({}))\n}\n', keyedBy("a", "b")],
])("code that only Terraform 0.14 can run gets no moved blocks: %j", async (code, expected) => {
  expect(await outcomeIn(repositoryOf({ "main.tf": KNOWN, "other.tf": code }))).toEqual(expected);
});

test("the input that pins a data source's items goes with the module's variables", async () => {
  const tree = { "main.tf": PROVIDER + ZONES, "variables.tf": variable("cidr", 'default = "10.0.0.0/16"') };
  const { changes } = await fixIn(repositoryOf(tree), { deferMoves: true });
  const holders = changes.filter(({ after }) => after.includes('variable "pinned_zones"'));
  expect(holders.map(({ path }) => path.split("/").at(-1))).toEqual(["variables.tf"]);
});

test("a file with a Latin-1 byte is to be saved as UTF-8", async () => {
  const cwd = repositoryOf({ "main.tf": KNOWN });
  writeFileSync(`${cwd}/main.tf`, `# caf\u00e9\n${KNOWN}`, "latin1");
  expect((await fixIn(cwd)).findings).toMatchObject([{ nextStep: "Save that file as UTF-8." }]);
});

import { expect, test } from "vitest";
import { block, fixWith } from "../testing/fix.ts";
import codemod from "./index.ts";

const group = (...lines: string[]) => block("resource aws_security_group a", ...lines);
const ID = "aws_security_group.a.id";
const instance = (...lines: string[]) => block("resource aws_instance a", `vpc_security_group_ids = [${ID}]`, ...lines);
const ingressFrom = (value: string) => `ingress { security_groups = [${value}] }`;
const rule = (owner: string) =>
  block(
    "resource aws_vpc_security_group_ingress_rule r",
    `security_group_id = ${owner}`,
    `referenced_security_group_id = ${ID}`,
  );
const publicVpc = block("module vpc", 'source = "terraform-aws-modules/vpc/aws"');

test.each([
  ["fixable", "no name", group() + instance()],
  ["fixable", "a null name", group("name = null") + instance()],
  ["fixable", "another group's inline rule", group() + block("resource aws_security_group b", ingressFrom(ID))],
  ["fixable", "another group's separate rule", group() + rule('"sg-1"')],
  ["fixable", "the public module's VPC", publicVpc + group("vpc_id = module.vpc.vpc_id") + instance()],
  [undefined, "a fixed name", group('name = "a"') + instance()],
  [undefined, "its own rule", group() + rule(ID)],
  [
    undefined,
    "a holder that is replaced",
    group() + block("resource aws_security_group_rule r", `source_security_group_id = ${ID}`),
  ],
  [undefined, "a holder that never lets go", group() + instance("lifecycle { ignore_changes = all }")],
  [undefined, "a holder that is switched off", group() + instance("count = 0")],
  [undefined, "a flag that spreads to it", group() + instance("lifecycle { create_before_destroy = true }")],
  ["explicit-false", "the flag set to false", group("lifecycle { create_before_destroy = false }") + instance()],
  [
    "flag-spreads",
    "a rule that reads a named group",
    group(ingressFrom("aws_security_group.b.id")) + block("resource aws_security_group b", 'name = "b"') + instance(),
  ],
  [
    "flag-spreads",
    "a rule that reads the public module's subnets",
    publicVpc + group("ingress { cidr_blocks = module.vpc.private_subnets_cidr_blocks }") + instance(),
  ],
])("%s for a group with %s", async (status, _, code) => {
  expect((await fixWith(codemod, code)).findings).toEqual(status ? [`aws_security_group.a ${status}`] : []);
});

test("finds a holder in another module", async () => {
  const { findings } = await fixWith(codemod, {
    "main.tf": group() + block("module app", 'source = "./app"', `groups = [${ID}]`),
    "app/main.tf": block("variable groups") + block("resource aws_lb a", "security_groups = var.groups"),
  });
  expect(findings).toEqual(["aws_security_group.a fixable"]);
});

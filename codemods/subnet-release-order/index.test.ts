import { expect, test } from "vitest";
import { fixTree } from "../../src/engine/testing/samples.ts";
import { block, fixWith } from "../testing/fix.ts";
import codemod from "./index.ts";

const subnets = (...lines: string[]) => block("resource aws_subnet a", "count = 3", ...lines);
const endpoint = (ids: string, ...rest: string[]) =>
  block("resource aws_vpc_endpoint e", `subnet_ids = ${ids}`, ...rest);
const ALL = "aws_subnet.a[*].id";
const publicVpc = block("module vpc", 'source = "terraform-aws-modules/vpc/aws"', 'private_subnets = ["10.0.0.0/24"]');
const publicEndpoints = (line: string) =>
  block(
    "module endpoints",
    'source = "terraform-aws-modules/vpc/aws//modules/vpc-endpoints"',
    "subnet_ids = module.vpc.private_subnets",
    line,
  );

test.each([
  endpoint("[aws_subnet.a[0].id, aws_subnet.a[1].id]"),
  endpoint("[for at in range(3) : aws_subnet.a[at].id]"),
  endpoint(`flatten([${ALL}, []])`),
  endpoint('split(",", join(",", aws_subnet.a.*.id))'),
  endpoint(`[for at in range(3) : element(${ALL}, at)]`),
  block("locals", "ids = { for s in aws_subnet.a : s.tags.zone => s.id }") +
    endpoint('[for zone in ["a", "b"] : lookup(local.ids, zone)]'),
  block("resource aws_route_table_association r", "count = 3", "subnet_id = aws_subnet.a[count.index].id") +
    endpoint("aws_route_table_association.r[*].subnet_id"),
  block("resource terraform_data t", `input = ${ALL}`) + endpoint("terraform_data.t.output"),
  block(
    "resource aws_lb l",
    'dynamic "subnet_mapping" {',
    `for_each = toset(${ALL})`,
    "content { subnet_id = subnet_mapping.key }",
    "}",
  ),
  block("resource aws_lambda_function f", "vpc_config {", `subnet_ids = slice(${ALL}, 0, 2)`, "}"),
  block(
    "resource aws_route53_resolver_endpoint r",
    'dynamic "ip_address" {',
    "for_each = aws_subnet.a",
    "content { subnet_id = ip_address.value.id }",
    "}",
  ),
])("finds the holder %s", async (holder) => {
  expect((await fixWith(codemod, subnets() + holder)).findings).toEqual(["aws_subnet.a fixable"]);
});

test.each([
  ["one subnet", subnets() + endpoint(`[element(${ALL}, 0)]`)],
  ["another field", subnets() + block("locals", `x = { ids = ${ALL}, none = [] }`) + endpoint("local.x.none")],
  ["a holder with no instances", subnets() + endpoint(ALL, "count = 0")],
  ["ignored changes", subnets() + endpoint(ALL, "lifecycle { ignore_changes = [subnet_ids] }")],
  ["a toggle", block("variable on") + subnets().replace("3", "var.on ? 1 : 0") + endpoint(ALL)],
  [
    "one subnet, looked up many times",
    subnets() +
      block("data aws_subnet d", "count = 3", "id = aws_subnet.a[0].id") +
      endpoint("data.aws_subnet.d[*].id"),
  ],
  [
    "subnets whose ranges a flagged resource reads",
    publicVpc +
      endpoint("module.vpc.private_subnets") +
      block("resource x y", "z = module.vpc.private_subnets_cidr_blocks", "lifecycle { create_before_destroy = true }"),
  ],
  ["gateway endpoints", publicVpc + publicEndpoints('endpoints = { s3 = { service_type = "Gateway" } }')],
  ["endpoints that are not created", publicVpc + publicEndpoints("create = false")],
  ["a tier that is not used", publicVpc + endpoint("module.vpc.intra_subnets")],
  [
    "subnets under the EKS module",
    publicVpc +
      endpoint("module.vpc.private_subnets") +
      block("module eks", 'source = "terraform-aws-modules/eks/aws"', "subnet_ids = module.vpc.private_subnets"),
  ],
])("says nothing of %s", async (_, code) => {
  expect((await fixWith(codemod, code)).findings).toEqual([]);
});

test("does not trust a flag to spread through a module that it cannot read", async () => {
  const opaque = block("module other", 'source = "a/b/c"', `ids = ${ALL}`);
  const flagged = block("resource x y", "z = module.other.name", "lifecycle { create_before_destroy = true }");
  expect((await fixWith(codemod, subnets() + endpoint(ALL) + opaque + flagged)).findings).toEqual([
    "aws_subnet.a fixable",
  ]);
});

test("finds a single subnet in a repeated module, whichever end is named", async () => {
  const tree = {
    "main.tf":
      block("module zone", 'source = "./zone"', "count = 2") +
      block("module user", 'source = "./user"', "ids = module.zone[*].id"),
    "zone/main.tf": block("resource aws_subnet a") + block("output id", "value = aws_subnet.a.id"),
    "user/main.tf": block("variable ids") + endpoint("var.ids"),
  };
  for (const path of ["main.tf", "zone", "user"]) {
    expect((await fixWith(codemod, tree, { paths: [path] })).findings).toEqual(["aws_subnet.a fixable"]);
  }
});

test("follows an optional object into a dynamic block", async () => {
  const config = [
    'dynamic "vpc_config" {',
    "for_each = var.net[*]",
    "content { subnet_ids = vpc_config.value.ids }",
    "}",
  ];
  const { findings } = await fixWith(codemod, {
    "main.tf": subnets() + block("module f", 'source = "./f"', `net = { ids = ${ALL} }`),
    "f/main.tf": block("variable net") + block("resource aws_lambda_function f", ...config),
  });
  expect(findings).toEqual(["aws_subnet.a fixable"]);
});

test("an override file's lifecycle wins", async () => {
  const override = block("resource aws_subnet a", "lifecycle { create_before_destroy = false }");
  const { findings } = await fixWith(codemod, { "main.tf": subnets() + endpoint(ALL), "override.tf": override });
  expect(findings).toEqual(["aws_subnet.a explicit-false"]);
});

test("keeps the anchor's key constant when the call's count becomes for_each", async () => {
  const calls = publicVpc.replace("{", "{\n  count = length(local.names)\n  name = local.names[count.index]");
  const code = block("locals", 'names = ["a", "b"]') + calls + endpoint("module.vpc[0].private_subnets");
  const { changes } = await fixTree({ "main.tf": code }, [], { only: [codemod.id, "count-to-for-each"] });
  expect(changes["main.tf"]).toContain('depends_on = [module.vpc["a"].private_subnets]');
});

test("anchors a downloaded module in its caller", async () => {
  const Modules = [{ Key: "net", Source: "registry.terraform.io/a/b/c", Dir: ".terraform/modules/net" }];
  const { main } = await fixWith(codemod, {
    "main.tf": block("module net", 'source = "a/b/c"', "count = 1") + endpoint("module.net[0].ids"),
    ".terraform/modules/modules.json": JSON.stringify({ Modules }),
    ".terraform/modules/net/main.tf": subnets() + block("output ids", `value = ${ALL}`),
  });
  expect(main).toContain("depends_on = [module.net[0].ids]");
});

test.each([
  [
    "module.vpc old-terraform",
    {
      "main.tf":
        block("terraform", 'required_version = "~> 1.3.0"') + publicVpc + endpoint("module.vpc.private_subnets"),
    },
  ],
  ["aws_subnet.a published-module", { "modules/net/main.tf": subnets() + endpoint(ALL) }],
  [
    "module.net no-output",
    {
      "main.tf": subnets() + endpoint(ALL, "count = var.subnets") + block("variable subnets"),
      "examples/a/main.tf": block("module net", 'source = "../.."', "subnets = 1"),
    },
  ],
  [
    "aws_subnet.a unrewritable-file",
    { "main.tf": endpoint(ALL), "a.tf.json": JSON.stringify({ resource: { aws_subnet: { a: { count: 2 } } } }) },
  ],
])("refuses: %s", async (finding, tree) => {
  expect((await fixWith(codemod, tree)).findings).toContain(finding);
});

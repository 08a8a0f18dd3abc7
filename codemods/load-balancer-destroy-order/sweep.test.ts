import { expect, test } from "vitest";
import { block, fixWith } from "../testing/fix.ts";
import codemod from "./index.ts";

const UNSAFE = { unsafeFixes: true };
const addons = (name: string, ...lines: string[]) =>
  block(
    "module addons",
    'source = "aws-ia/eks-blueprints-addons/aws"',
    "enable_aws_load_balancer_controller = true",
    `cluster_name = ${name}`,
    ...lines,
  );
const vpc = (...lines: string[]) =>
  block("module vpc", 'source = "terraform-aws-modules/vpc/aws"', 'private_subnets = ["10.0.0.0/24"]', ...lines);
const eks = (...lines: string[]) => block("module eks", 'source = "terraform-aws-modules/eks/aws"', ...lines);
const EKS = eks('name = "shop"', "subnet_ids = module.vpc.private_subnets");
const ADDONS = addons("module.eks.cluster_name");

test("is made only with --unsafe-fixes", async () => {
  const { findings, tree } = await fixWith(codemod, vpc() + EKS + ADDONS);
  expect([findings, Object.keys(tree)]).toEqual([["module.addons unsafe-fix"], ["main.tf"]]);
});

test("is added once for two controllers of one cluster, and ends the findings", async () => {
  const code = vpc() + EKS + ADDONS + ADDONS.replace('"addons"', '"more"');
  const { main, tree } = await fixWith(codemod, code, UNSAFE);
  expect(main.match(/resource "terraform_data"/g)).toHaveLength(1);
  expect((await fixWith(codemod, tree)).findings).toEqual([]);
});

test("is switched on and off with its cluster", async () => {
  const count = "count = var.on ? 1 : 0";
  const cluster = eks(count, 'name = "shop"', "subnet_ids = module.vpc[0].private_subnets");
  const code = block("variable on", "default = true") + vpc(count) + cluster + addons("module.eks[0].cluster_name");
  const sweep = (await fixWith(codemod, code, UNSAFE)).main.split('"terraform_data"')[1];
  for (const text of [count, "try(module.vpc[0].vpc_arn, null)", "module.vpc[0].private_subnets,"]) {
    expect(sweep).toContain(text);
  }
});

const inModules = (...outputs: string[]) => ({
  "main.tf":
    block("module net", 'source = "./net"') +
    block("module eks", 'source = "./eks"', 'label = "shop"', "subnets = module.net.subnets") +
    ADDONS,
  "net/main.tf":
    block("resource aws_vpc a") +
    block("resource aws_internet_gateway a", "vpc_id = aws_vpc.a.id") +
    block("resource aws_subnet a", "count = 2", "vpc_id = aws_vpc.a.id") +
    block("output first", "value = aws_subnet.a[0].id") +
    block("output subnets", "value = aws_subnet.a[*].id") +
    outputs.join(""),
  "eks/main.tf":
    block("variable label") +
    block("variable subnets") +
    block("resource aws_eks_cluster a", "name = var.label", "vpc_config { subnet_ids = var.subnets }") +
    block("output cluster_name", "value = aws_eks_cluster.a.name"),
});

test("goes between a network module and a cluster module", async () => {
  const { main } = await fixWith(codemod, inModules(block("output arn", "value = aws_vpc.a.arn")), UNSAFE);
  expect(main).toMatch(/label += local.cluster_name/);
  expect(main).toContain("[module.net.subnets, terraform_data.load_balancer_sweep][0]");
  expect(main).toMatch(/SWEEP_VPC_ARN += module.net.arn\n[^]*\[\s+module.net,\s+module.net.subnets,\s+\]/);
});

test.each([
  ["subnets from elsewhere", eks('name = "shop"', 'subnet_ids = ["subnet-1"]') + ADDONS],
  ["a VPC that reads the cluster", vpc("tags = { a = module.eks.cluster_name }") + EKS + ADDONS],
  ["data sources that would wait", vpc() + EKS + addons("module.eks.cluster_name", "depends_on = [module.eks]")],
  ["another provider", block("provider aws", 'alias = "a"') + vpc("providers = { aws = aws.a }") + EKS + ADDONS],
  ["an old Terraform", block("terraform", 'required_version = "~> 1.3.0"') + vpc() + EKS + ADDONS],
  ["an ignored cluster", `${vpc()}# tfmod-ignore: load-balancer-destroy-order\n${EKS}${ADDONS}`],
  ["another script of that name", { "main.tf": vpc() + EKS + ADDONS, "sweep-load-balancers.sh": "true\n" }],
  ["no output with the VPC's ARN", inModules()],
])("is not added with %s", async (_, code) => {
  expect((await fixWith(codemod, code, UNSAFE)).findings).toEqual(["module.addons outside-state"]);
});

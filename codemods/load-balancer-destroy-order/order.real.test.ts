import { expect, test } from "vitest";
import { hasMoto } from "../../testdata/harness/moto.ts";
import { tools } from "../../testdata/harness/toolchain.ts";
import { readTree } from "../../testdata/harness/tree.ts";
import { applyGraph } from "../testing/apply-graph.ts";
import { block } from "../testing/fix.ts";

/** In the real modules' shape: the outputs wait for none of the route, the nodes and the policy. */
const STAND_INS = {
  "vpc/main.tf":
    block("resource aws_vpc this", 'cidr_block = "10.0.0.0/16"') +
    block("resource aws_subnet private", "vpc_id = aws_vpc.this.id", 'cidr_block = "10.0.0.0/24"') +
    block("resource aws_nat_gateway this", "subnet_id = aws_subnet.private.id") +
    block(
      "resource aws_route nat",
      "route_table_id = aws_vpc.this.main_route_table_id",
      "nat_gateway_id = aws_nat_gateway.this.id",
      'destination_cidr_block = "0.0.0.0/0"',
    ) +
    block("output private_subnets", "value = [aws_subnet.private.id]"),
  "eks/main.tf":
    block("variable subnet_ids") +
    block("resource terraform_data cluster", "input = var.subnet_ids") +
    block("resource terraform_data nodes", "input = terraform_data.cluster.id") +
    block("output cluster_name", "value = terraform_data.cluster.id"),
  "eks-blueprints-addons/main.tf":
    block("variable cluster_name") +
    block("variable enable_aws_load_balancer_controller") +
    block("resource aws_iam_policy controller", "policy = jsonencode({ Statement = [] })") +
    block("resource terraform_data controller", "input = var.cluster_name") +
    block("output aws_load_balancer_controller", "value = terraform_data.controller.id"),
};

const NEEDED = [
  "module.vpc.aws_route.nat",
  "module.eks.terraform_data.nodes",
  "module.addons.aws_iam_policy.controller",
];

/** Takes the stand-in modules, and makes each Ingress a `terraform_data` that reads its name. */
function withoutKubernetes(text: string) {
  return text
    .replace(/"[\w-]+\/([\w-]+)\/aws"/g, '"./$1"')
    .replaceAll("kubernetes_ingress_v1", "terraform_data")
    .replace(/metadata \{\s+name = (.*)\s+\}\s+spec \{[^}]*\}/g, "input = $1");
}

test.skipIf(!hasMoto || tools.length === 0).each(["before", "after"])(
  "what outlives an Ingress %s the fix",
  async (side) => {
    const tree = readTree(`${import.meta.dirname}/../../testdata/load-balancer-destroy-order/ingress/${side}`);
    const runnable = Object.entries(tree).map(([name, text]) => [name, withoutKubernetes(text)]);
    const waits = await applyGraph(tools[0]!, { ...Object.fromEntries(runnable), ...STAND_INS });
    for (const ingress of ["terraform_data.web", "module.shop.terraform_data.this"]) {
      expect(NEEDED.filter((needed) => waits(ingress, needed))).toEqual(side === "after" ? NEEDED : []);
    }
    expect(waits("module.shop.terraform_data.this", "module.addons.terraform_data.controller")).toBe(side === "after");
  },
  600_000,
);

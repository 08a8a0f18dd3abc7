import { expect, test } from "vitest";
import { block, fixWith } from "../testing/fix.ts";
import codemod from "./index.ts";

const vpc = (name: string) =>
  block(`resource aws_vpc ${name}`) + block(`resource aws_subnet ${name}`, `vpc_id = aws_vpc.${name}.id`);
const NETWORK = vpc("a") + block("resource aws_internet_gateway a", "vpc_id = aws_vpc.a.id");
const INSTANCE = block("resource aws_instance a", "subnet_id = aws_subnet.a.id");
const SUBNETS = "subnets = [aws_subnet.a.id]";

test.each([
  [true, "aws_eip", "instance = aws_instance.a.id"],
  [true, "aws_eip_association", "network_interface_id = aws_instance.a.primary_network_interface_id"],
  [false, "aws_eip", 'domain = "vpc"'],
  [true, "aws_nat_gateway", "vpc_id = aws_vpc.a.id"],
  [false, "aws_nat_gateway", 'subnet_id = aws_subnet.a.id\nconnectivity_type = "private"'],
  [false, "aws_nat_gateway", "subnet_id = aws_subnet.other.id"],
  [true, "aws_elb", SUBNETS],
  [true, "aws_lb", "subnet_mapping { subnet_id = aws_subnet.a.id }"],
  [false, "aws_lb", `${SUBNETS}\ninternal = !false`],
  [false, "aws_lb", `${SUBNETS}\nload_balancer_type = "gateway"`],
  [false, "aws_lb", `${SUBNETS}\ncount = 0`],
  [false, "aws_lb", `${SUBNETS}\ndepends_on = [aws_route.a]`],
])("must wait: %s, %s with %s", async (expected, type, text) => {
  const route = block("resource aws_route a", "gateway_id = aws_internet_gateway.a.id");
  const { findings } = await fixWith(
    codemod,
    NETWORK + vpc("other") + INSTANCE + route + block(`resource ${type} x`, text),
  );
  expect(findings).toEqual(expected ? [`${type}.x fixable`] : []);
});

test("waits for the attachment, where the gateway has no VPC of its own", async () => {
  const attached =
    block("resource aws_internet_gateway a") +
    block("resource aws_internet_gateway_attachment a", "vpc_id = aws_vpc.a.id");
  const { main } = await fixWith(codemod, vpc("a") + attached + block("resource aws_lb x", SUBNETS));
  expect(main).toContain("depends_on = [aws_internet_gateway_attachment.a]");
});

test.each([
  ["", "depends_on = [module.vpc.igw_id]"],
  ["create_igw = false", undefined],
])("names only the gateway of the public VPC module: %s", async (argument, expected) => {
  const { main } = await fixWith(
    codemod,
    block("module vpc", 'source = "terraform-aws-modules/vpc/aws"', 'public_subnets = ["10.0.0.0/24"]', argument) +
      block("resource aws_lb x", "subnets = module.vpc.public_subnets"),
  );
  expect(/depends_on.*/.exec(main)?.[0]).toBe(expected);
});

test("makes the output of a network module wait", async () => {
  const { tree } = await fixWith(codemod, {
    "main.tf": block("module net", 'source = "./net"') + block("resource aws_lb x", "subnets = module.net.subnets"),
    "net/main.tf": NETWORK + block("output subnets", "value = [aws_subnet.a.id]"),
  });
  expect(tree["net/main.tf"]).toContain("depends_on = [aws_internet_gateway.a]");
});

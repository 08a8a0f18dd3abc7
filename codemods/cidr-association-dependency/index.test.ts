import { expect, test } from "vitest";
import { block, fixWith } from "../testing/fix.ts";
import codemod from "./index.ts";

const V4 = "aws_vpc_ipv4_cidr_block_association";
const vpc = block("resource aws_vpc main", 'cidr_block = "10.0.0.0/16"');
const unknownVpc = block("variable cidr") + block("resource aws_vpc main", "cidr_block = var.cidr");
const association = (id = "aws_vpc.main.id", cidr = '"10.1.0.0/16"', name = "extra") =>
  block(`resource ${V4} ${name}`, `vpc_id = ${id}`, `cidr_block = ${cidr}`);
const subnet = (id = "aws_vpc.main.id", cidr = '"10.1.0.0/24"', ...rest: string[]) =>
  block("resource aws_subnet a", `vpc_id = ${id}`, `cidr_block = ${cidr}`, ...rest);
const child = block("variable vpc_id") + subnet("var.vpc_id");
const call = (name: string, ...lines: string[]) => block(`module ${name}`, `source = "./${name}"`, ...lines);
const publicVpc = (ranges: string) =>
  block("module vpc", 'source = "terraform-aws-modules/vpc/aws"', `secondary_cidr_blocks = ${ranges}`);

test.each([
  ["a variable", block("variable id") + association("var.id") + subnet("var.id"), `${V4}.extra`],
  ["a written ID", association('"vpc-1"') + subnet('"vpc-1"'), `${V4}.extra`],
  [
    "a field of a local",
    vpc + block("locals", "net = { id = try(aws_vpc.main.id, null) }") + association() + subnet("local.net.id"),
    `${V4}.extra`,
  ],
  ["an unknown range", vpc + block("variable cidr") + association() + subnet(undefined, "var.cidr"), `${V4}.extra`],
  [
    "only the association that it needs",
    vpc + association() + association(undefined, '"10.2.0.0/16"', "other") + subnet(),
    `${V4}.extra`,
  ],
  [
    "a range from IPAM",
    vpc + association() + block("resource aws_subnet a", "vpc_id = aws_vpc.main.id", 'ipv4_ipam_pool_id = "p"'),
    `${V4}.extra`,
  ],
  ["the public module", publicVpc('["10.1.0.0/16"]') + subnet("module.vpc.vpc_id"), "module.vpc"],
  [
    "IPv6",
    vpc +
      block("resource aws_vpc_ipv6_cidr_block_association v6", "vpc_id = aws_vpc.main.id") +
      subnet(undefined, '"10.0.0.0/24"', 'ipv6_cidr_block = "2001:db8::/64"'),
    "aws_vpc_ipv6_cidr_block_association.v6",
  ],
])("matches through %s", async (_, code, target) => {
  expect((await fixWith(codemod, code)).main).toContain(`depends_on = [${target}]`);
});

test.each([
  ["other written IDs", association('"vpc-1"') + subnet('"vpc-2"')],
  [
    "other instances of one VPC block",
    block("resource aws_vpc main", "count = 2") + association("aws_vpc.main[0].id") + subnet("aws_vpc.main[1].id"),
  ],
  [
    "a known subnet in the primary range",
    vpc + block("variable cidr") + association(undefined, "var.cidr") + subnet(undefined, '"10.0.4.0/24"'),
  ],
  [
    "a range that is cut from another association's",
    block("variable one") +
      block("variable two") +
      vpc +
      association(undefined, "var.one") +
      association(undefined, "var.two", "other") +
      subnet(`${V4}.other.vpc_id`, "cidrsubnet(var.two, 4, 0)"),
  ],
  [
    "a range that is cut from a lookup of the VPC",
    block("variable id") +
      block("data aws_vpc it", "id = var.id") +
      association("var.id") +
      subnet("var.id", "cidrsubnet(data.aws_vpc.it.cidr_block, 4, 0)"),
  ],
  [
    "the keys of a set of ranges that are cut from the primary",
    unknownVpc + association() + subnet(undefined, "each.key", "for_each = toset(cidrsubnets(var.cidr, 4, 4))"),
  ],
  [
    "ranges that the public subnets module cuts from the primary",
    unknownVpc +
      block("module plan", 'source = "hashicorp/subnets/cidr"', "base_cidr_block = var.cidr") +
      association() +
      subnet(undefined, "module.plan.network_cidr_blocks.a"),
  ],
  ["the public module without ranges", publicVpc("[]") + subnet("module.vpc.vpc_id")],
  [
    "the only instance of a toggle",
    vpc +
      block("variable on") +
      association().replace("{", "{\n  count = var.on ? 1 : 0") +
      subnet(`try(${V4}.extra[0].vpc_id, aws_vpc.main.id)`),
  ],
])("says nothing of %s", async (_, code) => {
  expect((await fixWith(codemod, code)).findings).toEqual([]);
});

test("routes each caller on its own, and only the field that holds the ID", async () => {
  const { tree } = await fixWith(codemod, {
    "a/main.tf":
      vpc + association() + call("../net", "net = { id = aws_vpc.main.id, name = 1 }").replace("../net", "net"),
    "b/main.tf": vpc + call("../net", "net = { id = aws_vpc.main.id }").replace("../net", "net"),
    "net/main.tf": block("variable net") + subnet("var.net.id"),
  });
  expect(tree["a/main.tf"]).toContain(`net = { id = [aws_vpc.main.id, ${V4}.extra][0], name = 1 }`);
  expect(tree["b/main.tf"]).not.toContain(V4);
});

test("takes a single association's own vpc_id", async () => {
  const { main } = await fixWith(codemod, {
    "main.tf": vpc + association() + call("net", "vpc_id = aws_vpc.main.id"),
    "net/main.tf": child,
  });
  expect(main).toContain(`vpc_id = ${V4}.extra.vpc_id`);
});

test("waits for a sibling module that holds the association", async () => {
  const { main } = await fixWith(codemod, {
    "main.tf": vpc + call("ranges", "vpc_id = aws_vpc.main.id") + call("net", "vpc_id = aws_vpc.main.id"),
    "ranges/main.tf": block("variable vpc_id") + association("var.vpc_id"),
    "net/main.tf": child,
  });
  expect(main).toContain("vpc_id = [aws_vpc.main.id, module.ranges][0]");
});

test("does not tie together two calls that each bring their own range", async () => {
  const tier = (name: string) =>
    block(`variable ${name}`) +
    block(`module ${name}`, 'source = "./net"', "vpc_id = aws_vpc.main.id", `cidr = var.${name}`);
  const { findings } = await fixWith(codemod, {
    "main.tf": vpc + tier("a") + tier("b"),
    "net/main.tf":
      block("variable vpc_id") +
      block("variable cidr") +
      association("var.vpc_id", "var.cidr") +
      subnet(`${V4}.extra.vpc_id`, "cidrsubnet(var.cidr, 2, 0)"),
  });
  expect(findings).toEqual([]);
});

test("finds the hazard when only the subnet's module is named", async () => {
  const tree = { "main.tf": vpc + association() + call("net", "vpc_id = aws_vpc.main.id"), "net/main.tf": child };
  expect((await fixWith(codemod, tree, { paths: ["net"] })).findings).toEqual(["module.net fixable"]);
});

test("refuses where the VPC ID never passes the association", async () => {
  const { findings } = await fixWith(codemod, {
    "main.tf": call("net") + association("module.net.vpc_id"),
    "net/main.tf": vpc + subnet() + block("output vpc_id", "value = aws_vpc.main.id"),
  });
  expect(findings).toEqual(["aws_subnet.a no-route"]);
});

test("makes only one of two fixes that would be a cycle together", async () => {
  const pair = (name: string, range: string, other: string) =>
    association(undefined, `"${range}/16"`, name).replace("{", `{\n  depends_on = [aws_subnet.${other}]`) +
    subnet(undefined, `"${range}/24"`).replace('"a"', `"${name}"`);
  const { findings } = await fixWith(codemod, vpc + pair("x", "10.1.0.0", "y") + pair("y", "10.2.0.0", "x"));
  expect(findings).toEqual(["aws_subnet.x fixable", "aws_subnet.y dependency-cycle"]);
});

test("refuses a cycle that only another caller would have", async () => {
  const net = (range: string) => block("module net", 'source = "../net"', `cidr = ${range}`);
  const { findings } = await fixWith(codemod, {
    "a/main.tf": net('"10.1.0.0/16"'),
    "b/main.tf": net("module.net.next"),
    "net/main.tf":
      block("variable cidr") +
      vpc +
      association(undefined, "var.cidr") +
      subnet() +
      block("output next", "value = aws_subnet.a.tags.next"),
  });
  expect(findings).toEqual(["aws_subnet.a dependency-cycle"]);
});

test.each([
  ["the public module", publicVpc('["10.1.0.0/16"]')],
  ["any other", block("module vpc", 'source = "a/b/c"') + association("module.vpc.vpc_id")],
])("sees no cycle in a Kubernetes provider above the subnet and %s", async (_, network) => {
  const cluster =
    block("module eks", 'source = "d/e/f"', "subnet_ids = [aws_subnet.a.id]") +
    block("provider kubernetes", "host = module.eks.cluster_endpoint");
  const { findings } = await fixWith(codemod, network + subnet("module.vpc.vpc_id") + cluster);
  expect(findings).toEqual(["aws_subnet.a fixable"]);
});

test("does not take a vpc_id whose changes the association ignores", async () => {
  const frozen = association().replace("{", "{\n  lifecycle { ignore_changes = all }");
  const tree = { "main.tf": vpc + frozen + call("net", "vpc_id = aws_vpc.main.id"), "net/main.tf": child };
  expect((await fixWith(codemod, tree)).main).toContain(`vpc_id = [aws_vpc.main.id, ${V4}.extra][0]`);
});

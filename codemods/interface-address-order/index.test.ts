import { expect, test } from "vitest";
import { parseState } from "../../src/terraform/state/state-file.ts";
import { block, fixWith, withInterfaces } from "../testing/fix.ts";
import codemod from "./index.ts";

const eni = (...lines: string[]) => block("resource aws_network_interface a", ...lines);
const WRITTEN = '["10.0.0.1", "10.0.0.2"]';
const SWAPPED = '["10.0.0.2", "10.0.0.1"]';
const stored = (...lists: string[]) => lists.map((list) => ({ private_ip_list: JSON.parse(list) }));
const swapped = () => withInterfaces("a", stored(SWAPPED));
/** A state that has only another instance of the block. */
const elsewhere = () => withInterfaces("a", stored('["10.0.9.1"]', '["10.0.9.2"]'));

test("keeps an expression whose order is the state's", async () => {
  const code = block("variable ips", `default = ${SWAPPED}`) + eni("private_ips = var.ips");
  expect((await fixWith(codemod, code, swapped())).main).toMatch(
    /private_ip_list += var.ips\n {2}private_ip_list_enabled = true/,
  );
});

test("keeps the written order where the interface does not exist yet", async () => {
  const { main } = await fixWith(codemod, eni(`private_ips = ${SWAPPED}`), elsewhere());
  expect(main).toMatch(/private_ip_list += \["10.0.0.2", "10.0.0.1"\]/);
});

test("reorders a list in the caller", async () => {
  const tree = {
    "main.tf": block("module m", 'source = "./m"', `ips = ${WRITTEN}`),
    "m/main.tf": block("variable ips") + eni("private_ips = var.ips"),
  };
  expect((await fixWith(codemod, tree, withInterfaces("a", stored(SWAPPED), "module.m"))).main).toContain(SWAPPED);
});

test("switches IPv6 addresses", async () => {
  const options = withInterfaces("a", [{ ipv6_address_list: ["2001:db8::2", "2001:db8::1"] }]);
  const { main } = await fixWith(codemod, eni('ipv6_addresses = ["2001:db8::1", "2001:db8::2"]'), options);
  expect(main).toMatch(/ipv6_address_list += \["2001:db8::2", "2001:db8::1"\]\n {2}ipv6_address_list_enabled = true/);
});

const plain = eni(`private_ips = ${WRITTEN}`);

test.each([
  block("resource aws_eip e", "ip = tolist(aws_network_interface.a.private_ips)[0]"),
  block("resource x y", "lifecycle { replace_triggered_by = [aws_network_interface.a.id] }"),
  block("data x y", "id = aws_network_interface.a.id"),
])("is not held up by %s", async (user) => {
  expect((await fixWith(codemod, plain + user, swapped())).findings).toEqual(["aws_network_interface.a fixable"]);
});

test.each([
  ["needs-state", `terraform.workspace == "default" ? ${SWAPPED} : ["10.0.1.1", "10.0.1.2"]`],
  ["needs-state", `{ default = ${SWAPPED}, prod = ["10.0.1.1", "10.0.1.2"] }[terraform.workspace]`],
  ["needs-state", `{ default = ${SWAPPED}, prod = ${SWAPPED} }[terraform.workspace]`],
  ["needs-state", '[for last in [2, 1] : "10.0.${length(terraform.workspace) - 7}.${last}"]'],
  ["fixable", `{ default = ${SWAPPED}, dev = ["10.0.1.1"] }[terraform.workspace]`],
])("takes no workspace's order from another's state: %s, %s", async (status, addresses) => {
  const options = { ...swapped(), workspaces: ["default"] };
  const { findings } = await fixWith(codemod, eni(`private_ips = ${addresses}`), options);
  expect(findings).toEqual([`aws_network_interface.a ${status}`]);
});

test.each([
  ["directly", "[for last in [2, 1] : cidrhost(aws_subnet.a.cidr_block, last)]"],
  ["through a local", "local.ips"],
])("works out addresses that read a stored resource %s", async (_, addresses) => {
  const resource = (type, attributes) => ({ mode: "managed", type, name: "a", instances: [{ attributes }] });
  const resources = [
    resource("aws_subnet", { cidr_block: "10.0.0.0/24" }),
    resource("aws_network_interface", { private_ip_list: ["10.0.0.2", "10.0.0.1"] }),
  ];
  const state = parseState(Buffer.from(JSON.stringify({ version: 4, resources })), "state.json");
  const code =
    block("resource aws_subnet a") +
    block("locals", "ips = [for last in [2, 1] : cidrhost(aws_subnet.a.cidr_block, last)]") +
    eni(`private_ips = ${addresses}`);
  const { findings } = await fixWith(codemod, code, { unsafeFixes: true, states: [{ state }] });
  expect(findings).toEqual(["aws_network_interface.a fixable"]);
});

test("says nothing of one address that is not known yet", async () => {
  const code = block("resource x y") + eni("private_ips = toset([x.y.ip])");
  expect((await fixWith(codemod, code)).findings).toEqual([]);
});

test.each([
  ["unsafe-fix", plain, { ...swapped(), unsafeFixes: false }],
  ["state-differs", eni('private_ips = ["10.0.0.2", "10.0.0.3"]')],
  ["primary-left-out", eni('private_ips = ["10.0.0.1", "10.0.0.3"]')],
  ["primary-left-out", eni('private_ips = ["10.0.0.1"]')],
  // The state has the interface under the address that it moves from.
  ["state-differs", eni("count = 1", `private_ips = ${WRITTEN}`)],
  ["state-differs", plain + block("import", "to = aws_network_interface.a", 'id = "eni-1"'), elsewhere()],
  ["state-differs", eni('ipv6_addresses = ["2001:db8::1", "2001:db8::2"]'), elsewhere()],
  ["unknown-addresses", block("resource x y") + eni("private_ips = [x.y.first, x.y.second]"), elsewhere()],
  ["reorder-by-hand", eni(`private_ips = toset(${WRITTEN})`), elsewhere()],
  ["unknown-addresses", block("data x y") + eni("private_ips = data.x.y.ips")],
  ["reorder-by-hand", block("locals", `ips = ${WRITTEN}`, "first = local.ips[0]") + eni("private_ips = local.ips")],
  ["reorder-by-hand", eni(`private_ips = toset(${WRITTEN})`)],
  ["reorder-by-hand", eni("private_ips = [", "# the first", '"10.0.0.1", "10.0.0.2"]')],
  ["orders-differ", eni("count = 2", `private_ips = ${WRITTEN}`), withInterfaces("a", stored(WRITTEN, SWAPPED))],
  ["conflicting-argument", eni(`private_ips = ${WRITTEN}`, "private_ips_count = 3")],
  ["changes-ignored", eni(`private_ips = ${WRITTEN}`, "lifecycle { ignore_changes = [private_ips] }")],
  ["set-needed-at-plan", plain + block("resource aws_eip e", "for_each = aws_network_interface.a.private_ips")],
  [
    "set-needed-at-plan",
    plain +
      block("locals", "eni = aws_network_interface.a", "ips = tolist(local.eni.private_ips)") +
      block("resource aws_eip e", "count = length(local.ips)"),
  ],
  ["update-spreads", plain + block("resource x y", "lifecycle { replace_triggered_by = [aws_network_interface.a] }")],
  [
    "update-spreads",
    plain + block("data x y", "id = aws_network_interface.a.id") + block("resource x y", "zone = data.x.y.zone"),
  ],
  ["provider-version", block("terraform", 'required_providers { aws = { version = "~> 3.70.0" } }') + plain],
  [
    "provider-version",
    {
      "main.tf": plain,
      ".terraform.lock.hcl": block("provider registry.terraform.io/hashicorp/aws", 'version = "3.73.0"'),
    },
  ],
])("refuses: %s", async (reason, code, options = swapped()) => {
  expect((await fixWith(codemod, code, options)).findings).toEqual([`aws_network_interface.a ${reason}`]);
});

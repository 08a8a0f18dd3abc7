import { expect, test } from "vitest";
import { repositoryOf } from "../../../testdata/harness/tree.ts";
import { counted, keyedBy, outcomeIn, refused, variable } from "../testing/outcome.ts";

const INPUTS = [
  variable("n", "default = 2"),
  variable("per", "default = 1"),
  variable("subnet_count", "default = 2"),
  variable("hosts", 'default = ["b", "a"]'),
  variable("cidrs", 'default = ["b", "a"]'),
  variable("subnet_ids", 'default = ["b", "a"]'),
  variable("ips", 'default = { 0 = "b", 1 = "a" }'),
  'locals {\n  numbered = [for i in range(var.n) : "web-${i}"]\n  optional = var.n > 1 ? ["a"] : []\n}\n',
].join("");

const outcomeOf = (...blocks) => outcomeIn(repositoryOf({ "main.tf": INPUTS + blocks.join("") }));

test.each([
  ["numbered, and dealt out", "var.n", '{ name = "vm-${count.index}", node = element(var.hosts, count.index) }'],
  ["named from their numbers", "length(local.numbered)", "local.numbered[count.index]"],
  ["named by formatlist", "var.n", 'formatlist("web-%d", range(var.n))[count.index]'],
  ["so many for each subnet", "length(var.subnet_ids) * var.per", "element(var.subnet_ids, count.index)"],
  ["looked up in a map by number", "2", "lookup(var.ips, count.index)"],
  ["indexed in a map by number", "length(var.ips)", "var.ips[count.index]"],
  ["one or none", "length(local.optional)", "local.optional[count.index]"],
])("instances that are %s get no finding", async (_, count, input) => {
  expect(await outcomeOf(counted(count, input))).toEqual(keyedBy());
});

test("what is attached to numbered replicas does not name them", async () => {
  const attachment = "[terraform_data.vm[count.index].id, element(var.hosts, count.index)]";
  expect(await outcomeOf(counted("var.n", '"vm-${count.index}"', "vm"), counted("var.n", attachment))).toEqual(
    keyedBy(),
  );
});

test.each([
  ["ranges, which cannot be shared", "var.n", '{ name = "a-${count.index}", cidr = element(var.cidrs, count.index) }'],
  ["IDs, and is named as their length", "var.subnet_count", "element(var.subnet_ids, count.index)"],
])("a number is converted that walks %s", async (_, count, input) => {
  expect(await outcomeOf(counted(count, input))).toEqual(keyedBy("b", "a"));
});

test("a multiple of a length is refused, even while the factor is one", async () => {
  const block = counted("length(var.hosts) * var.per", "element(var.hosts, count.index)");
  expect(await outcomeOf(block)).toEqual(refused("computed-index"));
});

test("a list with too many items is refused", async () => {
  const list = 'locals {\n  all = flatten([for a in range(400) : [for b in range(400) : "${a}-${b}"]])\n}\n';
  const block = counted("length(local.all)", "local.all[count.index]");
  expect(await outcomeOf(list, block)).toEqual(refused("unsupported-expression"));
});

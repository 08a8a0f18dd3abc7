import { describe, expect, test } from "vitest";
import { repositoryOf } from "../../../testdata/harness/tree.ts";
import { counted, fixIn, keyedBy, outcomeIn, refused, variable } from "../testing/outcome.ts";

const over = (list, input) => counted(`length(${list})`, input.replaceAll("ITEM", `${list}[count.index]`));
const code = (items, input = "ITEM", comment = "") =>
  `resource "terraform_data" "other" {}\nlocals {\n  items = ${items}\n}\n${comment}\n${over("local.items", input)}`;
const typed = (type, items, input = "ITEM") =>
  variable("items", `type = list(object({ ${type} }))`, `default = ${items}`) + over("var.items", input);
const outcomeOf = (text) => outcomeIn(repositoryOf({ "main.tf": text }));
const ID = "terraform_data.other.id";

describe("a key holds all that identifies an item, though less would do today", () => {
  test.each([
    ['{ protocol = "tcp", from_port = 22, to_port = 22, cidr = "10.0.0.0/8" }', "tcp|22|22|10.0.0.0/8"],
    ['{ protocol = "-1", from_port = null, to_port = null, cidr_ipv4 = "10.0.0.0/8" }', "-1|10.0.0.0/8"],
    [
      '{ type = "egress", protocol = "tcp", port = 22, cidr_blocks = ["a", "b"], description = "x" }',
      "egress|tcp|22|a,b",
    ],
    ['{ protocol = "tcp", port = 22, source_security_group_id = "sg-1", description = "x" }', "tcp|22|sg-1"],
    [`{ protocol = "tcp", port = 22, source_security_group_id = ${ID}, description = "x" }`, "tcp|22|x"],
    ['{ rule_number = 100, protocol = "tcp", port = 22, cidr = "a" }', "100"],
    ['{ name = "ssh", protocol = "tcp", port = 22, cidr = "a" }', "ssh"],
    ['{ name = "www", type = "A", value = "10.0.0.1", ttl = 1 }', "www|A|10.0.0.1"],
    ['{ name = "www", type = "A", records = ["10.0.0.1"] }', "www|A"],
    [`{ zone_id = ${ID}, name = "a.example", type = "A", records = ["10.0.0.1"] }`, "a.example|A"],
    ['{ name = "logs", type = "gp3", value = 1 }', "logs"],
    ['{ kind = "Service", metadata = { name = "web" } }', "Service||web"],
    ['{ kind = "Service", metadata = { name = "web", namespace = "shop" } }', "Service|shop|web"],
    ['{ user = "ann", policy = "read" }', "ann|read"],
    ['{ role_name = "ci", policy_arn = "arn:x" }', "ci|arn:x"],
    ['{ user = "ann", policy = jsonencode({ a = 1 }) }', "ann"],
    [`{ name = ${ID}, size = 1 }`, undefined],
  ])("%s", async (item, key) => {
    expect(await outcomeOf(code(`[${item}]`))).toEqual(key ? keyedBy(key) : refused("computed-keys"));
  });

  test.each([
    ["{ function_name = ITEM.name, role = ITEM.role }", "a"],
    ["{ user = ITEM.name, role = ITEM.role }", "a|b"],
    ["{ user = ITEM.name, tags = { Role = ITEM.role } }", "a"],
  ])("an item that is used as %s", async (input, key) => {
    expect(await outcomeOf(code('[{ name = "a", role = "b" }]', input))).toEqual(keyedBy(key));
  });

  test.each([
    [
      'flatten([for d in [{ suffix = "x", size = 1 }] : [for vm in range(1) : { vm = vm, suffix = d.suffix, size = d.size }]])',
      "0|x",
    ],
    ['flatten([for s in ["a"] : [for d in ["x"] : { name = d, where = s }]])', "x|a"],
    ['flatten([for s in ["a"] : [for d in ["x"] : { name = "${s}-${d}", where = s }]])', "a-x"],
    ['flatten([for s, ds in { a = [{ name = "x" }] } : [for d in ds : merge(d, { where = s })]])', "x|a"],
    ['flatten([for s in [{ name = "a" }] : [for d in [{ name = "x" }] : { s = s, d = d }]])', "a|x"],
    ['[for pair in setproduct(["a"], [10]) : { name = pair[0], size = pair[1] }]', "a|10"],
    ['flatten([for s in ["a"] : [for i, d in [{ size = 1 }] : { name = s, index = i, size = d.size }]])', undefined],
  ])("items from the loops %s", async (items, key) => {
    expect(await outcomeOf(code(items))).toEqual(key ? keyedBy(key) : refused("no-identity"));
  });

  test("items from a caller's loops", async () => {
    const call =
      'module "m" {\n  source = "./m"\n  items = flatten([for s in ["a"] : [for d in ["x"] : { name = d, where = s }]])\n}\n';
    const tree = { "main.tf": call, "m/main.tf": variable("items") + over("var.items", "ITEM") };
    expect(await outcomeIn(repositoryOf(tree))).toEqual(keyedBy("x|a"));
  });
});

test("joined keys do not collide where a name holds a dash", async () => {
  const items = '[{ user = "a-b", policy = "c" }, { user = "a", policy = "b-c" }]';
  expect(await outcomeOf(code(items))).toEqual(keyedBy("a-b|c", "a|b-c"));
});

describe("an optional field", () => {
  test.each([
    [typed("name = optional(string), cidr = string", '[{ name = "a", cidr = "b" }]'), keyedBy("b")],
    [typed("name = optional(string), size = number", '[{ name = "a", size = 1 }]'), refused("no-identity")],
    [code('[{ name = "a", size = 1 }]', 'lookup(ITEM, "name", null)'), refused("no-identity")],
    [code('[{ name = "a" }, { size = 1 }]', 'lookup(ITEM, "name", "main")'), keyedBy("a", "main")],
    [
      typed("user = optional(string), group = optional(string)", '[{ user = "a" }, { group = "a" }]'),
      keyedBy("a|", "|a"),
    ],
    [code('[{ name = "a", zone = "x" }, { name = "a" }]'), keyedBy("a|x", "a|")],
  ])("is never the key by itself: %#", async (text, outcome) => {
    expect(await outcomeOf(text)).toEqual(outcome);
  });
});

describe("tfmod-key", () => {
  const items = '[{ name = "A", port = 1 }, { name = "A", port = 2 }]';

  test.each([
    ["name, port", ["A-1", "A-2"]],
    ["item.port", ["1", "2"]],
    ['"${lower(item.name)}#${item.port}" # a remark', ["a#1", "a#2"]],
    ['"${each.value.name}//${each.value.port}"', ["A//1", "A//2"]],
    ['"${name}:${port}"', ["A:1", "A:2"]],
    ['join("/", [for part in values(item) : tostring(part)])', ["A/1", "A/2"]],
  ])("takes %s", async (directive, keys) => {
    expect(await outcomeOf(code(items, "ITEM", `# tfmod-key: ${directive}`))).toEqual(keyedBy(...keys));
  });

  test("takes an expression over strings", async () => {
    const text = code('["x/b.txt", "x/a.txt"]', "ITEM", "# tfmod-key: basename(item)");
    expect(await outcomeOf(text)).toEqual(keyedBy("b.txt", "a.txt"));
  });

  test.each(['"${item.name', '"${item.name}${count.index}"', '"${var.env}${item.port}"', '"constant"'])(
    "refuses %s",
    async (directive) => {
      expect(await outcomeOf(code(items, "ITEM", `# tfmod-key: ${directive}`))).toEqual(refused("unknown-key-field"));
    },
  );

  test.each([
    ["[{ size = 1 }, { size = 2 }]", "size"],
    ['[{ name = "a", size = 1 }, { name = "a", size = 2 }]', "name, size"],
    ['[{ name = "a", size = 1 }, { name = "a" }]', '"${item.name}|${try(coalesce(item.size), "")}"'],
    [`[{ protocol = "tcp", port = 22, source_id = ${ID} }]`, "port, protocol"],
    ['["t3.small", "t3.large"]', "value"],
    ['[{ name = "a", password = "x" }, { name = "a", password = "y" }]', undefined],
  ])("that the refusal of %s suggests is %s, and works", async (list, directive) => {
    const { findings } = await fixIn(repositoryOf({ "main.tf": code(list) }));
    expect(/# tfmod-key: ([^A-Z]*)$/.exec(findings[0]?.nextStep ?? "")?.[1]).toBe(directive);
    if (directive) expect((await outcomeOf(code(list, "ITEM", `# tfmod-key: ${directive}`))).reasons).toEqual([]);
  });
});

test.each([
  [
    "protocol = string, port = number, cidr = string",
    "ITEM",
    'join("|", compact([item.protocol, item.port, item.cidr]))',
  ],
  [
    "user = string, policy = string",
    "{ user = ITEM.user, policy_name = ITEM.policy }",
    '"${item.user}|${item.policy}"',
  ],
  ["name = optional(string), cidr = string", "ITEM", "item.cidr"],
  [undefined, "{ role = ITEM.role, member = ITEM.email }", '"${item.email}|${item.role}"'],
])("with no values in sight, %s used as %s is keyed by %s", async (type, input, key) => {
  const declared = type ? [`type = list(object({ ${type} }))`] : [];
  const cwd = repositoryOf({ "main.tf": variable("items", ...declared) + over("var.items", input) });
  const { changes } = await fixIn(cwd, { deferMoves: true });
  expect(changes.map(({ after }) => after).join()).toContain(` ${key} =>`);
});

test.each(["list(list(string))", "list(map(string))", "list(bool)"])("an item of a %s is no key", async (type) => {
  const cwd = repositoryOf({ "main.tf": variable("items", `type = ${type}`) + over("var.items", "ITEM") });
  expect(await outcomeIn(cwd, { deferMoves: true })).toEqual(refused("no-identity"));
});

test("names that are out of sight do not give way to the IDs beside them", async () => {
  const lists = 'data "x" "y" {}\nlocals {\n  zone_ids = ["b", "a"]\n}\n';
  const input = "{ name = ITEM, zone_id = local.zone_ids[count.index] }";
  expect(await outcomeOf(lists + over("data.x.y.domains", input))).toEqual(refused("needs-state"));
});

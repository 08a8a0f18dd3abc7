import { describe, expect, test } from "vitest";
import { analyze } from "../../src/engine/analyze.ts";
import { repositoryOf, writeTree } from "../../testdata/harness/tree.ts";
import { block } from "../testing/fix.ts";

const ZONES = '["a", "b", "c"]';
const [MIDDLE, INSERT, REORDER] = ['["a", "c"]', '["a", "b", "x", "c"]', '["b", "a", "c"]'];
const [APPEND, RENAME, LAST] = ['["a", "b", "c", "d"]', '["a", "x", "c"]', '["a", "b"]'];

const BY_ZONE = "for_each = { for i, zone in local.zones : zone => i }";

const locals = (...lines) => block("locals", ...lines);
const resource = (...lines) => block("resource terraform_data r", ...lines);
const keyed = (input) => resource(BY_ZONE, `input = ${input}`);
const counted = (input, list = "local.zones") => resource(`count = length(${list})`, `input = ${input}`);
const vpc = (...lines) => block("module vpc", 'source = "terraform-aws-modules/vpc/aws"', ...lines);
const remote = (...lines) => block("module m", 'source = "example.com/acme/m/aws"', ...lines);

/** The alarms after some replacements in the files of a committed tree. */
async function alarmsAfter(code, edits, options = {}) {
  const tree = typeof code === "string" ? { "main.tf": code } : code;
  const cwd = repositoryOf(tree);
  const edited = (text) => edits.reduce((result, [from, to]) => result.replace(from, to), text);
  writeTree(cwd, Object.fromEntries(Object.entries(tree).map(([name, text]) => [name, edited(text)])));
  const { findings, errors } = await analyze({ cwd, only: ["count-to-for-each"], env: {}, ...options });
  expect(errors).toEqual([]);
  return findings.filter(({ isUrgent }) => isUrgent);
}

const shifted = async (...args) => (await alarmsAfter(...args)).map(({ address }) => address);
const withZones = (code) => ({ "zones.tf": locals(`zones = ${ZONES}`), "main.tf": code });

describe.each([
  ["a number from for_each", keyed('cidrsubnet("10.0.0.0/16", 8, each.value)')],
  ["a number in a name", keyed('"${each.key}-${each.value}"')],
  ["a number in an unknown", `variable "cidr" {}\n${keyed("cidrsubnet(var.cidr, 8, each.value)")}`],
  ["an unknown list", `data "x" "y" {}\n${keyed("data.x.y.names[each.value]")}`],
  ["a list that is not edited", keyed('cidrsubnets("10.0.0.0/16", 8, 8, 8, 8)[each.value]')],
  ["index()", resource("for_each = toset(local.zones)", "input = jsonencode({ n = index(local.zones, each.key) })")],
  ["zipmap()", resource("for_each = zipmap(local.zones, range(length(local.zones)))", "input = 100 + each.value")],
  ["positions as keys", resource("for_each = { for i, zone in local.zones : i => zone }", "input = each.value")],
  [
    "a set of positions",
    resource("for_each = toset([for i, _ in local.zones : tostring(i)])", "input = local.zones[each.key]"),
  ],
  [
    "positions in keys",
    resource('for_each = { for i, zone in local.zones : "${zone}${i}" => zone }', "input = each.value"),
  ],
  [
    "a local",
    locals("subnets = [for i, zone in local.zones : { zone = zone, number = i }]") +
      resource("for_each = { for one in local.subnets : one.zone => one }", "input = each.value.number"),
  ],
  [
    "a nested block",
    resource(
      "for_each = toset(local.zones)",
      'dynamic "rule" {\n for_each = [1]\n content {\n priority = index(local.zones, each.key)\n }\n }',
    ),
  ],
  [
    "keys that are cut by position",
    locals('subnets = [for i, zone in local.zones : { zone = zone, cidr = "10.0.${i}.0/24" }]') +
      resource("for_each = { for one in local.subnets : one.cidr => one.zone }", "input = each.value"),
  ],
  [
    "a list whose items are cut by position",
    locals('subnets = [for i, zone in local.zones : { zone = zone, cidr = "10.0.${i}.0/24" }]') +
      counted("{ zone = local.subnets[count.index].zone, cidr = local.subnets[count.index].cidr }", "local.subnets"),
  ],
  [
    "formatlist()",
    resource(
      'for_each = zipmap(local.zones, formatlist("%s-%d", local.zones, range(length(local.zones))))',
      "input = each.value",
    ),
  ],
  ["slice()", counted("one(slice(local.zones, count.index, count.index + 1))")],
  ["matchkeys()", counted("one(matchkeys(local.zones, range(length(local.zones)), [count.index]))")],
  ["a filter", counted('"x-${[for i, zone in local.zones : zone if i == count.index][0]}"')],
  ["a product", resource("count = 2 * length(local.zones)", "input = local.zones[floor(count.index / 2)]")],
  [
    "a data source",
    block("data x y", "count = length(local.zones)", "name = one(slice(local.zones, count.index, count.index + 1))") +
      counted("data.x.y[count.index].id"),
  ],
  [
    "the IDs of keyed resources",
    block("resource x y", "for_each = toset(local.zones)") +
      counted("[for zone in local.zones : x.y[zone].id][count.index]"),
  ],
  [
    "a guard that is unknown",
    'variable "on" {}\n' +
      resource("for_each = var.on ? { for i, zone in local.zones : zone => i } : {}", "input = each.value"),
  ],
  [
    "the workspace",
    locals("all = { prod = local.zones, dev = [] }") +
      resource("for_each = { for i, zone in local.all[terraform.workspace] : zone => i }", "input = each.value"),
  ],
  ["the public VPC module", vpc("azs = local.zones", 'private_subnets = [for i, _ in local.zones : "10.0.${i}.0/24"]')],
  ["a remote module's map", remote("subnets = { for i, zone in local.zones : zone => { number = i } }")],
])("a position that is read through %s", (_, code) => {
  test.each([MIDDLE, INSERT, REORDER])("shifts with %s", async (list) => {
    expect(await shifted(withZones(code), [[ZONES, list]], { paths: ["zones.tf"] })).toHaveLength(1);
  });

  test.each([APPEND, RENAME, LAST])("stays with %s", async (list) => {
    expect(await shifted(withZones(code), [[ZONES, list]])).toEqual([]);
  });
});

test.each([
  ["no position is read", resource("for_each = toset(local.zones)", "input = each.key")],
  ["the position is not used", keyed("each.key")],
  ["positions are pinned", keyed('index(distinct(concat(split(",", "a,b,c"), local.zones)), each.key)')],
  [
    "every instance takes the whole list",
    keyed('[local.zones, length(local.zones), join(",", [for i, z in local.zones : i])]'),
  ],
  ["the change is ignored", keyed("each.value\nlifecycle {\n ignore_changes = [input]\n}")],
  ["the block is ignored", `# tfmod-ignore: count-to-for-each\n${keyed("each.value")}`],
  ["the first item stays first", keyed('each.value == 0 ? "primary" : "replica"')],
  ["a remote module takes a plain list", remote("zones = local.zones")],
  ["the VPC is switched off", vpc("create_vpc = false", "azs = local.zones", "private_subnets = local.zones")],
])("removing an item is quiet where %s", async (_, code) => {
  expect(await shifted(withZones(code), [[ZONES, MIDDLE]])).toEqual([]);
});

describe("lists that run side by side under for_each", () => {
  const code = withZones(locals("sizes = [10, 20, 30]") + keyed("{ size = element(local.sizes, each.value) }"));

  test.each([
    ["both lose an item", MIDDLE, "[10, 30]", 0],
    ["both lose an item and a setting changes", MIDDLE, "[10, 35]", 0],
    ["a setting takes its neighbour's value", ZONES, "[10, 30, 30]", 0],
    ["two settings are swapped", ZONES, "[20, 10, 30]", 0],
    ["only the keys lose an item", MIDDLE, "[10, 20, 30]", 1],
    ["only the other list loses an item", ZONES, "[10, 30]", 1],
  ])("%s", async (_, zones, sizes, alarms) => {
    const edits = [
      [ZONES, zones],
      ["[10, 20, 30]", sizes],
    ];
    expect(await shifted(code, edits)).toHaveLength(alarms);
  });
});

describe("lists that matchkeys() reads side by side", () => {
  const NAMES = '["x", "y", "z"]';
  const lookup = (wanted) => `input = { name = matchkeys(local.names, local.zones, ${wanted}) }`;
  const tree = (...lines) => withZones(locals(`names = ${NAMES}`) + resource(...lines));
  const byZone = tree("for_each = toset(local.zones)", lookup("[each.key]"));

  test.each([
    ["only the keys are reordered", REORDER, NAMES, 1],
    ["they lose different items", MIDDLE, '["x", "y"]', 1],
    ["both are reordered", REORDER, '["y", "x", "z"]', 0],
    ["both lose an item", MIDDLE, '["x", "z"]', 0],
    ["a value is changed in place", ZONES, '["x", "w", "z"]', 0],
  ])("%s", async (_, zones, names, alarms) => {
    expect(
      await shifted(byZone, [
        [ZONES, zones],
        [NAMES, names],
      ]),
    ).toHaveLength(alarms);
  });

  test("another key can be looked for", async () => {
    expect(
      await shifted(tree('for_each = { web = "a" }', lookup("[each.value]")), [['web = "a"', 'web = "b"']]),
    ).toEqual([]);
  });
});

test("a setting that goes into a numbered value can be changed", async () => {
  const code = withZones(keyed('cidrsubnet("10.0.0.0/16", 8, each.value + 10)'));
  expect(
    await shifted(code, [
      ["10.0.0.0", "10.1.0.0"],
      ["+ 10", "+ 20"],
    ]),
  ).toEqual([]);
});

test("appending shifts what is numbered from the list's length, or spread over it", async () => {
  const offset = vpc(
    "azs = local.zones",
    'private_subnets = [for i, _ in local.zones : "10.0.${i + length(local.zones)}.0/24"]',
  );
  expect(await shifted(withZones(offset), [[ZONES, APPEND]])).toEqual(["module.vpc"]);
  const spread = resource("count = 4", "input = { availability_zone = element(local.zones, count.index) }");
  expect(await shifted(withZones(spread), [[ZONES, APPEND]])).toEqual(["terraform_data.r"]);
});

test("an object is recognised by its name although its settings change too", async () => {
  const code = locals('disks = [{ name = "a", size = 1 }, { name = "b", size = 2 }]');
  const block = counted("one(slice(local.disks, count.index, count.index + 1))", "local.disks");
  expect(await shifted(code + block, [["size = 2", "size = 3"]])).toEqual([]);
  expect(
    await shifted(code + block, [
      ["size = 2", "size = 3"],
      ['{ name = "a", size = 1 }, ', ""],
    ]),
  ).toHaveLength(1);
});

describe("across modules and files", () => {
  const child = `variable "zones" {}\n${keyed("each.value").replace("local.", "var.")}`;

  test("a caller's argument shifts the block in the module", async () => {
    const tree = { "m/main.tf": child, "main.tf": block("module m", 'source = "./m"', `zones = ${ZONES}`) };
    const [alarm] = await alarmsAfter(tree, [[ZONES, MIDDLE]], { paths: ["main.tf"] });
    expect(alarm?.message).toBe(
      'terraform_data.r has shifted: compared with HEAD, removing b updates or replaces r["c"] (input) in module.m.',
    );
  });

  test("a var file does too, and so does a data file", async () => {
    expect(await shifted({ "main.tf": child, "prod.tfvars": `zones = ${ZONES}\n` }, [[ZONES, MIDDLE]])).toHaveLength(1);
    const reader = locals('zones = jsondecode(file("${path.module}/../data/zones.json"))') + keyed("each.value");
    expect(await shifted({ "root/main.tf": reader, "data/zones.json": ZONES }, [[ZONES, MIDDLE]])).toHaveLength(1);
  });

  test("so do a var file in another folder, and a Terragrunt unit's inputs", async () => {
    const vars = { "root/main.tf": child, "vars/prod.tfvars": `zones = ${ZONES}\n` };
    expect(await shifted(vars, [[ZONES, MIDDLE]])).toHaveLength(1);
    const unit = `${block("terraform", 'source = "../../modules/m"')}inputs = {\n  zones = ${ZONES}\n}\n`;
    const units = {
      "modules/m/main.tf": child.replace("{}", "{ type = list(string) }"),
      "live/prod/terragrunt.hcl": unit,
    };
    expect(await shifted(units, [[ZONES, MIDDLE]], { paths: ["live/prod/terragrunt.hcl"] })).toHaveLength(1);
  });

  test("the call answers for a downloaded module", async () => {
    const Modules = [{ Key: "m", Source: "example.com/acme/m/aws", Dir: ".terraform/modules/m" }];
    const tree = {
      ".gitignore": ".terraform\n",
      ".terraform/modules/modules.json": JSON.stringify({ Modules }),
      ".terraform/modules/m/main.tf": `variable "zones" {}\n${counted("var.zones[count.index]", "var.zones")}`,
      "main.tf": remote(`zones = ${ZONES}`),
    };
    expect(await shifted(tree, [[ZONES, MIDDLE]], { paths: ["main.tf"] })).toEqual(["module.m"]);
    expect(await shifted(tree, [[ZONES, APPEND]])).toEqual([]);
  });

  test("a downloaded module reads the list from a file that its call names", async () => {
    const Modules = [{ Key: "m", Source: "example.com/acme/m/aws", Dir: ".terraform/modules/m" }];
    const list = `variable "list" {}\n${locals("zones = jsondecode(file(var.list))")}`;
    const tree = {
      ".gitignore": ".terraform\n",
      ".terraform/modules/modules.json": JSON.stringify({ Modules }),
      ".terraform/modules/m/main.tf": list + counted("local.zones[count.index]"),
      "main.tf": remote('list = "zones.json"'),
      "zones.json": ZONES,
    };
    expect(await shifted(tree, [[ZONES, MIDDLE]])).toEqual(["module.m"]);
  });

  test.each(['module.m["prod"]', "module.m.prod"])("the list is an output of %s", async (instance) => {
    const tree = {
      "m/main.tf": block("output zones", `value = ${ZONES}`),
      "main.tf":
        block("module m", 'source = "./m"', 'for_each = toset(["prod"])') +
        locals(`zones = ${instance}.zones`) +
        keyed("each.value"),
    };
    expect(await shifted(tree, [[ZONES, MIDDLE]])).toEqual(["terraform_data.r"]);
  });

  test("moves from count are followed", async () => {
    const moves = ["a", "b", "c"].map((zone, at) =>
      block("moved", `from = terraform_data.r[${at}]`, `to = terraform_data.r["${zone}"]`),
    );
    const [before, after] = [counted("[local.zones[count.index], count.index]"), keyed("[each.key, each.value]")];
    const fix = [before, after + moves.join("")];
    expect(await shifted(withZones(before), [fix])).toEqual([]);
    expect(await shifted(withZones(before), [fix, [ZONES, MIDDLE]])).toHaveLength(1);
  });
});

test("the report on the public VPC module names the subnets", async () => {
  const code = vpc(`azs = ${ZONES}`, 'private_subnets = ["10.0.1.0/24", "10.0.2.0/24", "10.0.3.0/24"]');
  const [alarm] = await alarmsAfter(code, [
    [ZONES, MIDDLE],
    ['"10.0.2.0/24", ', ""],
  ]);
  expect(alarm?.message).toBe(
    "module.vpc has shifted: compared with HEAD, removing b replaces aws_subnet.private[1] (availability_zone and cidr_block) and destroys aws_subnet.private[2].",
  );
});

describe("the public security group module", () => {
  const RULES = '["http-80-tcp", "ssh-tcp", "https-443-tcp"]';
  const group = (...lines) => block("module sg", 'source = "terraform-aws-modules/security-group/aws"', ...lines);

  test("has its rules named when one leaves the middle", async () => {
    const [alarm] = await alarmsAfter(group(`ingress_rules = ${RULES}`), [['"ssh-tcp", ', ""]]);
    expect(alarm?.message).toBe(
      "module.sg has shifted: compared with HEAD, removing ssh-tcp updates or replaces aws_security_group_rule.ingress_rules[1] (rule) and destroys aws_security_group_rule.ingress_rules[2].",
    );
  });

  test("shifts when rules that are written out trade places", async () => {
    const [web, ssh] = ["{ from_port = 80, to_port = 80 }", "{ from_port = 22, to_port = 22 }"];
    const [alarm] = await alarmsAfter(group(`egress_with_cidr_blocks = [${web}, ${ssh}]`), [
      [`${web}, ${ssh}`, `${ssh}, ${web}`],
    ]);
    expect(alarm?.message).toContain(
      "reordering the list updates or replaces aws_security_group_rule.egress_with_cidr_blocks[0] and",
    );
  });

  test.each([
    ["a rule is appended", "", '"https-443-tcp"', '"https-443-tcp", "ntp-udp"'],
    ["a rule is changed in place", "", "ssh-tcp", "rdp-tcp"],
    ["the module is switched off", "create = false", '"ssh-tcp", ', ""],
  ])("is quiet where %s", async (_, setting, from, to) => {
    expect(await shifted(group(setting, `ingress_rules = ${RULES}`), [[from, to]])).toEqual([]);
  });
});

test.each([
  ["sensitive", 'sensitive(["hunter1", "hunter2", "hunter3"])', "name"],
  ["a credential", '["hunter1", "hunter2", "hunter3"]', "password"],
  ["a parameter's value", '["hunter1", "hunter2", "hunter3"]', "value"],
])("an item that is %s is not shown", async (_, list, argument) => {
  const code =
    locals(`things = ${list}`) +
    resource("count = 2", `${argument} = one(slice(local.things, count.index, count.index + 1))`);
  const alarms = await alarmsAfter(code, [['"hunter2", ', ""]]);
  expect(alarms.map(({ message }) => message).join()).toContain("removing an item");
  expect(JSON.stringify(alarms)).not.toContain("hunter");
});

test("a list of values is not shown for running beside a list of names", async () => {
  const lookups = ["value = element(local.things, each.value)", 'name = "${each.key}${each.value}"'];
  const code = withZones(locals('things = ["hunter1", "hunter2"]') + resource(BY_ZONE, ...lookups));
  const alarms = await alarmsAfter(code, [
    [ZONES, MIDDLE],
    ['"hunter1", ', ""],
  ]);
  expect(alarms).toHaveLength(1);
  expect(JSON.stringify(alarms)).not.toContain("hunter");
});

test.each(["terraform_data.zone[local.zones[0]].id", "element(values(terraform_data.zone), 0).id"])(
  "%s shifts only when another item comes first",
  async (first) => {
    const byName = "for_each = toset(local.zones)";
    const tree = withZones(block("resource terraform_data zone", byName) + resource(byName, `input = ${first}`));
    expect(await shifted(tree, [[ZONES, '["b", "c"]']])).toEqual(["terraform_data.r"]);
    for (const edit of [MIDDLE, APPEND]) expect(await shifted(tree, [[ZONES, edit]])).toEqual([]);
  },
);

test.each(["slice(local.zones, 0, each.value)", "[for i in range(each.value) : local.zones[i]]"])(
  "%s shifts when an item comes before the only one",
  async (earlier) => {
    const code = locals('zones = ["a"]') + keyed(earlier);
    expect(await shifted(code, [['["a"]', '["x", "a"]']])).toEqual(["terraform_data.r"]);
    expect(await shifted(code, [['["a"]', '["a", "x"]']])).toEqual([]);
  },
);

test("the index of element() can be changed where it is a setting", async () => {
  const code = resource("for_each = { web = 0 }", "input = element([10, 20], each.value)");
  expect(await shifted(code, [["web = 0", "web = 1"]])).toEqual([]);
});

test.each(["index(local.tiers, each.value)", "[10, 20][index(local.tiers, each.value)]"])(
  "a setting that %s looks for can be changed",
  async (input) => {
    const code = locals('tiers = ["low", "high"]') + resource('for_each = { web = "low" }', `input = ${input}`);
    expect(await shifted(code, [['web = "low"', 'web = "high"']])).toEqual([]);
    expect(await shifted(code, [['["low", "high"]', '["high", "low"]']])).toHaveLength(1);
  },
);

describe("an edit that reaches a block from afar", () => {
  const call = (...lines) => block("module m", 'source = "./m"', ...lines);
  const giver = locals(`zones = ${ZONES}`) + block("output zones", "value = local.zones");
  const over = (list) => resource(`for_each = { for i, zone in ${list} : zone => i }`, "input = each.value");
  const upstream = block("resource terraform_data up", `for_each = toset(${ZONES})`, 'input = "old"');

  test.each([
    ["an output", { "main.tf": call() + over("module.m.zones"), "m/main.tf": giver }],
    ["a splat of a call", { "main.tf": call("count = 1") + over("flatten(module.m[*].zones)"), "m/main.tf": giver }],
    ["a whole call", { "main.tf": call() + locals("m = module.m") + over("local.m.zones"), "m/main.tf": giver }],
    [
      "the outputs of two modules",
      {
        "main.tf": call() + over("module.m.passed"),
        "m/main.tf": call() + block("output passed", "value = module.m.zones"),
        "m/m/main.tf": giver,
      },
    ],
    ["the instances of a resource", { "main.tf": upstream + over("keys(terraform_data.up)") }],
  ])("is followed through %s", async (_, tree) => {
    expect(await shifted(tree, [[ZONES, MIDDLE]])).toEqual(["terraform_data.r"]);
  });
});

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { commitAll, repositoryOf, writeTree } from "../../testdata/harness/tree.ts";
import { fixIn, keyedBy, outcomeIn, refused } from "./testing/outcome.ts";

// What a case in testdata cannot hold: several commits, symbolic links, broken files, and tables of small variations.

const walker = (list, input = `${list}[count.index]`) =>
  `resource "terraform_data" "r" {\n  count = length(${list})\n  input = ${input}\n}\n`;
const names = (...items) => `locals {\n  names = ${JSON.stringify(items)}\n}\n${walker("local.names")}`;
const withDefault = `variable "names" {\n  default = ["a", "b"]\n}\n${walker("var.names")}`;

describe("the key", () => {
  const outcomeOf = (name, items, input) =>
    outcomeIn(
      repositoryOf({
        "main.tf": `locals {\n  ${name} = ${items}\n}\n${walker(`local.${name}`, input.replaceAll("ITEM", `local.${name}[count.index]`))}`,
      }),
    );

  test.each([
    ["policies", '["b", "a"]', "ITEM", ["b", "a"]],
    ["images", '["b", "a"]', "{ name = ITEM, description = ITEM }", ["b", "a"]],
    ["types", '["b", "a"]', '{ bucket = "x-${ITEM}" }', ["b", "a"]],
    ["secrets", '["b", "a"]', "{ secret_id = ITEM }", ["b", "a"]],
    ["api_keys", '["b", "a"]', "{ name = ITEM }", ["b", "a"]],
    ["items", '[{ api_key = "x", user = "b" }, { api_key = "y", user = "a" }]', "ITEM", ["b", "a"]],
    ["items", '[{ address = "b", weight = 1 }, { address = "a", weight = 2 }]', "ITEM", ["b", "a"]],
    ["ports", "[443, 80]", "{ port = ITEM }", ["443", "80"]],
    ["items", '[{ zone = "x", cidr = "b" }, { zone = "y", cidr = "a" }]', "ITEM", ["b", "a"]],
    ["items", '[{ mount = "b", size = 1 }, { mount = "a", size = 2 }]', "ITEM", ["b", "a"]],
    ["items", '[{ key = "b", value = 1 }, { key = "a", value = 2 }]', "ITEM", ["b", "a"]],
    ["items", '[{ display_name = "X", id = "b" }, { display_name = "Y", id = "a" }]', "ITEM", ["b", "a"]],
    ["items", '[{ role = "x", user = "b" }, { role = "y", user = "a" }]', "ITEM", ["x|b", "y|a"]],
    ["items", '[{ subnet_id = "x", vm_name = "b" }, { subnet_id = "y", vm_name = "a" }]', "ITEM", ["b", "a"]],
    ["items", '[{ first_name = "x", user = "b" }, { first_name = "y", user = "a" }]', "ITEM", ["b", "a"]],
    ["items", '[{ metadata = { name = "b" } }, { metadata = { name = "a" } }]', "ITEM", ["b", "a"]],
    ["items", '[["b", "x"], ["a", "y"]]', "{ name = ITEM[0], value = ITEM[1] }", ["b", "a"]],
    ["things", '["t3.small", "t3.large"]', '{ name = "pool-${ITEM}" }', ["t3.small", "t3.large"]],
  ])("of %s = %s, used as %s, is %j", async (name, items, input, keys) => {
    expect(await outcomeOf(name, items, input)).toEqual(keyedBy(...keys));
  });

  test.each([
    ["things", '["t3.small", "t3.large"]', "{ instance_type = ITEM }"],
    ["protocols", '["tcp", "udp"]', "{ protocol = ITEM }"],
    ["disk_sizes", "[10, 20]", "ITEM"],
    ["items", '[{ engine = "x", size = 1 }, { engine = "y", size = 2 }]', "ITEM"],
    ["items", '[{ ami_id = "x", key_name = "b" }, { ami_id = "y", key_name = "a" }]', "ITEM"],
    ["things", '["db.t3.micro", "db.r6g.large"]', "{ instance_class = ITEM }"],
    ["items", '[{ storage_class = "x", status = "on" }, { storage_class = "y", status = "off" }]', "ITEM"],
    ["things", "[3000, 6000]", "{ iops = ITEM }"],
    ["descriptions", '["First", "Second"]', "{ description = ITEM }"],
    ["things", '["b", "a"]', "{ api_key = ITEM }"],
    ["things", '["b", "a"]', "{ secret_string = ITEM }"],
    ["things", '["b", "a"]', "{ secret_data = ITEM }"],
    ["secrets", '["b", "a"]', "{ value = ITEM }"],
    ["items", '[{ private_key = "b", size = 1 }, { private_key = "a", size = 2 }]', "ITEM"],
    ["items", '[{ client_secret = "b" }, { client_secret = "a" }]', "ITEM"],
    ["passwords", '["b", "a"]', "{ key = ITEM }"],
    ["urls", '["postgres://u:secret@b/x", "postgres://u:secret@a/x"]', "{ url = ITEM }"],
    ["things", '["ssh-rsa AAAAB b", "ssh-rsa AAAAC a"]', "{ key = ITEM }"],
    ["things", "[jsonencode({ b = 1 }), jsonencode({ a = 1 })]", "{ document = ITEM }"],
    ["things", '["t3.small", "t3.large"]', "ITEM"],
    ["groups", '[["a", "b"], ["c", "d"]]', "ITEM"],
    ["files", '["${path.cwd}/b", "${path.cwd}/a"]', "basename(ITEM)"],
    ["things", '["b", "a"]', "sensitive(ITEM)"],
    ["flags", "[true, false]", "ITEM"],
    ["names", '[null, "a"]', "ITEM"],
  ])("of %s = %s, used as %s, does not exist", async (name, items, input) => {
    expect(await outcomeOf(name, items, input)).toEqual(refused("no-identity"));
  });

  test("is not completed by the kind of machine", async () => {
    const items = '[{ name = "a", instance_type = "x" }, { name = "a", instance_type = "y" }]';
    expect(await outcomeOf("items", items, "ITEM")).toEqual(refused("duplicate-keys"));
  });

  test("of parallel lists is the name, whichever is counted", async () => {
    const lists = 'locals {\n  ports = [80, 443]\n  names = ["b", "a"]\n}\n';
    const block = walker("local.ports", "{ port = local.ports[count.index], name = local.names[count.index] }");
    expect(await outcomeIn(repositoryOf({ "main.tf": lists + block }))).toEqual(keyedBy("b", "a"));
  });

  test("is not taken from a list of names that may be left out", async () => {
    const lists = 'locals {\n  ports = [80, 443]\n  names = ["b", "a"]\n}\n';
    const input = "{ port = local.ports[count.index], name = try(local.names[count.index], null) }";
    const cwd = repositoryOf({ "main.tf": lists + walker("local.ports", input) });
    expect(await outcomeIn(cwd)).toEqual(keyedBy("80", "443"));
  });

  test("is not taken from a list that a condition passes over", async () => {
    const code = `variable "custom" {\n  default = ["y", "x"]\n}\nlocals {\n  names = ["b", "a"]\n}
resource "terraform_data" "r" {
  count = var.custom == null ? length(local.names) : length(var.custom)
  input = var.custom == null ? local.names[count.index] : var.custom[count.index]
}\n`;
    expect(await outcomeIn(repositoryOf({ "main.tf": code }))).toEqual(refused("computed-index"));
  });
});

describe("an edit that is already committed", () => {
  function branch() {
    const cwd = repositoryOf({ "main.tf": names("a", "b", "c") });
    writeTree(cwd, { "main.tf": names("a", "c") });
    commitAll(cwd);
    return cwd;
  }

  test("is taken as applied", async () => {
    expect(await outcomeIn(branch())).toEqual(keyedBy("a", "c"));
  });

  test("is seen with --applied and an earlier commit", async () => {
    expect(await outcomeIn(branch(), { applied: "HEAD~1" })).toEqual(keyedBy("a", "b", "c"));
  });
});

test.each([
  ["moves to another file", { "main.tf": "", "other.tf": names("b", "c") }],
  ["becomes a variable", { "main.tf": withDefault.replace('"a", "b"', '"b", "c"') }],
])("a shift is seen when the list also %s", async (_, edit) => {
  const cwd = repositoryOf({ "main.tf": names("a", "b", "c") });
  writeTree(cwd, edit);
  expect(await outcomeIn(cwd)).toEqual(refused("list-shifted"));
});

test("a secret that is given without quotes is not shown", async () => {
  const code = `variable "names" {\n  type = list(string)\n  sensitive = true\n}\n${walker("var.names")}`;
  const { findings, errors } = await fixIn(repositoryOf({ "main.tf": code }), { env: { TF_VAR_names: "hunter2" } });
  expect([...findings, ...errors].map(({ message }) => message).join()).toMatch(/^(?!.*hunter2).+/s);
});

test("a var file that is new has shifted nothing", async () => {
  const cwd = repositoryOf({ "main.tf": withDefault });
  writeTree(cwd, { "prod.tfvars": 'names = ["a", "b", "c"]\n' });
  expect(await outcomeIn(cwd)).toEqual(keyedBy("a", "b", "c"));
});

test("declaring the real deployments settles a disagreement", async () => {
  const tree = { "main.tf": withDefault, "prod.tfvars": 'names = ["b"]\n' };
  expect(await outcomeIn(repositoryOf(tree))).toEqual(refused("deployments-disagree"));
  const declared = { ...tree, ".tfmod.hcl": 'deployment "." {\n  var_files = ["prod.tfvars"]\n}\n' };
  expect(await outcomeIn(repositoryOf(declared))).toEqual(keyedBy("b"));
});

test("a file that roots share through a symbolic link is left alone", async () => {
  const cwd = repositoryOf({ "dev/main.tf": withDefault, "prod/terraform.tfvars": 'names = ["b"]\n' });
  fs.symlinkSync("../dev/main.tf", path.join(cwd, "prod/main.tf"));
  commitAll(cwd);
  expect(await outcomeIn(cwd)).toEqual({ reasons: ["unrewritable-file", "unrewritable-file"], keys: [], broken: [] });
});

test.each([
  ["a caller", "root/main.tf", 'module "m" {\n  source = "../m"\n  names = ["b", \n}\n'],
  ["a var file", "m/prod.tfvars", 'names = ["b", \n'],
  ["a file with a reference", "m/outputs.tf", 'output "o" {\n  value = terraform_data.r[0].\n}\n'],
])("nothing moves while %s does not parse", async (_, file, text) => {
  const { keys, broken } = await outcomeIn(repositoryOf({ "m/main.tf": withDefault, [file]: text }));
  expect({ keys, broken }).toEqual({ keys: [], broken: [file] });
});

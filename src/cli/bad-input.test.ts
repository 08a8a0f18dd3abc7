import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { tfmod } from "../../testdata/harness/cli.ts";
import { git, readTree, scratch, writeTree } from "../../testdata/harness/tree.ts";
import { FORMATS } from "./options.ts";

const users = (list) => `resource "terraform_data" "user" {
  count = length(${list})
  input = ${list}[count.index]
}
`;
const FIXABLE = {
  "main.tf": users("var.names"),
  "variables.tf": 'variable "names" {\n  default = ["ann", "bob"]\n}\n',
};
const BINARY = Buffer.from([0, 5, 0xff]);
const link = (target) => (file) => fs.symlinkSync(target, file);
const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;
const local = (text) => `locals {\n  a = ${text}\n}\n`;
const chain = Array.from({ length: 300 }, (_, index) => `a${index} = local.a${index + 1}\n`);
const sized = (mebibytes) => (file) => {
  fs.writeFileSync(file, "");
  fs.truncateSync(file, mebibytes * 2 ** 20);
};

/** A module with one block to fix, and these files: each is its content, or a function that makes it. */
function moduleWith(files) {
  const cwd = scratch();
  writeTree(cwd, FIXABLE);
  for (const [name, content] of Object.entries(files)) {
    if (typeof content === "function") content(path.join(cwd, name));
    else writeTree(cwd, { [name]: content });
  }
  return cwd;
}

test.each([
  ["a.tf:2:7: error: curly quote", { "a.tf": local("“b”") }],
  ["terraform.tfvars:1:1: error: merge conflict", { "terraform.tfvars": "<<<<<<< HEAD\n" }],
  ["prod.tfvars: error: not UTF-8", { "prod.tfvars": Buffer.from('\ufeffnames = ["a"]\n', "utf16le") }],
  ["a.tf:1:1: error: NUL byte", { "a.tf": "\0\x01" }],
  ["terraform.tfvars:1:4: error: carriage return", { "terraform.tfvars": '# a\rnames = ["a"]\r' }],
  ["a.tf.json:1:11: error: invalid JSON; it takes no comma", { "a.tf.json": '{"a": {}, }' }],
  ["a.tf.json:1:1: error: invalid JSON; it takes no comments", { "a.tf.json": "// a\n{}" }],
  ["a.tf:1:1: error: module.m: no folder ./gone", { "a.tf": call("./gone") }],
  ["local.a is part of a cycle", { "a.tf": local("local.b"), "b.tf": "locals {\n  b = [local.a]\n}\n" }],
  ["local.a is part of a cycle", { "a.tf": local("[local /* the */ . /* same */ a]") }],
  ["cycle of module calls", { "a.tf": call("./m"), "m/main.tf": call("../") }],
  ["a.tf: error: its symbolic links form a cycle", { "a.tf": link("a.tf") }],
  ["m: error: its symbolic links form a cycle", { "a.tf": call("./m"), m: link("m") }],
  ["terraform.tfvars: error: cannot be read: it is a symbolic link", { "terraform.tfvars": link("unmounted") }],
  ["a.tf: error: larger than the limit", { "a.tf": sized(17) }],
  ["terraform.tfstate: error: larger than the limit", { "terraform.tfstate": sized(257) }],
  ["nested more than 100", { "a.tf": local(`"${"%{if true}".repeat(20_000)}${"%{endif}".repeat(20_000)}"`) }],
  ["a chain of more than 250", { "main.tf": users("local.a0"), "a.tf": `locals {\n${chain.join("")}a300 = []\n}\n` }],
  ["chains more than 1000", { "a.tf": local(`1${" + 1".repeat(2000)}`) }],
])("%s: nothing is written", (message, files) => {
  const cwd = moduleWith(files);
  expect(tfmod(cwd, "fix main.tf")).toEqual({ status: 1, stdout: expect.stringContaining(message), stderr: "" });
  expect(fs.readFileSync(path.join(cwd, "main.tf"), "utf8")).toBe(files["main.tf"] ?? FIXABLE["main.tf"]);
  expect(fs.readdirSync(cwd)).not.toContain("moved.tf");
});

test.each([
  ["what macOS and Emacs leave", { "._prod.tfvars": BINARY, "._main.tf": BINARY, ".#prod.tfvars": link("me@host") }],
  ["a Latin-1 byte in a comment", { "a.tf": Buffer.from("# café\n", "latin1") }],
  ["a source that init has yet to download", { "a.tf": call("./.terraform/modules/a/b") }],
  ["a link to its own folder", { loop: link(".") }],
  ["a local whose text only looks like a cycle", { "a.tf": local('"local.a"') }],
  ["a cycle that an override breaks", { "a.tf": local("local.a"), "override.tf": local("1") }],
  [
    "locals that meet again",
    { "a.tf": "locals {\n  a = [local.b, local.c]\n  b = local.c\n  c = local.d\n  d = 1\n}\n" },
  ],
  [
    "a binary file that the code reads",
    { "main.tf": users('(fileexists("a.zip") ? var.names : [])'), "a.zip": BINARY },
  ],
])("%s is no error", (_, files) => {
  expect(tfmod(moduleWith(files), "fix --dry-run").status).toBe(0);
});

test.each([
  ["check --state big.json", "big.json: error: larger than the limit"],
  ["verify /dev/zero", "error: larger than the limit"],
  ["verify deep.json", "deep.json: error: nested deeper than the limit"],
])("%s stops at a limit", (line, message) => {
  const deep = `{"format_version": "1.2", "planned_values": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  const cwd = moduleWith({ "big.json": sized(3000), "deep.json": deep });
  expect(tfmod(cwd, line)).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  ["lies outside the repository", (outside) => link(outside)],
  ["not a regular file", () => (file) => fs.mkdirSync(file)],
  ["list.json: not UTF-8", () => BINARY],
])("file() gives no keys: %s", (message, make) => {
  const outside = path.join(scratch(), "list.json");
  fs.writeFileSync(outside, '["a", "b"]');
  const list = local('jsondecode(file("list.json"))');
  const cwd = moduleWith({ "main.tf": users("local.a"), "a.tf": list, "list.json": make(outside) });
  expect(tfmod(cwd, "fix")).toMatchObject({ status: 0, stdout: expect.stringContaining(message) });
  expect(readTree(cwd)).not.toHaveProperty(["moved.tf"]);
});

test("a repository without git on PATH says so", () => {
  const cwd = moduleWith({});
  git(cwd, ["init", "--quiet"]);
  expect(tfmod(cwd, "fix", { env: { PATH: "/nowhere" } }).stderr).toContain("needs git on PATH");
});

describe.each(FORMATS)("the %s report", (format) => {
  const secret = (name, value) => `variable "${name}" {\n  sensitive = true\n  default   = ${value}\n}\n`;
  const generated = {
    variable: { password: { sensitive: true, default: "hunter2" }, names: { default: ["a", "b"] } },
    resource: { terraform_data: { user: { count: "${length(var.names)}", input: "${var.names[count.index]}" } } },
  };

  test("holds no sensitive value", () => {
    const cwd = moduleWith({
      "main.tf": secret("password", '"hunter2"') + FIXABLE["main.tf"],
      "keys/main.tf": secret("names", '["hunter2", "b"]') + FIXABLE["main.tf"],
      "inline/main.tf": users('sensitive(["hunter2", "b"])'),
      "json/main.tf.json": JSON.stringify(generated),
    });
    const { stdout, stderr } = tfmod(cwd, `fix --dry-run --format ${format}`);
    for (const folder of ["keys/", "inline/", "json/"]) expect(stdout + stderr).toContain(folder);
    expect(stdout + stderr).not.toContain("hunter2");
    if (format === "text") git(cwd, ["apply"], stdout);
  });
});

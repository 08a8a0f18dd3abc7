import { describe, expect, test } from "vitest";
import { repositoryOf } from "../../../testdata/harness/tree.ts";
import { analyze } from "../../engine/analyze.ts";
import { extract } from "../extract/extract.ts";
import { inline } from "../inline/inline.ts";

async function run(files, refactoring) {
  const cwd = repositoryOf(files);
  const { findings, errors, changes } = await (await analyze({ cwd, refactoring })).fixAll();
  const written = Object.fromEntries(changes.map(({ path, after }) => [path.slice(cwd.length + 1), after]));
  return { written, outcome: errors[0]?.message ?? findings[0].reason };
}

const take = (files, address = "terraform_data.a", options = {}) =>
  run(files, extract({ addresses: address.split(" "), module: "m", ...options }));
const resource = (name, body = "") => `resource "terraform_data" "${name}" {${body && `\n  ${body}\n`}}\n`;
const call = (body = "") => `module "m" {\n  source = "./m"\n${body && `  ${body}\n`}}\n`;
const removed = (from) => `removed {\n  from = ${from}.terraform_data.gone\n}\n`;
const INNER = 'module "inner" {\n  source = "./inner"\n}\n';
const HEREDOC = resource("a", "input = <<EOT\ntext\nEOT");
const crlf = (text) => text.replaceAll("\n", "\r\n");

describe("extract", () => {
  test("refuses a provider whose name a data source of the module has for another", async () => {
    const settings = 'terraform {\n  required_providers {\n    http = { source = "acme/http" }\n  }\n}\n';
    const files = {
      "main.tf": `${settings + call()}resource "http_item" "a" {}\n`,
      "m/main.tf": 'data "http" "a" {}\n',
    };
    expect(await take(files, "http_item.a")).toEqual({ written: {}, outcome: "unfit-module" });
  });

  test("keeps tabs in the caller and in heredocs, and needs no final newline", async () => {
    const text = 'variable "v" {}\n\nresource "terraform_data" "a" {\n\tinput = <<EOT\n\t${var.v}\nEOT\n}';
    const { written } = await take({ "main.tf": text });
    expect(written["main.tf"]).toBe('variable "v" {}\n\nmodule "m" {\n\tsource = "./modules/m"\n\n\tv = var.v\n}');
    expect(written["modules/m/main.tf"]).toBe(resource("a", "input = <<EOT\n\t${var.v}\nEOT"));
  });

  test("gives the module the line ends of its heredoc, and deletes a file that it empties", async () => {
    const { written } = await take(
      { "a.tf": resource("b"), "b.tf": crlf(HEREDOC) },
      "terraform_data.b terraform_data.a",
    );
    expect(written["modules/m/main.tf"]).toContain(crlf(HEREDOC));
    expect(written).toHaveProperty(["b.tf"], undefined);
  });

  test("names the output for all of a repeated call after its instances", async () => {
    const many = 'module "private" {\n  source = "./p"\n  count  = 2\n}\n';
    const files = { "main.tf": many + resource("a", "input = module.private"), "p/main.tf": resource("b") };
    const { written } = await take(files, "module.private");
    expect(written["main.tf"]).toContain("input = module.m.private_instances");
  });

  test("passes a provider's source and its lowest version", async () => {
    const settings =
      'terraform {\n  required_providers {\n    gh = { source = "integrations/github", version = "~> 6.2" }\n  }\n}\n';
    const { written } = await take(
      { "main.tf": `${settings}resource "github_team" "a" {\n  provider = gh\n}\n` },
      "github_team.a",
    );
    expect(written["modules/m/versions.tf"]).toContain(
      'gh = {\n      source  = "integrations/github"\n      version = ">= 6.2"',
    );
  });

  test("passes a whole resource where try may be probing for an attribute", async () => {
    const text = resource("a", "input = try(terraform_data.b[count.index].missing, 1)") + resource("b", "count = 1");
    expect((await take({ "main.tf": text })).written["modules/m/main.tf"]).toContain(
      "try(var.b_instances[count.index].missing, 1)",
    );
  });

  const a = resource("a");
  const ephemeral = 'variable "v" {\n  ephemeral = true\n}\nlocals {\n  l = [var.v, 1]\n  k = local.l\n}\n';
  test.each([
    ["terraform_data.a is not declared", { "main.tf": resource("b") }],
    ["not the address of a whole block", { "main.tf": a }, "terraform_data.a[0]"],
    ["cannot-cross", { "main.tf": 'variable "v" {}\n' }, "var.v"],
    ["cannot-cross", { "main.tf": resource("tfmod_guard_1") }, "terraform_data.tfmod_guard_1"],
    ["cannot-cross", { "main.tf": ephemeral + resource("a", "input = local.l") }],
    ["cannot-cross", { "main.tf": a, "a.tftest.hcl": 'run "r" {\n  expect_failures = [terraform_data.a]\n}\n' }],
    [
      "cannot-cross",
      { "main.tf": 'locals {\n  l = "a"\n}\nterraform {\n  backend "local" {\n    path = local.l\n  }\n}\n' },
      "local.l",
    ],
    ["overridden-block", { "main.tf": a, "override.tf": a }],
    ["overridden-block", { "main.tf": a, "main.tofu": a }],
    ["unrewritable-file", { "main.tf.json": '{ "resource": { "terraform_data": { "a": {} } } }' }],
    ["shadowed-name", { "main.tf": resource("b") + resource("a", "input = [for var in [1] : terraform_data.b.id]") }],
    ["old-terraform", { "main.tf": `terraform {\n  required_version = "~> 1.0.0"\n}\n${a}` }],
    ["conflicting-move", { "main.tf": `${a}removed {\n  from = module.m\n}\n` }],
    ["conflicting-move", { "main.tf": INNER + removed("module.inner"), "inner/main.tf": a }, "module.inner"],
    ["unfit-module", { "main.tf": a }, undefined, { module: "1st" }],
    ["unfit-module", { "main.tf": a }, undefined, { source: "../outside" }],
    ["unfit-module", { "main.tf": a, "modules/m/main.tf": resource("b") }],
    ["unfit-module", { "main.tf": a + call("count  = 1"), "m/main.tf": resource("b") }],
    ["unfit-module", { "main.tf": a + call(), "m/main.tf": a }],
    ["whole-module-read", { "main.tf": a + call() + resource("c", "input = module.m"), "m/main.tf": resource("b") }],
    ["mixed-line-ends", { "main.tf": HEREDOC + call(), "m/main.tf": crlf(resource("b")) }],
  ])("refuses (%#): %s", async (expected, files, address?, options?) => {
    expect(await take(files, address, options)).toEqual({ written: {}, outcome: expect.stringContaining(expected) });
  });
});

describe("inline", () => {
  test("renames a label, and not the comment after it", async () => {
    const files = { "main.tf": call() + resource("a"), "m/main.tf": 'resource "terraform_data" "a" /* a */ {}\n' };
    const { written } = await run(files, inline({ call: "module.m" }));
    expect(written["main.tf"]).toContain('resource "terraform_data" "m_a" /* a */ {}');
  });

  const put = (files) => run({ "main.tf": call(), ...files }, inline({ call: "module.m" }));
  const requiring = (version) =>
    `terraform {\n  required_providers {\n    aws = {\n      source  = "hashicorp/aws"\n      version = "${version}"\n    }\n  }\n}\n`;

  test.each([
    ["~> 5.2", ">= 4.0", undefined],
    [">= 4.0", "~> 5.2", "~> 5.2"],
    [">= 4.0", "< 6.0", ">= 4.0, < 6.0"],
  ])("joins the caller's constraint %s with the module's %s", async (outer, inner, joined) => {
    const { written } = await put({ "versions.tf": requiring(outer), "m/main.tf": requiring(inner) + resource("a") });
    expect(written["versions.tf"]).toBe(joined && requiring(joined));
  });

  test("keeps a constant from a provider's validation only where a block may have no instances", async () => {
    const variables = ["key", "name"].map((name) => `variable "${name}" {\n  default = null\n}\n`).join("");
    const blocks =
      'resource "aws_kms_alias" "a" {\n  count = 0\n  name  = var.key\n}\nresource "aws_sns_topic" "a" {\n  name = var.name\n}\n';
    const { written } = await put({ "m/main.tf": variables + blocks });
    expect(written["variables.tf"]).toBe('variable "inlined_m_key" {\n  default = null\n}\n');
    expect(written["main.tf"]).toContain("name = null");
  });

  test("does not take a name that a removed block uses", async () => {
    const { written } = await put({
      "old.tf": "removed {\n  from = terraform_data.a\n}\n",
      "m/main.tf": resource("a"),
    });
    expect(written["main.tf"]).toBe(resource("m_a"));
  });

  test("leaves a module that has tests", async () => {
    const { written } = await put({ "m/main.tf": resource("a"), "m/a.tftest.hcl": 'run "r" {}\n' });
    expect(Object.keys(written)).toEqual(["main.tf", "moved.tf"]);
  });

  test.each([
    ["unfit-module", { "main.tf": 'module "m" {\n  source = "example/m/aws"\n}\n' }],
    ["unfit-module", { "m/main.tf": 'provider "aws" {\n  region = "eu-west-1"\n}\n' }],
    ["unfit-module", { "m/main.tf": resource("tfmod_guard_1") }],
    ["unfit-module", { "m/main.tf.json": "{}" }],
    ["conflicting-move", { "m/main.tf": INNER + removed("module.inner"), "m/inner/main.tf": resource("a") }],
    [
      "conflicting-move",
      { "old.tf": removed("module.m.module.inner"), "m/main.tf": INNER, "m/inner/main.tf": resource("a") },
    ],
    ["overridden-block", { "m/main.tf": resource("a"), "m/override.tf": resource("a") }],
    ["mixed-line-ends", { "m/main.tf": crlf(HEREDOC) }],
    [
      "cannot-cross",
      {
        "main.tf": call('v = "secret"'),
        "m/main.tf": `variable "v" {\n  ephemeral = true\n}\n${resource("a", "input = ephemeralasnull(var.v)")}`,
      },
    ],
    [
      "cannot-cross",
      {
        "main.tf": call() + resource("a", "input = ephemeralasnull(module.m.o)"),
        "m/main.tf": 'output "o" {\n  value     = "secret"\n  ephemeral = true\n}\n',
      },
    ],
    ["cannot-cross", { "m/main.tf": resource("a"), "a.tftest.hcl": "override_module {\n  target = module.m\n}\n" }],
  ])("refuses (%#): %s", async (outcome, files) => {
    expect(await put(files)).toEqual({ written: {}, outcome });
  });
});

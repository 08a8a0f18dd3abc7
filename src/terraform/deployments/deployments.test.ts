import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { moduleIn } from "../../../testdata/harness/model.ts";
import { repositoryOf } from "../../../testdata/harness/tree.ts";
import { loadParser } from "../../hcl/parser.ts";
import { backendOf, requiredVersions } from "../config/settings.ts";
import { parseState } from "../state/state-file.ts";
import { deploymentsIn } from "./deployments.ts";

beforeAll(() => loadParser());

const OPTIONAL = 'variable "names" {\n  default = []\n}\n';
const REQUIRED = 'variable "names" {}\n';
const SETS = 'names = ["a"]\n';
const shared = (code, values) => ({ [code]: 'variable "region" {}\n', [values]: `${SETS}region = "a"\n` });
const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;
const settings = (block) => `${OPTIONAL}terraform {\n  ${block}\n}\n`;

function deploymentsOf(tree, dir = "app") {
  const module = moduleIn(tree, dir);
  return deploymentsIn(module.project).of(module);
}

describe("the var files of each deployment", () => {
  const varFilesOf = (tree) =>
    deploymentsOf(tree)
      .map(({ dir, flags }) => flags.map(({ file }) => path.relative(dir, file).replaceAll(path.sep, "/")).join(" "))
      .sort();

  test.each([
    ["beside the root", "prod.tfvars", {}],
    ["below it", "envs/prod/terraform.tfvars", {}],
    ["elsewhere", "../config/prod.tfvars", {}],
    ["beside code that has no such variable", "../envs/prod/prod.tfvars", { "envs/prod/backend.tf": "terraform {}\n" }],
    ["of another root that lacks this variable", "../other/prod.tfvars", shared("other/main.tf", "other/prod.tfvars")],
    ["that the folder above loads by itself", "../terraform.tfvars", shared("main.tf", "terraform.tfvars")],
    ["that git ignores", "prod.tfvars", { ".gitignore": "*.tfvars\n" }],
    ["in folders that hold only what git ignores", "envs/prod/terraform.tfvars", { ".gitignore": "*.tfvars\n" }],
    ["whose name only ends like a sample's", "launch-template.tfvars", {}],
    ["whose name only starts like a sample's", "sites/example.com.tfvars", {}],
  ])("include one %s", (_, file, others) => {
    const tree = { "app/main.tf": OPTIONAL, [path.posix.join("app", file)]: SETS, ...others };
    expect(varFilesOf(tree)).toEqual(["", file]);
  });

  test.each([
    ["loads by itself", { "app/terraform.tfvars": SETS, "app/a.auto.tfvars": SETS }],
    ["is a sample", { "app/example.tfvars": SETS, "app/terraform.tfvars.example": SETS }],
    ["sets none of its variables", { "app/backend.tfvars": 'bucket = "a"\n' }],
    ["is another root's", { "other/main.tf": OPTIONAL, "other/prod.tfvars": SETS }],
    ["another root loads by itself", shared("other/main.tf", "other/terraform.tfvars")],
    ["suits neither it nor the code beside it", { "other/main.tf": "# None\n", "other/a.tfvars": `${SETS}size = 1\n` }],
    [
      "has values of other types",
      { "app/main.tf": 'variable "names" {\n  type = bool\n  default = true\n}\n', "a.tfvars": SETS },
    ],
    ["lies elsewhere and does not parse", { "docs/a.tfvars": "names = <yours>\n" }],
    ["was downloaded", { "app/.terraform/modules/m/prod.tfvars": SETS }],
  ])("leave out one that %s", (_, others) => {
    expect(varFilesOf({ "app/main.tf": OPTIONAL, ...others })).toEqual([""]);
  });

  test.each([
    ["also one alone, if the next overrides it", SETS + 'region = "a"\n', ["a.tfvars", "a.tfvars b.tfvars"]],
    ["only together, if the next needs what the first sets", SETS, ["a.tfvars b.tfvars"]],
  ])("that are named are passed %s", (_, second, expected) => {
    const code = `${REQUIRED}variable "region" {}\n`;
    const root = repositoryOf({ "main.tf": code, "a.tfvars": `${SETS}region = "a"\n`, "b.tfvars": second });
    const module = moduleIn(root, ".", {
      flags: ["a.tfvars", "b.tfvars"].map((name) => ({ file: path.join(root, name) })),
    });
    const found = deploymentsIn(module.project).of(module);
    expect(found.map((one) => deploymentsIn(module.project).describe(one).replace(",", "")).sort()).toEqual(expected);
  });

  test("are never none where only they set a required variable", () => {
    const tree = { "app/main.tf": REQUIRED, "app/dev.tfvars": SETS, "app/prod.tfvars": SETS };
    expect(varFilesOf(tree)).toEqual(["dev.tfvars", "prod.tfvars"]);
  });

  test("are layered where each sets only some of the required variables", () => {
    const tree = {
      "app/main.tf": `${REQUIRED}variable "region" {}\n`,
      "app/common.tfvars": 'region = "a"\n',
      "app/dev.tfvars": SETS,
      "app/prod.tfvars": SETS,
    };
    const layers = varFilesOf(tree).map((files) => files.split(" ").sort().join(" "));
    expect(layers.sort()).toEqual(["common.tfvars dev.tfvars", "common.tfvars prod.tfvars"]);
  });
});

describe("the committed values", () => {
  const isTrusted = (tree, dir?) => deploymentsOf(tree, dir).every(({ whyPublished }) => whyPublished === undefined);

  test.each([
    ["no backend", OPTIONAL],
    ["a local backend", settings('backend "local" {}')],
    ["a whole backend", settings('backend "s3" {\n bucket = "a"\n key = "b"\n }')],
    ["a cloud block", settings("cloud {}")],
    ["a backend with no key", settings('backend "s3" { bucket = "a" }')],
    ["a required variable that nothing sets", REQUIRED],
    ["a secret that nothing sets", 'variable "token" {\n  sensitive = true\n}\n'],
  ])("are trusted with %s", (_, code) => {
    expect(isTrusted({ "app/main.tf": code })).toBe(true);
  });

  test.each([
    ["only an example as caller", { "app/main.tf": OPTIONAL, "app/examples/a/main.tf": call("../..") }],
    ["a folder named like an example as caller", { "app/main.tf": OPTIONAL, "app/Example-a/main.tf": call("..") }],
    ["only integration tests as caller", { "app/main.tf": OPTIONAL, "integration_tests/main.tf": call("../app") }],
    ["only a test file as caller", { "app/main.tf": OPTIONAL, "tests/a.tftest.hcl": `run "a" {\n${call("./app")}}\n` }],
    ["only a test as caller", { "app/main.tf": OPTIONAL, "test/a/main.tf": call("../../app") }],
    [
      "a caller by URL",
      { "app/main.tf": OPTIONAL, "live/main.tf": call("git::https://example.com/a.git//app?ref=v1") },
    ],
  ])("are not trusted with %s", (_, tree) => {
    expect(isTrusted(tree)).toBe(false);
  });

  test("are not trusted under modules/ with no caller", () => {
    expect(isTrusted({ "modules/app/main.tf": OPTIONAL }, "modules/app")).toBe(false);
  });
});

test.each([
  ["nothing calls it", { "app/main.tf": OPTIONAL }, true],
  ["a root calls it", { "app/main.tf": OPTIONAL, "live/main.tf": call("../app") }, false],
  ["a root calls it from JSON", { "app/main.tf": "", "main.tf.json": '{"module":{"m":{"source":"./app"}}}' }, false],
  ["it is called, and has a backend", { "app/main.tf": settings('backend "s3" {}'), "main.tf": call("./app") }, true],
  [
    "it is called, and has a var file",
    { "app/main.tf": OPTIONAL, "app/a.tfvars": SETS, "main.tf": call("./app") },
    true,
  ],
  [
    "it is called, and sets up a provider",
    { "app/main.tf": 'provider "a" {\n  b = 1\n}\n', "main.tf": call("./app") },
    true,
  ],
  ["only its tests have one", { "app/main.tf": OPTIONAL, "app/tests/a.tfvars": SETS, "main.tf": call("./app") }, false],
  ["only a download calls it", { "app/main.tf": OPTIONAL, ".terragrunt-cache/main.tf": call("../app") }, true],
])("whether a folder is a root when %s", (_, tree, isRoot) => {
  const module = moduleIn(tree, "app");
  expect(deploymentsIn(module.project).isRoot(module)).toBe(isRoot);
});

test("an override file replaces the backend and required_version, wherever its name sorts", () => {
  const tree = {
    "app/a_override.tf": 'terraform {\n  required_version = ">= 1.5"\n  backend "s3" {}\n}\n',
    "app/main.tf": 'terraform {\n  required_version = "< 1.0"\n  backend "local" {}\n}\n',
  };
  const module = moduleIn(tree, "app");
  expect(backendOf(module)?.labels).toEqual(["s3"]);
  expect(requiredVersions(module).map(({ constraint }) => constraint)).toEqual([">= 1.5"]);
});

const USER = 'variable "name" {}\nresource "terraform_data" "user" {\n  input = var.name\n}\n';

function stateText(name, lineage = name, serial = 1) {
  const instances = [{ attributes: { input: name } }];
  const resources = [{ mode: "managed", type: "terraform_data", name: "user", instances }];
  return JSON.stringify({ version: 4, lineage, serial, resources });
}

describe("local states", () => {
  const withBackend = (body) => `${USER}terraform {\n  backend "local" {\n    ${body}\n  }\n}\n`;
  const base = { "app/main.tf": USER, "app/terraform.tfstate": stateText("ann") };

  test("are read from workspace_dir", () => {
    const tree = {
      ...base,
      "app/main.tf": withBackend('workspace_dir = "states"'),
      "app/states/prod/terraform.tfstate": stateText("bob"),
    };
    const found = deploymentsOf(tree).filter(({ state }) => state);
    expect(found.map(({ workspace }) => workspace)).toEqual(["default", "prod"]);
  });

  test.each([
    ["alone", {}, true],
    ["beside their backup", { "app/terraform.tfstate.backup": stateText("ann") }, true],
    ["beside another state file", { "app/prod.tfstate": stateText("bob") }, false],
    ["where a variable names the folder", { "app/main.tf": withBackend("workspace_dir = var.name") }, false],
  ])("stand for every deployment, or not, %s", (_, others, isComplete) => {
    expect(deploymentsOf({ ...base, ...others }).every(({ isCertain }) => isCertain)).toBe(isComplete);
  });
});

describe("a state that is given beside those in .tfmod.hcl", () => {
  const stateOf = (...args: Parameters<typeof stateText>) => parseState(Buffer.from(stateText(...args)), args.join());

  function statesByName(declared, state) {
    const dir = repositoryOf({ "main.tf": USER });
    const module = moduleIn(dir, ".", {
      declared: declared.map(([text, own]) => ({ dir, flags: [{ name: "name", text }], isCertain: true, state: own })),
      states: [{ state, dir }],
    });
    const found = deploymentsIn(module.project).of(module);
    return found.map(({ flags, state: own }) => `${flags[0].text}: ${own?.origin ?? "none"}`).sort();
  }

  test.each([
    ["goes to the deployment that has none", "bob", stateOf("bob"), ["ann: ann", "bob: bob"]],
    ["goes there by its lineage where both fit", "ann", stateOf("ann", "b"), ["ann: ann", "ann: ann,b"]],
    ["is not taken for another's if it is a copy", "bob", stateOf("ann"), ["ann: ann", "bob: none"]],
    ["nor if it is a later one", "bob", stateOf("ann", "ann", 2), ["ann: ann", "ann: ann,ann,2", "bob: none"]],
  ])("%s", (_, other, state, expected) => {
    expect(statesByName([["ann", stateOf("ann")], [other]], state)).toEqual(expected);
  });

  test("is a further deployment where each has its own", () => {
    expect(statesByName([["ann", stateOf("ann")]], stateOf("bob"))).toEqual(["ann: ann", "ann: bob"]);
  });
});

test.each([
  ["fills a gap in each", "token", ["dev", "prod"], true],
  ["fills a gap in the only one", "token", ["dev"], true],
  ["replaces a value in the only one", "name", ["dev"], false],
  ["replaces a value in each of several", "name", ["dev", "prod"], false],
  ["replaces a default in each of several", "names", ["dev", "prod"], false],
])("whether listed deployments stay certain under a --var that %s", (_, name, listed, isCertain) => {
  const dir = repositoryOf({ "main.tf": `${USER}${OPTIONAL}variable "token" {}\n` });
  const declared = listed.map((text) => ({ dir, flags: [{ name: "name", text }], isCertain: true }));
  const module = moduleIn(dir, ".", { declared, flags: [{ name, text: "a" }] });
  const found = deploymentsIn(module.project).of(module);
  expect(found.map((one) => one.isCertain)).toEqual(listed.map(() => isCertain));
});

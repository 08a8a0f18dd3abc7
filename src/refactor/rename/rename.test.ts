import { describe, expect, test } from "vitest";
import { readTree, repositoryOf, type Tree, writeTree } from "../../../testdata/harness/tree.ts";
import { type Options, preview, write } from "../../index.ts";
import { rename, renameMatching } from "./rename.ts";

const resource = (name: string, body = "") => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const moved = (from: string, to: string) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;
const call = (name: string, body = "") => `module "${name}" {\n  source = "./m"\n${body}\n}\n`;
const OPTIONAL = 'variable "a" {\n  default = 1\n}\n';

async function run(cwd: string, line: string, options: Options = {}) {
  const [from, to, dir = "."] = line.split(" ");
  const refactoring = from!.startsWith("/") ? renameMatching(new RegExp(from!.slice(1, -1)), to!) : rename(from!, to!);
  const { findings, errors, changes } = await preview({ cwd, env: {}, paths: [dir], refactoring, ...options });
  write(changes);
  const said = [...errors, ...findings].map(({ message }) => message).concat(findings.flatMap(({ notes }) => notes));
  return { reason: findings.find(({ reason }) => reason)?.reason, said: said.join("\n"), tree: readTree(cwd) };
}

async function expectRefusal(files: Tree, line: string, reason: string | undefined, options?: Options) {
  const result = await run(repositoryOf(files), line, options);
  expect(result).toMatchObject({ reason, tree: files });
  return result.said;
}

test("a guard's message takes the new name", async () => {
  const guard = (names: string) =>
    resource("tfmod_guard_1", `lifecycle {\n  postcondition {\n    error_message = "Of ${names}."\n  }\n}`);
  const cwd = repositoryOf({
    "main.tf": 'variable "a" {}\n' + call("m"),
    "m/main.tf": resource("a"),
    "guard.tf": guard("var.a, var.a_b, module.m.terraform_data.a and terraform_data.a"),
  });
  await run(cwd, "var.a b");
  await run(cwd, "terraform_data.a b m");
  const { tree } = await run(cwd, "module.m n");
  expect(tree["guard.tf"]).toBe(guard("var.b, var.a_b, module.n.terraform_data.b and terraform_data.a"));
});

test("says that a remote module which is not downloaded may show its new folder", async () => {
  const cwd = repositoryOf({ "main.tf": 'module "m" {\n  source = "org/m/aws"\n}\n' });
  expect((await run(cwd, "module.m n")).said).toContain("If it puts path.module into a value");
});

describe("names", () => {
  const files = { "main.tf": resource("a") + resource("b") + OPTIONAL + call("m"), "m/main.tf": "" };

  test.each([
    ["terraform_data.a b", "name-taken"],
    ["terraform_data.a a", "invalid-name"],
    ["terraform_data.a 1a", "invalid-name"],
    ['terraform_data.a c"', "invalid-name"],
    ["terraform_data.a null_resource.a", "invalid-name"],
    ["terraform_data.a terraform_data.c[0]", "invalid-name"],
    ["var.a source", "invalid-name"],
    ["/^[ab]$/ c", "name-taken"],
  ])("refuses %s", (line, reason) => expectRefusal(files, line, reason).then(() => {}));

  test.each([
    ["terraform_data.z b", /has no terraform_data.z, and already has terraform_data.b/],
    ["terraform_data.a[0] c", /not the address of one block/],
    ["module.m.terraform_data.a c", /--dir/],
    ["/zz/ c", /changes the name of no/],
  ])("says what is wrong with %s", async (line, message) => {
    expect(await expectRefusal(files, line, undefined)).toMatch(message);
  });

  test.each([
    ["/(.*)/ x_$1", "x_old_a_"],
    ["/_?$/ _1", "old_a_1"],
    ["/_/ -", "old-a-"],
    ["/^terraform_data\\.old_(.*)/ terraform_data.$1", "a_"],
  ])("%s gives %s", async (line, name) => {
    const { tree } = await run(repositoryOf({ "main.tf": resource("old_a_") + resource("tfmod_guard_1") }), line);
    expect(tree["main.tf"]).toBe(resource(name) + resource("tfmod_guard_1"));
  });

  test("data sources can swap", async () => {
    const code = (a, b) => `data "http" "${a}" {}\ndata "http" "${b}" {\n  url = data.http.${a}.url\n}\n`;
    const { tree } = await run(repositoryOf({ "main.tf": code("a_b", "b_a") }), "/(.)_(.)/ $2_$1");
    expect(tree).toEqual({ "main.tf": code("b_a", "a_b") });
  });

  test("follows into nested blocks that are named like top-level ones, and not into iterators", async () => {
    const body = (name) =>
      `variable {\n  type = local.${name}\n}\ndynamic "local" {\n  for_each = local.${name}\n  content {\n    x = local.value\n  }\n}`;
    const code = (name) => `locals {\n  ${name} = []\n}\n${resource("r", body(name))}`;
    expect((await run(repositoryOf({ "main.tf": code("value") }), "local.value items")).tree["main.tf"]).toBe(
      code("items"),
    );
  });
});

describe("moves", () => {
  const [a, b] = ["terraform_data.a", "terraform_data.b"];

  test.each([
    ["a move leaves the new name", moved(b, "terraform_data.z") + resource("z"), "conflicting-move"],
    ["an earlier name has moves of instances", moved(`${b}[0]`, `${b}["x"]`) + moved(b, a), "conflicting-move"],
    ["a removed block has the new name", `removed {\n  from = ${b}\n}\n`, "name-taken"],
    ["Terraform is too old", 'terraform {\n  required_version = "~> 1.0.0"\n}\n', "old-terraform"],
  ])("refuses where %s", async (_, code, reason) => {
    await expectRefusal({ "main.tf": resource("a") + code }, `${a} b`, reason);
  });

  test("refuses a name that a caller's move has left", async () => {
    const files = {
      "main.tf": call("m") + resource("z") + moved(`module.m.${b}`, "terraform_data.z"),
      "m/main.tf": resource("a"),
    };
    await expectRefusal(files, `${a} b m`, "conflicting-move");
  });

  test("refuses a call where a caller's move follows one of the module's own", async () => {
    const files = (name: string) => ({
      "main.tf": call("m") + moved(`module.m.${name}[0]`, `module.m.${name}["x"]`),
      "m/main.tf": resource("b", 'for_each = toset(["x"])') + moved(a, b),
    });
    await expectRefusal(files(b), "module.m n", "conflicting-move");
    expect((await run(repositoryOf(files(a)), "module.m n")).tree["main.tf"]).toContain('module "n"');
  });

  test("refuses the name of a block whose deletion is not applied", async () => {
    const cwd = repositoryOf({ "main.tf": resource("a") + resource("b") });
    writeTree(cwd, { "main.tf": resource("a") });
    expect((await run(cwd, `${a} b`)).reason).toBe("name-taken");

    const resources = ["a", "b"].map((name) => ({
      mode: "managed",
      type: "terraform_data",
      name,
      instances: [{ attributes: {} }],
    }));
    await expectRefusal(
      { "main.tf": resource("a"), "terraform.tfstate": JSON.stringify({ version: 4, resources }) },
      `${a} b`,
      "name-taken",
    );
  });
});

describe("variables", () => {
  test("a rename back takes the old name's blocks away", async () => {
    const cwd = repositoryOf({ "main.tf": OPTIONAL });
    await run(cwd, "var.a b");
    const { tree } = await run(cwd, "var.b a");
    expect(tree["main.tf"]).toBe(OPTIONAL);
    expect(tree["moved.tf"]).toMatch(/^variable "b"/);
    expect(tree["moved.tf"]).not.toContain("var.a");
  });

  test("keeps no old name where the variable is required, or with no guard", async () => {
    expect((await run(repositoryOf({ "main.tf": 'variable "a" {}\n' }), "var.a b")).said).toContain("TF_VAR_a");
    const { tree } = await run(repositoryOf({ "main.tf": OPTIONAL }), "var.a b", { guard: false });
    expect(Object.keys(tree)).toEqual(["main.tf"]);
  });

  test("keeps the old name of a required variable whose value in a var file could stand in for another", async () => {
    const { tree } = await run(
      repositoryOf({ "main.tf": 'variable "a" {}\n', "terraform.tfvars": "a = 1\n" }),
      "var.a b",
    );
    expect(tree["moved.tf"]).toContain("tfmod_renamed_a");
  });

  test("before terraform_data, a validation stops the plan", async () => {
    const files = { "main.tf": `terraform {\n  required_version = "~> 1.3.0"\n}\n${OPTIONAL}` };
    expect((await run(repositoryOf(files), "var.a b")).tree["moved.tf"]).toMatch(/^variable "a" \{[^}]*validation/);
  });

  test("refuses a new name that would pick up a value", async () => {
    await expectRefusal({ "main.tf": OPTIONAL, "terraform.tfvars": "b = 2\n" }, "var.a b", "name-taken");
    await expectRefusal({ "main.tf": OPTIONAL }, "var.a b", "name-taken", { env: { TF_VAR_b: "2" } });
  });

  test("leaves an ignored var file to the user, and prints nothing of it", async () => {
    const files = { "main.tf": OPTIONAL, ".gitignore": "*.tfvars\n", "terraform.tfvars": 'a = "hunter2"\n' };
    expect(await expectRefusal(files, "var.a b", "unrewritable-file")).not.toContain("hunter2");
    const { tree } = await run(repositoryOf({ ...files, "terraform.tfvars": 'b = "hunter2"\n' }), "var.a b");
    expect(tree["main.tf"]).toContain('"b"');
  });

  test("each root's own var files are kept apart", async () => {
    const files = {
      "x/main.tf": OPTIONAL,
      "x/prod.tfvars": "a = 2\n",
      "y/main.tf": OPTIONAL,
      "y/prod.tfvars": "a = 3\n",
    };
    const { tree } = await run(repositoryOf(files), "var.a b x");
    expect([tree["x/prod.tfvars"], tree["y/prod.tfvars"]]).toEqual(["b = 2\n", "a = 3\n"]);
    await expectRefusal({ ...files, "y/prod.tfvars": "" }, "var.a b x", "shared-setting");
  });

  test.each(["a", "b"])(
    "refuses a test's variable that would be lost to or picked up by another module's %s",
    async (name) => {
      const tests = 'variables {\n  a = 2\n}\nrun "own" {}\nrun "other" {\n  module {\n    source = "./m"\n  }\n}\n';
      const files = { "main.tf": OPTIONAL, "m/main.tf": OPTIONAL.replace('"a"', `"${name}"`), "a.tftest.hcl": tests };
      await expectRefusal(files, "var.a b", name === "a" ? "shared-setting" : "name-taken");
    },
  );
});

describe("outputs", () => {
  const OUTPUT = 'output "id" {\n  value = 1\n}\n';
  const reading = (expression: string) => ({
    "main.tf": call("one") + call("many", "  count = 2") + resource("r", `  input = ${expression}`),
    "m/main.tf": OUTPUT,
  });

  test.each([
    "module.one",
    "module.one[var.key]",
    "keys(module.one)",
    "values(module.one)[0]",
    "[for name, value in module.one : value]",
    "merge(module.one, { other = 1 }).id",
    "try(module.many[0], { id = null }).id",
    "concat(module.many, terraform_data.other)[*].id",
    "toset(module.many)",
  ])("refuses %s", async (expression) => {
    await expectRefusal(reading(expression), "output.id key m", "unfollowed-use");
  });

  test.each([
    "one(module.many).@",
    "element(module.many, 1).@",
    "(var.on ? module.one : null).@",
    "module.one != null ? length(module.many) : { id = 1 }.id",
    "flatten([module.many, module.many])[0].@",
    "merge([for item in module.many : { (item.@) = item }]...)[var.key].@",
    "[for item in module.many : [for item in [{ id = item.@ }] : item.id]]",
  ])("follows %s", async (expression) => {
    const { tree } = await run(repositoryOf(reading(expression.replaceAll("@", "id"))), "output.id key m");
    expect(tree["main.tf"]).toBe(reading(expression.replaceAll("@", "key"))["main.tf"]);
  });

  test.each(["output.id key m", "module.one key"])("%s follows into the key of an import's address", async (line) => {
    const files = { ...reading("1"), "import.tf": 'import {\n  to = terraform_data.r[module.one.id]\n  id = "x"\n}\n' };
    expect((await run(repositoryOf(files), line)).tree["import.tf"]).toMatch(/\[module\.(one\.key|key\.id)\]/);
  });

  test("refuses a new name that a lookup would start to find", async () => {
    await expectRefusal(reading('lookup(module.one, "key", 0)'), "output.id key m", "name-taken");
  });

  test("lists the readers of a root's state, and refuses one that would carry on without the output", async () => {
    const state = (dir) =>
      `data "terraform_remote_state" "${dir}" {\n  backend = "local"\n  config = { path = "../${dir}/terraform.tfstate" }\n}\n`;
    const files = (expression) => ({
      "a/main.tf": OUTPUT,
      "b/main.tf": state("a") + state("c") + resource("r", `  input = ${expression}`),
    });
    const [own, other] = ["a", "c"].map((dir) => `data.terraform_remote_state.${dir}.outputs.id`);
    expect((await run(repositoryOf(files(`[${own}, try(${other}, 0)]`)), "output.id key a")).said).toContain(
      "b/main.tf:10",
    );
    await expectRefusal(files(`try(${own}, 0)`), "output.id key a", "unfollowed-use");
  });
});

test("follows the targets in a mock file and in plan_options", async () => {
  const files = (name) => ({
    "main.tf": call("m"),
    "m/main.tf": `data "http" "${name}" {}\n`,
    "tests/unit/a.tftest.hcl": `mock_provider "http" {\n  source = "./mocks"\n}\nrun "a" {\n  plan_options {\n    target = [module.m.data.http.${name}]\n  }\n}\n`,
    "mocks/a.tfmock.hcl": `override_data {\n  target = module.m.data.http.${name}\n}\n`,
  });
  expect((await run(repositoryOf(files("a")), "data.http.a b m")).tree).toEqual(files("b"));
});

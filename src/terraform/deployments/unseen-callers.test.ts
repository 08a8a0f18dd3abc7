import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { runCommand } from "../../../testdata/harness/command.ts";
import { moduleIn } from "../../../testdata/harness/model.ts";
import { commitAll, git, readTree, repositoryOf, writeTree } from "../../../testdata/harness/tree.ts";
import { loadParser } from "../../hcl/parser.ts";
import { USERS } from "../terragrunt/testing/samples.ts";
import { whyCallersIncomplete } from "./unseen-callers.ts";
import { isEvidentRoot } from "./usage.ts";

beforeAll(() => loadParser());

const call = (source, names = '["a", "b"]') => `module "m" {\n  source = ${source}\n  names  = ${names}\n}\n`;
const SHARED = { "lib/users/main.tf": USERS, "dev/main.tf": call('"../lib/users"') };
const why = (tree, dir = "lib/users") => whyCallersIncomplete(moduleIn(tree, dir));

async function outcomes(cwd, args: string[], env = {}) {
  const { findings, errors } = JSON.parse((await runCommand([...args, "--format", "json"], cwd, env)).stdout);
  return [...errors.map(({ message }) => message), ...findings.map((one) => one.reason ?? one.status)];
}

function withSubmodule(tree, folder, inner) {
  const cwd = repositoryOf(tree);
  git(cwd, ["-c", "protocol.file.allow=always", "submodule", "add", repositoryOf(inner), folder]);
  commitAll(cwd);
  return cwd;
}

describe("a source that tfmod does not follow", () => {
  test.each([
    ['"${var.lib}/users"', true],
    ['"../lib/${var.name}"', true],
    ["var.source", true],
    ['var.old ? "../lib/users" : "../lib/groups"', true],
    ['"/home/ci/checkout/lib/users"', true],
    ['"${var.lib}/groups"', false],
    ['"../other/${var.name}"', false],
    ['"git::https://a.test/users.git?ref=${var.ref}"', false],
    ['"/home/ci/checkout/lib/groups"', false],
  ])("such as %s may lead to a module: %s", (source, mayLead) => {
    const reason = why({ ...SHARED, "prod/main.tf": call(source) });
    expect(reason?.includes("prod/main.tf") ?? false).toBe(mayLead);
  });

  test("stops moves that depend on the caller, and no others", async () => {
    const tree = { ...SHARED, "prod/main.tf": call('"${var.lib}/users"') };
    expect(await outcomes(repositoryOf(tree), ["fix"])).toEqual(["unseen-callers"]);
    const constant = USERS.replaceAll("var.names", '["x", "y"]');
    expect(await outcomes(repositoryOf({ ...tree, "lib/users/main.tf": constant }), ["fix"])).toEqual(["fixed"]);
  });
});

test("a Stacks component is a caller that gets no moves", () => {
  const component = 'component "a" {\n  source = "./lib/users"\n}\n';
  expect(why({ ...SHARED, "a.tfcomponent.hcl": component })).toContain("a.tfcomponent.hcl deploys it");
});

test("a root that git ignores is a caller, whose moves cannot be written", async () => {
  const cwd = repositoryOf({
    ...SHARED,
    "envs/eu/prod/main.tf": call('"../../../lib/users"'),
    ".gitignore": "envs/\n",
  });
  expect(await outcomes(cwd, ["fix"])).toEqual(["unrewritable-file"]);
});

test("a sparse checkout matters where what it leaves out may call the module", () => {
  const cwd = repositoryOf({
    ...SHARED,
    "prod/main.tf": call('"../lib/users"'),
    "dns/main.tf": call('"../lib/zones"'),
  });
  git(cwd, ["sparse-checkout", "set", "lib", "dev", "prod"]);
  expect(why(cwd)).toBeUndefined();
  git(cwd, ["sparse-checkout", "set", "lib", "dev"]);
  expect(why(cwd)).toContain("prod/main.tf may call it");
});

describe("a submodule", () => {
  const PROD = { "main.tf": call('"../lib/users"', '["a", "b", "c"]') };

  test("may hold callers while it is not checked out", () => {
    const cwd = withSubmodule(SHARED, "prod", PROD);
    expect(why(cwd)).toBeUndefined();
    git(cwd, ["submodule", "deinit", "prod"]);
    expect(why(cwd)).toContain("the submodule prod");
  });

  test("has callers in the repository around it", () => {
    const cwd = withSubmodule({ "prod/main.tf": call('"../shared/lib/users"') }, "shared", SHARED);
    expect(why(path.join(cwd, "shared"))).toContain("another repository");
    expect(why(cwd, "shared/lib/users")).toContain("another repository");
  });

  test("shows a shift, before and after it is committed there", async () => {
    const cwd = withSubmodule(SHARED, "prod", PROD);
    writeTree(cwd, { "prod/main.tf": call('"../lib/users"', '["a", "c"]') });
    expect(await outcomes(cwd, ["check"])).toEqual(["list-shifted"]);
    commitAll(path.join(cwd, "prod"));
    expect(await outcomes(cwd, ["check"])).toEqual(["list-shifted"]);
  });
});

test("git grep finds the callers that reading every file would", () => {
  const filler = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`other/${at}/main.tf`, ""]));
  const cwd = repositoryOf({
    ...SHARED,
    ...filler,
    "edited/main.tf": "",
    "local/main.tf": `locals {\n  lib = "../lib"\n}\n${call('"${local.lib}/users"')}`,
    "json/main.tf.json": '{"module":{"m":{"source":"../lib/users"}}}',
    "é crlf/main.tf": call('"../lib/users"').replaceAll("\n", "\r\n"),
  });
  writeTree(cwd, { "edited/main.tf": call('"../lib/users"'), "untracked/main.tf": call('"../lib/users"') });
  const module = moduleIn(cwd, "lib/users", { paths: [path.join(cwd, "dev")] });
  const callers = module.project.calls.callersOf(module).map((one) => one.module.name);
  expect(callers.sort()).toEqual(["dev", "edited", "json", "local", "untracked", "é crlf"]);
});

test.each(["LITERAL", "GLOB", "NOGLOB"])("git grep finds the callers under GIT_%s_PATHSPECS", (mode) => {
  const cwd = repositoryOf(SHARED);
  vi.stubEnv(`GIT_${mode}_PATHSPECS`, "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const module = moduleIn(cwd, "lib/users", { paths: [path.join(cwd, "lib")] });
  expect(module.project.calls.callersOf(module).map((one) => one.module.name)).toEqual(["dev"]);
});

describe("a published module", () => {
  const state = { version: 4, resources: [{ mode: "managed", type: "terraform_data", name: "user", instances: [] }] };
  const INPUTS = { "given.tfvars": 'names = ["a"]\n', "state.json": JSON.stringify(state) };

  test.each([
    [["--var", 'names=["a"]'], {}],
    [["--var-file", "given.tfvars"], {}],
    [["--state", "modules/users=state.json"], {}],
    [[], { TF_VAR_names: '["a"]' }],
  ])("takes no keys from %s %s", async (args, env) => {
    const cwd = repositoryOf({ "modules/users/main.tf": USERS, ...INPUTS });
    expect(await outcomes(cwd, ["fix", "modules/users", ...args], env)).toEqual(["unseen-inputs"]);
  });

  test.each(["git::file:///srv/a.git//lib/users", "git@a.test:org/a.git//lib/users/?ref=${var.ref}"])(
    "is one that %s fetches",
    (source) => {
      expect(why({ ...SHARED, "prod/main.tf": call(`"${source}"`) })).toContain("called by URL");
    },
  );

  test("may lie at the top of its repository, with examples that call it by its registry address", () => {
    expect(why({ "main.tf": USERS, "examples/a/main.tf": call('"org/users/null"') }, ".")).toContain("published");
    expect(why({ "main.tf": USERS }, ".")).toBeUndefined();
  });
});

test.each([
  ["nothing but the lack of callers", {}, false],
  ["a backend in an override file", { "app/a_override.tf": 'terraform {\n  backend "s3" {}\n}\n' }, true],
  ["a provider's settings", { "app/p.tf": 'provider "aws" {\n  region = "a"\n}\n' }, true],
  ["a provider's alias", { "app/p.tf": 'provider "aws" {\n  alias = "a"\n}\n' }, false],
  ["a var file", { "app/a.tfvars": "names = []\n" }, true],
  ["a Terragrunt unit", { "app/terragrunt.hcl": "" }, true],
])("whether %s shows a root", (_, others, isRoot) => {
  expect(isEvidentRoot(moduleIn({ "app/main.tf": USERS, ...others }, "app"))).toBe(isRoot);
});

describe("a download", () => {
  const downloaded = (source, recorded) => ({
    "main.tf": call(JSON.stringify(source)),
    "data/modules/m/main.tf": USERS.replaceAll("var.names", '["x", "y"]'),
    "data/modules/modules.json": JSON.stringify({ Modules: [{ Key: "m", Source: recorded, Dir: "data/modules/m" }] }),
  });

  test.each([
    ["git@a.test:org/repo.git//m?ref=v1", "git::ssh://git@a.test/org/repo.git//m?ref=v1", true],
    ["github.com/org/repo", "git::https://github.com/org/repo.git", true],
    ["org/users/null", "registry.terraform.io/org/users/null", true],
    ["git@a.test:org/repo.git?ref=v2", "git::ssh://git@a.test/org/repo.git?ref=v1", false],
  ])("under TF_DATA_DIR, of %s, recorded as %s, is read: %s", (source, recorded, isRead) => {
    const root = moduleIn(downloaded(source, recorded), ".", { env: { TF_DATA_DIR: "data" } });
    expect(root.project.calls.downloaded(root, root.declarations("module")) !== undefined).toBe(isRead);
  });

  test("is never edited, wherever it lies", async () => {
    const tree = downloaded("org/users/null", "registry.terraform.io/org/users/null");
    const cwd = repositoryOf(tree);
    await outcomes(cwd, ["fix", ".", "data/modules/m/main.tf"]);
    expect(readTree(cwd)).toEqual(tree);
  });
});

test("a Latin-1 byte in a comment stops only a rewrite of that file", async () => {
  const withByteIn = (name, text) => {
    const cwd = repositoryOf(SHARED);
    fs.writeFileSync(path.join(cwd, name), `# café\n${text}`, "latin1");
    return cwd;
  };
  expect(await outcomes(withByteIn("lib/users/other.tf", ""), ["fix"])).toEqual(["fixed"]);
  expect(await outcomes(withByteIn("lib/users/main.tf", USERS), ["fix"])).toEqual(["unrewritable-file"]);
});

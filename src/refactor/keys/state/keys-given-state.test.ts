import fs from "node:fs";
import { describe, expect, test } from "vitest";
import {
  counted,
  fixIn,
  keyedBy,
  outcomeIn,
  refused,
  variable,
} from "../../../../codemods/count-to-for-each/testing/outcome.ts";
import { repositoryOf, writeTree } from "../../../../testdata/harness/tree.ts";

const names = (...keys) => variable("names", `default = ${JSON.stringify(keys)}`);
const BLOCK = counted("length(var.names)", "{ name = var.names[count.index] }");
const stateOf = (...keys) => {
  const instances = keys.map((name, index_key) => ({ index_key, attributes: { input: { name } } }));
  return JSON.stringify({ version: 4, resources: [{ mode: "managed", type: "terraform_data", name: "r", instances }] });
};
const movesIn = async (tree, options = {}) =>
  (await fixIn(repositoryOf(tree), options)).changes.find(({ path }) => path.endsWith("moved.tf"))?.after;

describe("a state that differs from the list", () => {
  test("is refused where it has another number of instances and does not show their keys", async () => {
    const hashed = counted(
      "length(var.names)",
      "{ name = uuidv5(terraform.workspace, timestamp()), id = [var.names[count.index], 1] }",
    );
    const outcome = (...stored) =>
      outcomeIn(repositoryOf({ "main.tf": names("a", "b", "c") + hashed, "terraform.tfstate": stateOf(...stored) }));
    expect(await outcome("x", "y")).toEqual(refused("state-disagrees"));
    expect(await outcome("x", "y", "z")).toEqual(keyedBy("a", "b", "c"));
  });

  test("keeps a rename that git shows an update, and refuses one that it does not show", async () => {
    const state = { "terraform.tfstate": stateOf("web", "db") };
    const cwd = repositoryOf({ "main.tf": names("web", "db") + BLOCK, ...state });
    fs.writeFileSync(`${cwd}/main.tf`, names("web", "database") + BLOCK);
    expect(await outcomeIn(cwd)).toEqual(keyedBy("web", "database"));
    expect(await outcomeIn(repositoryOf({ "main.tf": names("web", "database") + BLOCK, ...state }))).toEqual(
      refused("state-disagrees"),
    );
  });

  test("is followed over a default, which the guard then does not pass", async () => {
    const moves = await movesIn({
      "main.tf": names("a", "b", "c") + BLOCK,
      "terraform.tfstate": stateOf("b", "c"),
      "terraform.tfstate.d/other/.keep": "",
    });
    expect(moves).toContain('["b", "c"]');
    expect(moves).not.toContain('"a"');
  });
});

describe("a local state", () => {
  const code = names("a", "b") + BLOCK;

  test("makes the guard needless where it shows the keys", async () => {
    expect(await movesIn({ "main.tf": code, "terraform.tfstate": stateOf("a", "b") })).not.toContain("tfmod_guard");
  });

  test.each([
    ["it does not show the keys", { "terraform.tfstate": stateOf(undefined, undefined) }],
    ["it has wholly other keys", { "terraform.tfstate": stateOf("x", "y") }],
    [
      "another var file has no state",
      { "terraform.tfstate": stateOf("a", "b"), "prod.tfvars": 'names = ["a", "b", "c"]' },
    ],
    [
      "the backend is partial",
      { "terraform.tfstate": stateOf("a", "b"), "backend.tf": 'terraform {\n  backend "local" {}\n}\n' },
    ],
    ["it is encrypted", { "terraform.tfstate": '{ "serial": 1, "meta": {}, "encrypted_data": "x" }' }],
  ])("leaves the guard in where %s", async (_, tree) => {
    expect(await movesIn({ "main.tf": code, ...tree })).toContain("tfmod_guard");
  });
});

describe("a block that was moved into a module", () => {
  const MOVE = "moved {\n  from = terraform_data.r\n  to   = module.m.terraform_data.r\n}\n";
  const local = (...keys) => `locals {\n  names = ${JSON.stringify(keys)}\n}\n${BLOCK.replaceAll("var.", "local.")}`;
  const layouts = [
    [
      "an input",
      {
        "main.tf": `module "m" {\n  source = "./m"\n  names  = ["a", "c"]\n}\n${MOVE}`,
        "m/main.tf": variable("names") + BLOCK,
      },
    ],
    ["a local", { "main.tf": `module "m" {\n  source = "./m"\n}\n${MOVE}`, "m/main.tf": local("a", "c") }],
  ];

  test.each(layouts)("keeps its history where the list is %s", async (_, tree) => {
    const cwd = repositoryOf({ "main.tf": names("a", "b", "c") + BLOCK });
    writeTree(cwd, tree);
    expect(await outcomeIn(cwd)).toEqual(refused("list-shifted"));
  });

  test("is found in a state under its old address", async () => {
    const cwd = repositoryOf({ ...layouts[0][1], "terraform.tfstate": stateOf("a", "b", "c") });
    expect(await outcomeIn(cwd)).toEqual(keyedBy("a", "b", "c"));
  });
});

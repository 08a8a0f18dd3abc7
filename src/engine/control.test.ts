import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { commitAll, git, repositoryOf, writeTree } from "../../testdata/harness/tree.ts";
import { movesFiles } from "../refactor/moves/moved-blocks.ts";
import { directiveAbove } from "../terraform/config/directives.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import { parseState } from "../terraform/state/state-file.ts";
import { analyzeWith, brief, fixTree, folderOf, old, rename } from "./testing/samples.ts";

/** What a function makes of each run's blocks and context. */
async function observe(cwd, look, options = {}) {
  const seen = [];
  const run = (blocks, context) => (seen.push(look(blocks, context)), []);
  const { errors } = await analyzeWith(cwd, options, [{ ...rename, run }]);
  expect(errors).toEqual([]);
  return seen;
}

describe("comments", () => {
  test.each([
    "# tfmod-ignore: rename\n",
    "// tfmod-ignore: acme/other, rename # it is on its way out\n",
    "# tfmod-ignore: rename\r\n# The reason, at length.\r\n",
    "/* tfmod-ignore: rename */\n",
    "\uFEFF#tfmod-ignore:rename\n",
  ])("%j hides the block below", async (comment) => {
    expect(await fixTree({ "main.tf": comment + old("a") + old("b") })).toMatchObject({
      findings: ["main.tf x.b fixable"],
      errors: [],
    });
  });

  test("tfmod-ignore-file hides its file, and a string is no comment", async () => {
    const tree = {
      "a.tf": `${old("a")}# tfmod-ignore-file: rename\n`,
      "b.tf": old("b", 'w = "# tfmod-ignore-file: rename"'),
    };
    expect((await fixTree(tree)).findings).toEqual(["b.tf x.b fixable"]);
  });

  test.each([
    ["# tfmod-ignore: renam\n", 'unknown codemod "renam"; did you mean "rename"?'],
    ["# tfmod-ignore-fle: rename\n", 'did you mean "tfmod-ignore-file"?'],
    ["# tfmod-ignore\n", "name the codemods"],
    ["# tfmod-ignore rename\n", "name the codemods"],
    ["# tfmod-ignore: rename\n\n", "directly above"],
    ['resource "x" "b" { # tfmod-ignore: rename\n}\n', "directly above"],
  ])("%j is an error, and nothing is changed", async (comment, message) => {
    const { errors, changes } = await fixTree({ "main.tf": comment + old("a") });
    expect(errors).toEqual([expect.stringContaining(message)]);
    expect(changes).toEqual({});
  });

  test("a codemod can read its own directive", async () => {
    const cwd = folderOf({ "main.tf": `# tfmod-key: name # stable\n${old("a")}${old("b")}` });
    const [keys] = await observe(cwd, (blocks) => blocks.map((block) => directiveAbove(block, "tfmod-key")));
    expect(keys).toEqual(["name", undefined]);
  });
});

describe("options", () => {
  const cwd = folderOf({ "main.tf": `variable "a" {}\n${old("a")}`, "bad.tfvars": "a = [\n" });
  const state = (name) => {
    const resources = [{ mode: "managed", type: "x", name, instances: [{ attributes: {} }] }];
    return parseState(Buffer.from(JSON.stringify({ version: 4, resources })), "s.json");
  };

  test("--skip leaves a codemod out", async () => {
    expect((await analyzeWith(cwd, { skip: ["rename"] })).findings).toEqual([]);
  });

  test.each([
    [{ only: ["renme"] }, 'did you mean "rename"'],
    [{ skip: ["renme"] }, 'did you mean "rename"'],
    [{ flags: [{ file: "gone.tfvars" }] }, "no such file"],
    [{ flags: [{ file: "bad.tfvars" }] }, expect.objectContaining({ path: path.join(cwd, "bad.tfvars") })],
    [{ flags: [{ name: "b", text: "secret" }] }, /^no module declares a variable named "b"$/],
    [{ states: [{ state: state("foreign") }] }, "fits no root"],
    [{ states: [{ state: state("a"), dir: ".." }] }, "not a root module"],
    [{ config: "gone.hcl" }, "no such file"],
    [{ applied: "main" }, "needs a git repository"],
  ])("bad options stop the run: %#", async (options, message) => {
    await expect(analyzeWith(cwd, options)).rejects.toThrow(message);
  });
});

describe(".tfmod.hcl", () => {
  const off = (enabled) => `codemod "rename" {\n  enabled = ${enabled}\n}\n`;

  test("applies from above, and the nearest decides", async () => {
    const cwd = repositoryOf({
      ".tfmod.hcl": `exclude = ["legacy/", "*.gen.tf", "!keep.gen.tf"]\n${off(false)}`,
      "a/main.tf": old("a"),
      "b/.tfmod.hcl": off(true),
      "b/main.tf": old("b"),
      "b/x.gen.tf": old("generated"),
      "b/keep.gen.tf": old("keep"),
      "b/legacy/main.tf": "not { parsed",
    });
    const expected = { findings: ["b/keep.gen.tf x.keep fixable", "b/main.tf x.b fixable"], errors: [] };
    expect(brief(cwd, await analyzeWith(cwd, { only: [] }))).toMatchObject(expected);
    expect(brief(cwd, await analyzeWith(path.join(cwd, "b"), { only: [] }))).toMatchObject(expected);
    expect((await analyzeWith(cwd, { only: ["rename"], paths: ["a"] })).findings).toHaveLength(1);
  });

  test("is replaced by --config", async () => {
    const tree = { ".tfmod.hcl": "bad", "ci/t.hcl": 'exclude = ["/b.tf"]', "a.tf": old("a"), "b.tf": old("b") };
    expect((await fixTree(tree, [rename], { config: "ci/t.hcl" })).findings).toEqual(["a.tf x.a fixable"]);
  });

  test("names the moves file", async () => {
    const cwd = folderOf({ "a/main.tf": old("a"), "b/main.tf": old("b"), "b/.tfmod.hcl": 'moves_file = "moves.tf"' });
    const filesFor = (blocks) =>
      blocks.flatMap(({ module }) => movesFiles(module)).map((file) => path.relative(cwd, file));
    expect(await observe(cwd, filesFor)).toEqual([["a/moved.tf", "b/moves.tf"]]);
  });

  test("declares the deployments of a root, whatever path is named", async () => {
    const cwd = repositoryOf({
      "m/main.tf": old("a"),
      "prod/main.tf": 'variable "region" {}\nvariable "zones" {}\nmodule "m" {\n  source = "../m"\n}\n',
      "prod/p.tfvars": "",
      "prod/s.json": '{"version":4,"resources":[]}',
      "prod/.tfmod.hcl": `deployment "." {
        var_files = ["p.tfvars"]
        vars      = { region = "x", zones = ["a"] }
        workspace = "blue"
        state     = "s.json"
      }`,
    });
    const dir = path.join(cwd, "prod");
    const [deployments] = await observe(cwd, (_, { project }) => deploymentsIn(project).of(project.module(dir)), {
      paths: ["m"],
    });
    const values = [
      { name: "region", text: "x" },
      { name: "zones", text: '["a"]' },
    ];
    expect(deployments).toMatchObject([
      { dir, workspace: "blue", flags: [{ file: `${dir}/p.tfvars` }, ...values], state: { origin: `${dir}/s.json` } },
    ]);
  });

  test.each([
    ['deployment "docs" {}', "holds no Terraform code"],
    ['deployment "." { vars = { nmes = [] } }', 'sets "nmes"'],
  ])("%s is an error once deployments are needed", async (text, message) => {
    const cwd = folderOf({ ".tfmod.hcl": text, "main.tf": old("a"), "docs/a.md": "" });
    const run = ([{ module }], { project }) => (deploymentsIn(project).of(module), []);
    const { errors } = brief(cwd, await analyzeWith(cwd, {}, [{ ...rename, run }]));
    expect(errors).toEqual([expect.stringContaining(message)]);
  });

  test("the example in the docs is valid", async () => {
    const page = fs.readFileSync(new URL("../../docs/configuration.md", import.meta.url), "utf8");
    const [, example] = /## .tfmod.hcl\s+```hcl\n([^`]*)/.exec(page);
    const infra = {
      "infra/dev.tfvars": "",
      "infra/prod.tfvars": "",
      "infra/main.tf": `variable "region" {}\n${old("a")}`,
    };
    const look = ([{ module }], { project }) =>
      deploymentsIn(project)
        .of(module)
        .map(({ workspace }) => workspace);
    expect(await observe(folderOf({ ".tfmod.hcl": example, ...infra }), look)).toEqual([[undefined, "prod"]]);
  });

  test.each([
    ["exlude = []", 'unknown key "exlude"; did you mean "exclude"?'],
    ['codemods "rename" {}', 'did you mean "codemod"?'],
    ['codemod "renam" {}', 'did you mean "rename"?'],
    ['codemod "rename" {}', "expected enabled"],
    ['deployment "." { var_file = [] }', 'did you mean "var_files"?'],
    ['deployment "gone" {}', "no such file or folder: gone"],
    ["deployment = []", "is a block"],
    ['exclude = "a"', "expected a list"],
    ['exclude = [file("a")]', "expected a plain string"],
    ['moves_file = "../a.tf"', "expected the name"],
    ['moves_file = "override.tf"', "expected the name"],
  ])("%s is an error", async (text, message) => {
    await expect(fixTree({ ".tfmod.hcl": text })).rejects.toThrow(message);
  });
});

describe("what was applied", () => {
  const applied = async (cwd, options) => {
    const look = (_, context) => {
      const { ref, isStated, project } = context.applied() ?? {};
      return (
        project && [
          ref,
          isStated,
          project
            .module(cwd)
            .declarations("resource")
            .map(({ name }) => name),
        ]
      );
    };
    return (await observe(cwd, look, options))[0];
  };

  test("is nothing without git, a commit or a change", async () => {
    const cwd = folderOf({ "main.tf": old("a") });
    expect(await applied(cwd)).toBeUndefined();
    git(cwd, ["init", "--quiet"]);
    expect(await applied(cwd)).toBeUndefined();
    commitAll(cwd);
    expect(await applied(cwd)).toBeUndefined();
  });

  test("is HEAD, or what the user says", async () => {
    const cwd = repositoryOf({ "main.tf": old("a") });
    writeTree(cwd, { "main.tf": old("b") });
    commitAll(cwd);
    expect(await applied(cwd, { overlay: new Map([["main.tf", old("unsaved")]]) })).toEqual(["HEAD", false, ["b"]]);
    writeTree(cwd, { "new.tf": old("c") });
    expect(await applied(cwd)).toEqual(["HEAD", false, ["b"]]);
    expect(await applied(cwd, { applied: "HEAD~" })).toEqual(["HEAD~", true, ["a"]]);
    expect(await applied(cwd, { applied: "worktree" })).toBeUndefined();
    await expect(applied(cwd, { applied: "nope" })).rejects.toThrow("git knows no commit nope");
  });
});

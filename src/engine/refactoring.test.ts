import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readTree } from "../../testdata/harness/tree.ts";
import { parseAddress } from "../terraform/address/address.ts";
import { analyze } from "./analyze.ts";
import { brief, editOf, folderOf } from "./testing/samples.ts";
import { writeChanges } from "./write/write.ts";

const BEFORE = {
  "main.tf": '# The first.\nresource "x" "a" {}\n',
  "old.tf": "# Nothing is left here.\n",
  "terraform.tfvars": "size = 1\n",
};

/** Takes x.a into a new module under a new name, deletes a file and edits a var file. */
function relocate(name: string, comment = "# The first.\n") {
  const run = (module, { project }) => {
    const block = module.declaration("x.a");
    const at = (file) => path.join(module.dir, file);
    const fix = {
      edits: [
        { file: block.file, start: 0, end: block.range.end, text: 'module "m" {\n  source = "./modules/m"\n}' },
        { file: project.file(at("terraform.tfvars")), start: 0, end: 4, text: name },
      ],
      additions: [{ path: at("modules/m/main.tf"), block: `${comment}resource "x" "${name}" {}`, like: block.file }],
      files: [{ path: at("old.tf"), before: BEFORE["old.tf"], after: undefined }],
      state: [{ kind: "move", module, from: parseAddress("x.a"), to: parseAddress(`module.m.x.${name}`) }],
    };
    return [{ block, message: "It moves.", fix }];
  };
  return { id: "relocate", run };
}

test("a refactoring's files are written together, and can be put back", async () => {
  const cwd = folderOf(BEFORE);
  const { fixAll, projects } = await analyze({ cwd, refactoring: relocate("b") });
  const restore = writeChanges((await fixAll({ forWrite: true })).changes, projects);
  expect(readTree(cwd)).toEqual({
    "main.tf": 'module "m" {\n  source = "./modules/m"\n}\n',
    "modules/m/main.tf": '# The first.\nresource "x" "b" {}\n',
    "moved.tf": "moved {\n  from = x.a\n  to   = module.m.x.b\n}\n",
    "terraform.tfvars": "b = 1\n",
  });
  restore();
  expect(readTree(cwd)).toEqual(BEFORE);
  expect(fs.existsSync(path.join(cwd, "modules"))).toBe(false);
});

test("a refactoring that loses a comment is refused", async () => {
  const cwd = folderOf(BEFORE);
  const outcome = await (await analyze({ cwd, refactoring: relocate("b", "") })).fixAll();
  expect(brief(cwd, outcome)).toEqual({ findings: ["main.tf x.a comment-in-the-way"], errors: [], changes: {} });
});

test("one refusal holds back the whole refactoring", async () => {
  const cwd = folderOf(BEFORE);
  const run = (module) => {
    const block = module.declaration("x.a");
    return [
      { block, message: "Yes.", fix: { edits: [editOf(block, '"a"', '"b"')] } },
      { block, message: "No.", refusal: { reason: "dependency-cycle", nextStep: "" } },
    ];
  };
  const outcome = await (await analyze({ cwd, refactoring: { id: "half", run } })).fixAll();
  expect(brief(cwd, outcome)).toEqual({ findings: ["main.tf x.a dependency-cycle"], errors: [], changes: {} });
});

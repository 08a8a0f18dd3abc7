import { describe, expect, test } from "vitest";
import {
  commitAll,
  git,
  readTree,
  repositoryOf,
  scratch,
  type Tree,
  writeTree,
} from "../../../testdata/harness/tree.ts";
import { extract, inline, type Options, preview, rename, write } from "../../index.ts";

const resource = (body: string) => `resource "terraform_data" "a" {\n  ${body}\n}\n`;
const [SINGLE, COUNTED, KEYED] = ["input = 1", "count = 1", "for_each = {}"].map(resource) as [string, string, string];
const CALL = 'module "m" {\n  source = "./m"\n}\n';

/** The moves of single instances that a refactoring writes, after a commit of each tree. */
async function instanceMoves([first, ...later]: Tree[], options: Options) {
  const cwd = repositoryOf(first!);
  for (const tree of later) {
    writeTree(cwd, tree);
    commitAll(cwd);
  }
  const { changes, errors } = await preview({ cwd, env: {}, paths: ["."], ...options });
  expect(errors).toEqual([]);
  expect(changes).not.toEqual([]);
  write(changes);
  const code = Object.values(readTree(cwd)).join("");
  const moves = [...code.matchAll(/from = (.*)\n {2}to {3}= (.*)/g)].map(([, from, to]) => `${from} ${to}`);
  return moves.filter((move) => move.includes("[0]")).map((move) => move.replaceAll("terraform_data.", ""));
}

describe("a count that came or went in an earlier commit", () => {
  const renaming = { refactoring: rename("terraform_data.a", "b") };
  const versions = (...texts: string[]) => texts.map((text) => ({ "main.tf": text }));

  test.each([
    ["gained", versions(SINGLE, COUNTED, `${COUNTED}# Later.\n`), ["b b[0]"]],
    ["lost", versions(COUNTED, SINGLE), ["b[0] b"]],
    ["gained in another file", [{ "main.tf": SINGLE }, { "main.tf": "", "a.tf": COUNTED }], ["b b[0]"]],
    ["gained after a broken commit", versions(SINGLE, 'resource "terraform_data" "a" {', COUNTED), ["b b[0]"]],
    ["never changed", versions(resource("count = 2"), COUNTED), []],
    ["keyed before", versions(KEYED, COUNTED), []],
    ["keyed now", versions(SINGLE, KEYED), []],
    ["single in another module", [{ "main.tf": COUNTED, "m/main.tf": SINGLE }], []],
    ["overridden", [{ "main.tf": COUNTED, "override.tf": SINGLE }], []],
  ])("%s", async (_, trees, moves) => {
    expect(await instanceMoves(trees, renaming)).toEqual(moves);
  });

  test("is passed over once the user says what was applied", async () => {
    expect(await instanceMoves(versions(SINGLE, COUNTED), { ...renaming, applied: "HEAD" })).toEqual([]);
  });

  test.each([
    [rename("module.m", "n"), ".", "a a[0]"],
    [inline({ call: "module.m" }), ".", "a a[0]"],
    [extract({ addresses: ["module.m"], module: "x" }), ".", "a a[0]"],
    [extract({ addresses: ["terraform_data.a"], module: "x" }), "m", "module.x.a module.x.a[0]"],
  ])("is kept across a module's boundary: %#", async (refactoring, dir, move) => {
    const trees = [{ "main.tf": CALL, "m/main.tf": SINGLE }, { "m/main.tf": COUNTED }];
    expect(await instanceMoves(trees, { refactoring, paths: [dir] })).toEqual([move]);
  });
});

describe("a history that tfmod cannot read", () => {
  const renaming = { refactoring: rename("terraform_data.a", "b") };
  const ofCall = { refactoring: rename("module.m", "n") };
  const remote = (version: string) => `module "m" {\n  source  = "org/m/aws"\n  version = "${version}"\n}\n`;
  const BACKEND = 'terraform {\n  backend "s3" {}\n}\n';

  async function outcome(cwd: string, options: Options) {
    const { findings, errors, changes } = await preview({ cwd, env: {}, paths: ["."], ...options });
    expect(errors).toEqual([]);
    const text = changes.map(({ after }) => after).join("");
    return findings[0]!.reason ?? text.match(/^moved/gm)?.length;
  }

  test("in a partial clone, a resource gets both moves and a call is refused", async () => {
    const cwd = repositoryOf({ "main.tf": SINGLE + CALL, "m/main.tf": SINGLE });
    git(cwd, ["config", "remote.origin.promisor", "true"]);
    expect([await outcome(cwd, renaming), await outcome(cwd, ofCall)]).toEqual([2, "unapplied-change"]);
    for (const options of [renaming, ofCall]) expect(await outcome(cwd, { ...options, applied: "HEAD" })).toBe(1);
  });

  test("without git, only a backend can hold a state that is out of sight", async () => {
    const cwd = scratch();
    writeTree(cwd, { "main.tf": SINGLE });
    expect(await outcome(cwd, renaming)).toBe(1);
    writeTree(cwd, { "backend.tf": BACKEND });
    expect(await outcome(cwd, renaming)).toBe(2);
  });

  test.each([
    [remote("1.0.0"), remote("2.0.0"), ofCall],
    [remote("1.0.0"), CALL, { refactoring: extract({ addresses: ["module.m"], module: "x" }) }],
    [remote("1.0.0"), CALL, ofCall],
    [remote("1.0.0"), CALL, { refactoring: inline({ call: "module.m" }) }],
  ])("a call that ran other code is refused: %#", async (old, now, options) => {
    const cwd = repositoryOf({ "main.tf": old, "m/main.tf": SINGLE });
    writeTree(cwd, { "main.tf": now });
    expect(await outcome(cwd, { ...options, applied: "HEAD" })).toBe("unapplied-change");
    commitAll(cwd);
    expect(await outcome(cwd, options)).toBe("unapplied-change");
    expect(await outcome(cwd, { ...options, applied: "HEAD" })).toBe(1);
  });

  test("a remote call that never changed is renamed", async () => {
    expect(await outcome(repositoryOf({ "main.tf": remote("1.0.0") }), ofCall)).toBe(1);
  });
});

describe("a block that an earlier commit deleted", () => {
  const OTHER = SINGLE.replace('"a"', '"b"');

  async function afterDeleting(deleted: string, kept: Tree, options: Options) {
    const cwd = repositoryOf({ ...kept, "old.tf": deleted });
    writeTree(cwd, { "old.tf": "" });
    commitAll(cwd);
    return preview({ cwd, env: {}, paths: ["."], ...options });
  }

  test.each([
    [rename("terraform_data.a", "b"), OTHER],
    [extract({ addresses: ["terraform_data.a"], module: "x" }), 'module "x" {\n  source = "./gone"\n}\n'],
  ])("keeps its name until the user says that this is applied: %#", async (refactoring, deleted) => {
    const refused = await afterDeleting(deleted, { "main.tf": SINGLE }, { refactoring });
    expect(refused).toMatchObject({ findings: [{ reason: "name-taken" }], changes: [] });
    const { changes } = await afterDeleting(deleted, { "main.tf": SINGLE }, { refactoring, applied: "HEAD" });
    expect(changes).not.toEqual([]);
  });

  test("makes an inlined block take another name", async () => {
    const refactoring = inline({ call: "module.m" });
    const { changes } = await afterDeleting(SINGLE, { "main.tf": CALL, "m/main.tf": SINGLE }, { refactoring });
    expect(changes.map(({ after }) => after).join("")).toContain('resource "terraform_data" "m_a"');
  });
});

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { argumentsOf, type Case, cases, edited, isUpdating, stage, stateFixture, unknownKeys } from "./case.ts";
import { runCommand } from "./command.ts";
import * as offline from "./offline.ts";
import { commitAll, copyTree, git, readTree, type Tree } from "./tree.ts";

describe.each(cases.map((testCase) => [testCase.name, testCase] as const))("%s", (_, testCase) => {
  const afterFolder = path.join(testCase.folder, "after");
  const reportFile = path.join(testCase.folder, "report.txt");
  const goldenReport = () => fs.readFileSync(reportFile, "utf8");
  const goldenTree = () => (fs.existsSync(afterFolder) ? readTree(afterFolder) : unfixed(testCase));

  test("gives the golden tree and report, and a second run changes nothing", async () => {
    expect(unknownKeys(testCase), "unknown keys in case.json").toEqual([]);
    const repository = stage(testCase);
    const { report, patch } = await fix(testCase, repository);
    if (isUpdating) {
      fs.rmSync(afterFolder, { recursive: true, force: true });
      if (patch !== "") copyTree(repository, afterFolder);
      fs.writeFileSync(reportFile, report);
    }
    expect(readTree(repository)).toEqual(goldenTree());
    expect(report).toBe(goldenReport());

    expect((await fix(testCase, repository)).patch, "the second run").toBe("");
    // Once committed, a refused edit counts as applied.
    if (patch === "") return;
    commitAll(repository);
    expect((await fix(testCase, repository)).patch, "a run after the fix is committed").toBe("");
  });

  test("has a dry run that writes nothing, needs no text filter, and whose patch git applies", async () => {
    const repository = stage(testCase);
    const dryRun = await fix(testCase, repository, { dryRun: true });
    expect(await fix(testCase, repository, { dryRun: true, textFilter: false }), "with no text filter").toEqual(dryRun);
    expect(readTree(repository)).toEqual(unfixed(testCase));
    if (dryRun.patch !== "") git(repository, ["apply"], dryRun.patch);
    expect(readTree(repository)).toEqual(goldenTree());
  });

  if (!testCase.crlf) return;
  test("gives the same with CRLF and a byte order mark", async () => {
    const repository = stage(testCase, asOnWindows);
    const { report } = await fix(testCase, repository);
    const old = unfixed(testCase);
    const expected: Tree = {};
    for (const [name, text] of Object.entries(goldenTree())) {
      expected[name] = name in old ? asOnWindows(name, text) : asOnWindows(name, text).replace("\ufeff", "");
    }
    expect(readTree(repository)).toEqual(expected);
    expect(report).toBe(goldenReport());
  });
});

/** Runs `tfmod fix`, or the case's command. A command exits 1 exactly when it changes nothing. */
async function fix(testCase: Case, cwd: string, options: { dryRun?: boolean; textFilter?: boolean } = {}) {
  if (!testCase.command) return offline.fix(testCase, cwd, options);
  const args = argumentsOf(testCase, (index) => stateFixture(testCase, index));
  const dryRun = await runCommand([...args, "--dry-run"], cwd, testCase.env);
  const { status, stdout, stderr } = options.dryRun ? dryRun : await runCommand(args, cwd, testCase.env);
  expect(status, stdout + stderr).toBe(dryRun.stdout === "" ? 1 : 0);
  return { report: options.dryRun ? stderr : stdout + stderr, patch: dryRun.stdout };
}

function unfixed({ folder, uncommitted }: Case): Tree {
  const before = readTree(path.join(folder, "before"));
  return { ...before, ...edited(before, uncommitted) };
}

/** Data files stay as they are, since their bytes are values. Terraform takes no byte order mark in JSON. */
function asOnWindows(name: string, text: string) {
  const kind = /\.(?:tf|tofu|tfvars|hcl)(\.json)?$/.exec(name);
  if (!kind || text.includes("\ufffd")) return text;
  const crlf = text.replace(/\r?\n/g, "\r\n");
  return kind[1] ? crlf : crlf.replace(/^\ufeff?/, "\ufeff");
}

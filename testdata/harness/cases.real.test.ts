import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { argumentsOf, type Case, cases, edited, isUpdating, stage, stateFixture } from "./case.ts";
import { hasMoto, resetMoto } from "./moto.ts";
import {
  actionsOf,
  assertOrder,
  changedOutputs,
  plannedObjects,
  STOPPED_BY_GUARD,
  Terraform,
  unformatted,
} from "./terraform.ts";
import { runAsync, supports, TOOLS, tools } from "./toolchain.ts";
import { copyTree, readTree, scratch, writeTree } from "./tree.ts";

const tfmod = fileURLToPath(new URL("../../bin/tfmod.js", import.meta.url));

// A case whose golden tree is unchanged leaves Terraform nothing to judge.
const changing = cases.filter(
  ({ folder, args }) => fs.existsSync(path.join(folder, "after")) || (isUpdating && args.join().includes("{state")),
);

for (const tool of TOOLS) {
  describe.skipIf(!tools.includes(tool))(tool, { timeout: 900_000 }, () => {
    const runnable = changing.filter((testCase) => testCase.tools.includes(tool));
    for (const testCase of runnable.filter(({ aws }) => !aws)) {
      test.concurrent.skipIf(!supports(tool, testCase.since))(testCase.name, () => keepsThePromise(testCase, tool));
    }
    for (const testCase of runnable.filter(({ aws }) => aws)) {
      test.skipIf(!hasMoto || !supports(tool, testCase.since))(testCase.name, async () => {
        await resetMoto();
        await keepsThePromise(testCase, tool);
      });
    }
  });
}

async function keepsThePromise(testCase: Case, tool: string) {
  const repository = stage(testCase);
  // Terraform works in a copy, so that tfmod sees none of the files that it leaves.
  const copy = scratch();
  copyTree(path.join(testCase.folder, "before"), copy);
  const deployments: Terraform[] = [];
  for (const inputs of testCase.deployments) deployments.push(await deploy(testCase, tool, copy, inputs));

  copyTree(repository, copy);
  const isUnsafe = testCase.args.includes("--unsafe-fixes");
  const wasUnformatted = await unformatted(tool, repository);
  const wouldBuild: string[][] = [];
  for (const deployment of isUnsafe ? [] : deployments) {
    wouldBuild.push(plannedObjects(await deployment.plan({ fromEmptyState: true })));
  }

  const oldFiles = Object.keys(readTree(repository));
  await fix(testCase, repository, deployments);
  copyTree(repository, copy);
  for (const name of oldFiles) if (!fs.existsSync(path.join(repository, name))) fs.rmSync(path.join(copy, name));
  expect(wasUnformatted, "files that fail fmt").toEqual(expect.arrayContaining(await unformatted(tool, repository)));

  for (const [index, deployment] of deployments.entries()) {
    const label = `deployment ${index + 1}`;
    // A refactoring can add a module call, or rename one.
    if (testCase.command) await deployment.init();
    if (testCase.deployments[index]!.stopped) {
      await expect(deployment.plan(), label).rejects.toThrow(STOPPED_BY_GUARD);
      continue;
    }
    const plan = await deployment.plan();
    expect(actionsOf(plan), label).toEqual((testCase.deployments[index]!.plan ?? testCase.plan).toSorted());
    if (testCase.uncommitted.length === 0) expect(changedOutputs(plan), `${label}: changed outputs`).toEqual([]);
    const builds = plannedObjects(await deployment.plan({ fromEmptyState: true }));
    if (!isUnsafe) expect(builds, `${label}: from empty state`).toEqual(wouldBuild[index]);
  }
  for (const dir of supports(tool, { terraform: "1.7", tofu: "1.7" }) ? testCase.test : []) {
    const module = new Terraform(tool, path.join(copy, dir), { env: testCase.env });
    await module.init();
    await module.run(["test"]);
  }
  await goOn(testCase, deployments[0]!, copy);
}

async function deploy({ env, racy }: Case, tool: string, copy: string, inputs: Case["deployments"][number]) {
  const dir = path.join(copy, inputs.dir ?? ".");
  writeTree(dir, { "zz_override.tf": 'terraform {\n  backend "local" {}\n}\n' });
  const deployment = new Terraform(tool, dir, { ...inputs, env });
  await deployment.init();
  await deployment.apply().catch((error) => (racy ? deployment.apply() : Promise.reject(error)));
  return deployment;
}

async function fix(testCase: Case, repository: string, deployments: Terraform[]) {
  const args = argumentsOf(testCase, (index) => {
    const { statePath } = deployments[index]!;
    const fixture = stateFixture(testCase, index);
    if (isUpdating && !fs.existsSync(fixture)) fs.copyFileSync(statePath, fixture);
    return statePath;
  });
  const before = readTree(repository);
  const { status, stdout, stderr } = await runAsync(
    process.execPath,
    [tfmod, ...(testCase.command ? [] : ["fix"]), ...args],
    {
      cwd: repository,
      env: testCase.env,
    },
  );
  expect(status, stdout + stderr).toBe(0);
  if (!isUpdating) expect(readTree(repository), stdout).not.toEqual(before);
}

/** What happens to the first deployment once the fix is applied. */
async function goOn({ next, createOrder, destroyOrder }: Case, deployment: Terraform, copy: string) {
  const rebuilds = createOrder.length > 0 || destroyOrder.length > 0;
  if (next || rebuilds) await deployment.apply();
  if (next) {
    writeTree(copy, edited(readTree(copy), next.edits));
    expect(actionsOf(await deployment.plan()), "the next plan").toEqual(next.plan.toSorted());
    const events = next.order ? await deployment.apply() : [];
    for (const order of next.order ?? []) assertOrder(events, order);
  }
  const destroyed = rebuilds ? await deployment.apply("-destroy") : [];
  for (const order of destroyOrder) assertOrder(destroyed, order);
  const created = createOrder.length > 0 ? await deployment.apply() : [];
  for (const order of createOrder) assertOrder(created, order);
}

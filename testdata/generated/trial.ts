import fs from "node:fs";
import { type Plan, unformatted } from "../harness/terraform.ts";
import { scratch, writeTree } from "../harness/tree.ts";
import { type Check, freshPlans, hiddenPlans, nextPlans, plansAfterEdits } from "./checks.ts";
import { convertedBlocks, fix } from "./fix.ts";
import { applyAll, planAll, type State, stateText, type Unit } from "./pack.ts";
import type { Recipe } from "./recipe.ts";
import { scenarioOf } from "./scenario.ts";
import type { Trial } from "./tally.ts";
import { codeInSight, hiddenUnits, unitOf } from "./units.ts";

/** The states of each group of units, or the first error among them. */
async function applyGroups(tool: string, groups: Unit[][]) {
  const results = await applyAll(tool, groups.flat());
  return groups.map(({ length }) => {
    const own = results.splice(0, length);
    return own.find((result) => result instanceof Error) ?? (own as State[]);
  });
}

async function runChecks(tool: string, checks: Map<Trial, Check[]>) {
  const units = [...checks.values()].flat().flatMap((check) => check.units);
  const results = await planAll(tool, units);
  for (const [trial, own] of checks) {
    for (const { name, units, mayFail, judge } of own) {
      const plans = results.splice(0, units.length);
      const failure = plans.find((plan) => plan instanceof Error);
      const isAllowed = failure && mayFail?.test(failure.message);
      const fault = failure ? !isAllowed && `it fails\n${failure.message}` : judge(...(plans as Plan[]));
      if (fault) trial.fixed.faults.push(`${name}: ${fault}`);
      trial.checks.push(isAllowed ? `${name} (fails)` : name);
    }
  }
}

async function checkFormat(tool: string, trials: Trial[]) {
  const changed = trials.flatMap((trial, index) =>
    Object.keys(trial.fixed.after)
      .filter((name) => trial.fixed.after[name] !== trial.fixed.before[name])
      .map((name) => ({ trial, name, copy: `${index}-${name.replaceAll("/", "-")}` })),
  );
  const folder = scratch();
  for (const { trial, name, copy } of changed) {
    const { before, after } = trial.fixed;
    // A new file takes the style of the code beside it.
    const old = before[name] ?? before[name.replace(/[^/]*$/, "main.tf")]!;
    writeTree(folder, { [`before-${copy}`]: old, [`after-${copy}`]: after[name]! });
  }
  const rejected = await unformatted(tool, folder);
  fs.rmSync(folder, { recursive: true });
  for (const { trial, name, copy } of changed.filter(({ copy }) => !rejected.includes(`before-${copy}`))) {
    trial.checks.push("fmt of a file");
    if (rejected.includes(`after-${copy}`)) trial.fixed.faults.push(`${name}: it no longer passes fmt`);
  }
}

/** Applies each fix in the first deployment, and gives the checks of the edits that follow. */
async function applyFixes(tool: string, firstStates: Map<Trial, State>) {
  const applied = await applyGroups(
    tool,
    [...firstStates].map(([trial, state]) => [
      unitOf(trial.scenario, codeInSight(trial), trial.scenario.current, 0, state),
    ]),
  );
  const checks = new Map<Trial, Check[]>();
  for (const trial of firstStates.keys()) {
    const states = applied.shift()!;
    if (states instanceof Error) trial.fixed.faults.push(`the fix does not apply: ${states.message}`);
    else checks.set(trial, await plansAfterEdits(trial, states[0]!));
  }
  return checks;
}

/** Applies, fixes and plans some configurations together. */
export async function tryAll(tool: string, recipes: Recipe[]): Promise<Trial[]> {
  const scenarios = recipes.map(scenarioOf);
  const applied = await applyGroups(
    tool,
    scenarios.map((one) => [
      ...one.applied.map((_, deployment) => unitOf(one, one.code, one.applied, deployment)),
      ...hiddenUnits(one, one.code),
    ]),
  );
  const trials: Trial[] = [];
  const checks = new Map<Trial, Check[]>();
  const firstStates = new Map<Trial, State>();
  for (const scenario of scenarios) {
    const states = applied.shift()!;
    const seen = states instanceof Error ? [] : states.splice(0, scenario.applied.length);
    const given = scenario.needsState ? seen.map(({ resources }) => stateText(resources)) : [];
    const trial = { scenario, fixed: await fix(scenario, { states: given }), checks: [] };
    trials.push(trial);
    if (states instanceof Error) trial.fixed.faults.push(`the generated code does not apply: ${states.message}`);
    else if (convertedBlocks(trial.fixed) > 0) {
      checks.set(trial, [...nextPlans(trial, seen), ...hiddenPlans(trial, states), ...freshPlans(trial)]);
      // Removing one of two equal items is no edit to one item.
      if (scenario.recipe.hazard !== "duplicates") firstStates.set(trial, seen[0]!);
    }
  }
  for (const [trial, later] of await applyFixes(tool, firstStates)) checks.get(trial)!.push(...later);
  await runChecks(tool, checks);
  await checkFormat(tool, trials);
  return trials;
}

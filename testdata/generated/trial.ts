import fs from "node:fs";
import { type Plan, unformatted } from "../harness/terraform.ts";
import { scratch, type Tree, writeTree } from "../harness/tree.ts";
import { withValues } from "./configuration.ts";
import { SECRET } from "./core.ts";
import { unlessAsBefore, unlessConfined, unlessEmpty, unlessSame } from "./expectations.ts";
import { convertedBlocks, fix } from "./fix.ts";
import { applyAll, planAll, type State, stateText, type Unit } from "./pack.ts";
import { pinnedVariables, unpinned, withPinsApart } from "./pins.ts";
import { isInVariables, type Recipe } from "./recipe.ts";
import { type Scenario, scenarioOf } from "./scenario.ts";
import type { Trial } from "./tally.ts";
import { edited, ENVIRONMENTS, idleWorld, otherWorld, valuesOf, type World } from "./worlds.ts";

/** Plans, and what to make of them. A plan that fails is a fault unless `mayFail`. */
interface Check {
  trial: Trial;
  name: string;
  units: Unit[];
  mayFail?: boolean;
  judge(...plans: Plan[]): string | undefined;
}

function unitOf({ recipe }: Scenario, code: Tree, world: World, deployment: number, state?: State): Unit {
  const pins = pinnedVariables(code, ["terraform.tfvars", `env/${ENVIRONMENTS[deployment]}.tfvars`]);
  return {
    tree: withValues(recipe, withPinsApart(code), world),
    variables: isInVariables(recipe) ? { ...valuesOf(recipe, world[deployment]!), ...pins } : {},
    workspace: recipe.home === "workspaces" ? ENVIRONMENTS[deployment] : undefined,
    hasSecrets: recipe.hazard === "sensitive" || Object.values(code).join().includes(SECRET),
    state,
  };
}

function checksOf(trial: Trial, states: State[]): Check[] {
  const { scenario, fixed } = trial;
  const { recipe, current, pending } = scenario;
  if (convertedBlocks(fixed) === 0) return [];
  const isKeyed = convertedBlocks(fixed) === scenario.blocks;
  const planned = (world: World, deployment: number) => [
    unitOf(scenario, fixed.after, world, deployment, states[deployment]),
  ];
  const both = (world: World, deployment: number, state?: State) =>
    // Any other list than the applied one gets other numbers where they are pinned. That is what a pin is for.
    [fixed.before, state || (world === current && !pending) ? fixed.after : unpinned(fixed.after)].map((code) =>
      unitOf(scenario, code, world, deployment, state),
    );
  const isPartial = fixed.findings.some((finding) => finding.isPartial);

  const checks = states.map((state, deployment): Omit<Check, "trial"> => {
    const units = planned(current, deployment);
    if (!pending) return { name: "the next plan", units, judge: unlessEmpty };
    // A block that keeps its count shifts as it would have.
    const judge = (plan: Plan) => (isKeyed ? unlessConfined(recipe, pending, plan, isPartial) : undefined);
    if (!scenario.mayMissEdit) return { name: "the plan of an edited list", units, judge };
    return {
      name: "the plan of an edit that nothing shows",
      units: both(current, deployment, state),
      judge: (old, plan) => judge(plan) && unlessAsBefore(old, plan),
    };
  });
  const anyDeployment = recipe.position % states.length;
  checks.push({ name: "the plan from empty state", units: both(current, anyDeployment), judge: unlessSame });
  checks.push({
    name: "the plan with other inputs",
    units: both(otherWorld(recipe, current), 0),
    mayFail: true,
    judge: unlessSame,
  });
  if (recipe.mayBeEmpty) {
    checks.push({
      name: "the plan with no instances",
      units: both(idleWorld(recipe, current), 0),
      // Nothing says that a constant list with no guard is ever empty.
      mayFail: (recipe.guard === "none" && !isInVariables(recipe)) || undefined,
      judge: unlessSame,
    });
  }
  if (isKeyed && recipe.edit === "none" && recipe.hazard !== "duplicates") {
    // The moves and the removal are planned together, which tells each instance's old position.
    const { world, edit } = edited(recipe, current, "removal");
    const judge = (plan: Plan) => unlessConfined(recipe, edit, plan, isPartial);
    checks.push({ name: "the plan after a removal", units: planned(world, 0), judge });
  }
  return checks.map((check) => ({ ...check, trial }));
}

async function runChecks(tool: string, checks: Check[]) {
  const results = await planAll(
    tool,
    checks.flatMap(({ units }) => units),
  );
  for (const { trial, name, units, mayFail, judge } of checks) {
    const plans = results.splice(0, units.length);
    const failure = plans.find((plan) => plan instanceof Error);
    const fault = failure ? !mayFail && `it fails\n${failure.message}` : judge(...(plans as Plan[]));
    if (fault) trial.fixed.faults.push(`${name}: ${fault}`);
    trial.checks.push(failure && mayFail ? `${name} (fails)` : name);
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

/** Applies, fixes and plans some configurations together. */
export async function tryAll(tool: string, recipes: Recipe[]): Promise<Trial[]> {
  const scenarios = recipes.map(scenarioOf);
  const applied = await applyAll(
    tool,
    scenarios.flatMap((one) => one.applied.map((_, deployment) => unitOf(one, one.code, one.applied, deployment))),
  );
  const trials: Trial[] = [];
  const checks: Check[] = [];
  for (const scenario of scenarios) {
    const results = applied.splice(0, scenario.applied.length);
    const failure = results.find((result) => result instanceof Error);
    const states = failure ? [] : (results as State[]);
    const given = scenario.needsState ? states.map(({ resources }) => stateText(resources)) : [];
    const trial = { scenario, fixed: await fix(scenario, { states: given }), checks: [] };
    trials.push(trial);
    if (failure) trial.fixed.faults.push(`the generated code does not apply: ${failure.message}`);
    else checks.push(...checksOf(trial, states));
  }
  // A failure makes the rest of its run start over, so the plans that may fail are kept apart.
  for (const mayFail of [undefined, true]) {
    await runChecks(
      tool,
      checks.filter((check) => check.mayFail === mayFail),
    );
  }
  await checkFormat(tool, trials);
  return trials;
}

import type { Finding } from "../../src/engine/outcome.ts";
import { type Plan, STOPPED_BY_GUARD } from "../harness/terraform.ts";
import { withValues } from "./configuration.ts";
import { otherItemsByKey, otherItemsByPosition, unlessConfined } from "./edits.ts";
import { unlessAsBefore, unlessEmpty, unlessSame } from "./expectations.ts";
import { alarms, convertedBlocks } from "./fix.ts";
import { type DeploymentInputs, type Edit, edited, emptyInputs, otherInputs } from "./inputs.ts";
import type { State, Unit } from "./pack.ts";
import { unpinned, withPinsApart, withPinsOf } from "./pins.ts";
import { isInVariables } from "./recipe.ts";
import type { Trial } from "./tally.ts";
import { codeInSight, hiddenUnits, unitOf, withOpenGuard } from "./units.ts";

/** Plans, and what to make of them. */
export interface Check {
  name: string;
  units: Unit[];
  /** The errors that are no fault. */
  mayFail?: RegExp;
  judge(...plans: Plan[]): string | undefined;
}

const ANY_ERROR = /./;

/** A move from the key `"1"` stops the plan by itself where the list has the item 1, before the guard's message shows. */
const STOPPED_AT_OLD_KEY = /Moved object still exists[^]*move from\s+\S+\["\d+"\]\S*,\s+but/;

const STOPPED = new RegExp(`${STOPPED_BY_GUARD.source}|${STOPPED_AT_OLD_KEY.source}`);

/** Terraform may run nested moves in another order each time. A race spoils about three plans in four. */
const PLANS_OF_NESTED_MOVES = 4;

/** Each deployment in sight must pass the guard. */
export function nextPlans(trial: Trial, states: State[]): Check[] {
  const { scenario, fixed } = trial;
  const { recipe, current, pending } = scenario;
  const checks = states.map((state, deployment): Check => {
    const unit = unitOf(scenario, codeInSight(trial), current, deployment, state);
    if (!pending) return { name: "the next plan", units: [unit], judge: unlessEmpty };
    // A block that keeps its count shifts as it would have.
    const judge = (plan: Plan) =>
      convertedBlocks(fixed) === scenario.blocks
        ? unlessConfined(recipe, fixed.findings, otherItemsByPosition(pending, plan))
        : undefined;
    if (!scenario.mayMissEdit) return { name: "the plan of an edited list", units: [unit], judge };
    return {
      name: "the plan of an edit that nothing shows",
      units: [unitOf(scenario, fixed.before, current, deployment, state), unit],
      judge: (old, plan) => judge(plan) && unlessAsBefore(old, plan),
    };
  });
  const isNested = fixed.findings.some(({ address, status }) => address.endsWith(".inner") && status !== "manual");
  const again = { ...checks[0]!, name: "another plan of nested moves" };
  return [...checks, ...Array<Check>(isNested ? PLANS_OF_NESTED_MOVES - 1 : 0).fill(again)];
}

export function hiddenPlans({ scenario, fixed }: Trial, states: State[]): Check[] {
  return hiddenUnits(scenario, fixed.after).map((unit, index) => ({
    name: "the next plan of a hidden deployment",
    units: [{ ...unit, state: states[index] }],
    mayFail: STOPPED,
    judge: unlessEmpty,
  }));
}

/** From empty state, the fixed code must build what the old code builds. */
export function freshPlans(trial: Trial): Check[] {
  const { scenario } = trial;
  const [before, after] = [trial.fixed.before, codeInSight(trial)];
  const { recipe, current, pending } = scenario;
  const same = (name: string, code: typeof after, inputs: DeploymentInputs, deployment = 0): Check => ({
    name,
    units: [before, code].map((one) => unitOf(scenario, one, inputs, deployment)),
    judge: unlessSame,
  });
  // Any other list than the applied one gets other numbers where they are pinned. That is what a pin is for.
  const general = withOpenGuard(unpinned(after));
  const checks = [
    same("the plan from empty state", pending ? unpinned(after) : after, current, recipe.position % current.length),
    { ...same("the plan with other inputs", general, otherInputs(recipe, current)), mayFail: ANY_ERROR },
  ];
  if (!recipe.mayBeEmpty) return checks;
  // Nothing says that a constant list with no condition is ever empty.
  const mayFail = recipe.condition === "none" && !isInVariables(recipe) ? ANY_ERROR : undefined;
  return [...checks, { ...same("the plan with no instances", general, emptyInputs(recipe, current)), mayFail }];
}

/** A reader may be spread over the instances, and then shifts with them. Its plan is not judged. */
const isOfItems = ({ address }: Finding) => !address.includes(".reader_");

/** Edits to the first deployment's list, once the fix is committed and applied there. */
export async function plansAfterEdits(trial: Trial, state: State): Promise<Check[]> {
  const { scenario } = trial;
  const { after, findings } = trial.fixed;
  const { recipe, current } = scenario;
  const { rows, spare } = current[0]![0]!;
  // Code that reads the first instance fails on an empty list, fixed or not.
  const kinds: Edit["kind"][] = rows.length - spare > 1 ? ["removal", "append", "insertion"] : ["append", "insertion"];
  // An item that tfmod never saw is the user's to pin. Until then, one more in front of it takes its number.
  const hasUnpinnedItem =
    scenario.pending?.kind === "insertion" &&
    recipe.home === "remote state" &&
    Object.values(after).join().includes("pinned_");
  const edits = kinds
    .filter((kind) => kind !== "insertion" || !hasUnpinnedItem)
    .map((kind) => {
      const { inputs, edit } = edited(recipe, current, kind);
      return { edit, inputs: current.with(0, inputs[0]!) };
    });
  const treeOf = (inputs: DeploymentInputs) => withPinsOf(after, withValues(recipe, withPinsApart(after), inputs));
  const trees = edits.map(({ inputs }) => treeOf(inputs));
  // What a data source gives changes with no edit for `check` to see.
  const found = recipe.home === "remote state" ? [] : await alarms(recipe, treeOf(current), trees);
  return edits.map(({ edit, inputs }, index) => ({
    name: `the plan of a later ${edit.kind}`,
    units: [unitOf(scenario, codeInSight(trial), inputs, 0, state)],
    judge: (plan) => unlessConfined(recipe, findings, otherItemsByKey(edit, plan), found[index]?.filter(isOfItems)),
  }));
}

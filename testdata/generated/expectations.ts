import { actionsOf, changedOutputs, type Plan, plannedObjects } from "../harness/terraform.ts";
import type { Recipe } from "./recipe.ts";
import type { Edit } from "./worlds.ts";

/** Each of these gives what is wrong with a plan, or nothing. */

export function unlessEmpty(plan: Plan) {
  const steps = [...actionsOf(plan), ...changedOutputs(plan).map(() => "change an output")];
  return steps.length > 0 ? `it would ${steps.join(", ")}` : undefined;
}

export function unlessSame(old: Plan, fixed: Plan) {
  const [was, is] = [old, fixed].map((plan) => [
    ...plannedObjects(plan),
    `outputs ${JSON.stringify(plan.output_changes?.all?.after)}`,
  ]) as [string[], string[]];
  if (was.join() === is.join()) return undefined;
  const only = (these: string[], those: string[]) => these.filter((one) => !those.includes(one)).join("\n  ");
  return `it builds something else\nonly before:\n  ${only(was, is)}\nonly after:\n  ${only(is, was)}`;
}

/** The plan must be the one that the old code gives against the same state, addresses aside. */
export function unlessAsBefore(old: Plan, fixed: Plan) {
  const stepsOf = (plan: Plan) =>
    actionsOf(plan)
      .map((step) => step.replace(/\[.*\]/s, ""))
      .sort();
  return stepsOf(old).join() === stepsOf(fixed).join()
    ? unlessSame(old, fixed)
    : `it would ${actionsOf(fixed).join(", ")}`;
}

/** A data block is read late once its leader changes, and an instance that reads other instances changes with them. */
function reachesOthers({ followers }: Recipe) {
  return followers.some(({ block, glance }) => block === "data" || glance);
}

/** The position in the first caller's list that an instance had under `count`. */
function positionOf(address: string) {
  const [, position] = /\b(?:lead|next_\d|attachment)\[(\d+)\]/.exec(address) ?? [];
  return position === undefined || /\bmodule\.(?:second|stack\["second)/.test(address) ? undefined : Number(position);
}

/** An edit to the list must reach that item's instances, the blocks that read them all, and nothing else. */
export function unlessConfined(recipe: Recipe, { kind, position }: Edit, plan: Plan, isPartial: boolean) {
  const changes = (plan.resource_changes ?? [])
    .filter(({ mode, address }) => mode === "managed" && !address.includes("reader_"))
    .map(({ address, previous_address = address, change: { actions } }) => ({
      address,
      was: positionOf(previous_address),
      action: actions.length > 1 ? "replace" : actions[0]!,
    }));
  const mayStay = isPartial || reachesOthers(recipe) ? ["no-op", "update", "replace"] : ["no-op"];
  const wrong = changes.filter(({ was, action }) => {
    if (kind === "swap") return !mayStay.includes(action);
    if (kind === "insertion") return action !== "create" && !mayStay.includes(action);
    return was === position ? action !== "delete" : !mayStay.includes(action);
  });
  if (wrong.length === 0) return undefined;
  const steps = wrong.map(({ action, address }) => `${action} ${address}`);
  return `the ${kind} at position ${position} would ${steps.join(", ")}`;
}

import { actionsOf, changedOutputs, type Plan, plannedObjects } from "../harness/terraform.ts";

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

import { formatMovedBlock } from "../refactor/moves/moved-blocks.ts";
import { missedMoves } from "./missed-moves.ts";
import { describeAction, isPending, parsePlanDocument, type Plan, readPlan } from "./plan.ts";

function effectsOf(plan: Plan): string[] {
  const outputs = [...plan.outputs].filter(([, { action }]) => action !== "no-op");
  return [
    ...plan.changes.filter(isPending).map((change) => `${change.address}: ${describeAction(change)}`),
    ...plan.invocations.map((address) => `${address}: run`),
    ...outputs.map(([name, { action }]) => `output.${name}: ${action}`),
  ];
}

function adviceFor(plan: Plan): string[] {
  const blocks = missedMoves(plan.changes).map(({ from, to }) =>
    formatMovedBlock({ from: from.address, to: to.address }),
  );
  const heading = "Each of these deletes and creates has the same values, so it looks like a missed move:";
  return blocks.length > 0 ? [heading, ...blocks] : [];
}

/** Whether a plan, as `terraform show -json` prints it, does nothing but move. The text holds no values. */
export function verifyPlan(bytes: Buffer, origin: string): { passed: boolean; text: string } {
  const plan = readPlan(parsePlanDocument(bytes, origin), origin);
  const effects = effectsOf(plan);
  const passed = effects.length === 0 && plan.flaw === undefined;
  if (passed) {
    const moves = plan.changes.filter((change) => change.origin !== change.address).length;
    const deed = moves === 0 ? "changes nothing" : `only moves ${moves} ${moves === 1 ? "instance" : "instances"}`;
    return { passed, text: `Passed: the plan ${deed}${plan.hasGuardChange ? ", apart from tfmod's guard" : ""}.\n` };
  }
  const paragraphs = [
    plan.flaw ? `Failed: the plan proves nothing, because ${plan.flaw}.` : "Failed: the plan does more than move.",
    ...(effects.length > 0 ? [effects.map((line) => `  ${line}`).join("\n")] : []),
    ...adviceFor(plan),
  ];
  return { passed, text: `${paragraphs.join("\n\n")}\n` };
}

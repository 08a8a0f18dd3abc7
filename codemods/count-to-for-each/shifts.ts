import { shiftIn } from "../../src/refactor/keys/placement.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context } from "../../src/refactor/report.ts";
import { MOVE_BY_HAND, shiftAlarm } from "../../src/refactor/shifts/describe.ts";
import { shiftSearchIn } from "../../src/refactor/shifts/search.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { shiftInState } from "./choice/state-shifts.ts";
import type { ConversionPlan } from "./planner.ts";

/** The planner reports a shift itself where keys can undo it. Inside a call that has shifted, every list seems to have. */
function isExplained({ isUrgent, reason, origin }: Refusal): boolean {
  return isUrgent === true || (reason === "list-shifted" && origin?.kind === "module");
}

function withCause(alarm: Refusal, cause: Refusal | undefined): Refusal {
  if (!cause || cause.isQuiet) return alarm;
  return { ...alarm, nextStep: `${alarm.nextStep} It cannot be keyed because ${cause.why}. ${cause.nextStep}` };
}

/** The planner's refusals, and an urgent one for each block that has shifted in a way that no fix undoes. */
export function withShifts(
  blocks: readonly Declaration[],
  plan: ConversionPlan,
  context: Context,
): Map<Declaration, Refusal> {
  const chosen = new Set(blocks);
  const shown = new Map([...plan.refusals].filter(([block]) => chosen.has(block)));
  const search = shiftSearchIn(context);
  const alarms = new Map(
    Array.from(search?.downstreamOf(blocks) ?? [], ([block, shift]) => [
      block,
      shiftAlarm(shift, block, search?.applied.ref ?? ""),
    ]),
  );
  for (const [block, cause] of shown) {
    const stored = !isExplained(cause) && context.attempt(() => shiftInState(block, plan.checker));
    if (stored) alarms.set(block, { ...stored, nextStep: MOVE_BY_HAND });
  }
  for (const { block, evaluations } of plan.conversions) {
    if (evaluations.some((evaluation) => shiftIn(evaluation, block))) alarms.delete(block);
  }
  for (const [block, alarm] of alarms) {
    const cause = plan.refusals.get(block);
    shown.set(block, cause && isExplained(cause) ? cause : withCause(alarm, cause));
  }
  return shown;
}

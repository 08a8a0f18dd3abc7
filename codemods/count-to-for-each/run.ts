import { COUNTED_KINDS } from "../../src/refactor/count/counted-blocks.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { planConversions } from "./planner.ts";
import { conversionReport, refusalReport } from "./reports.ts";

/** A shift is reported even where nothing can be converted, with the way out that is left. */
function withShift(shift: Refusal | undefined, cause: Refusal): Refusal {
  if (!shift) return cause;
  const unlock = cause.isQuiet ? "" : ` It cannot be keyed because ${cause.why}. ${cause.nextStep}`;
  return {
    ...shift,
    nextStep: `Put the list back, or move the instances with terraform state mv; if the shift is meant, pass --applied worktree.${unlock}`,
  };
}

export function run(blocks: readonly Declaration[], context: Context): Report[] {
  const chosen = new Set(blocks.filter(({ kind }) => COUNTED_KINDS.includes(kind)));
  const { conversions, rewritten, refusals, sources } = planConversions([...chosen], context);
  const converted = conversions.flatMap((conversion) => {
    const result = rewritten.results.get(conversion.block);
    return result ? [conversionReport(conversion, result)] : [];
  });
  const refused = [...refusals].flatMap(([block, cause]) => {
    if (!chosen.has(block)) return [];
    // Inside a call that has shifted, every list seems to have.
    const isExplained = cause.reason === "list-shifted" && cause.origin?.kind === "module";
    const shown =
      cause.isUrgent || isExplained
        ? cause
        : withShift(
            context.attempt(() => sources.shiftOf(block)),
            cause,
          );
    return shown.isQuiet ? [] : [refusalReport(block, shown)];
  });
  return [...converted, ...refused];
}

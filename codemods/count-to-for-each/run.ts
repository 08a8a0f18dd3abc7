import { COUNTED_KINDS, READS_INDEX } from "../../src/refactor/count/counted-blocks.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { planConversions } from "./planner.ts";
import { conversionReport, refusalReport } from "./reports.ts";
import { withShifts } from "./shifts.ts";

/** The other blocks are chosen only because a shift can start in them. */
function mayBeConverted({ kind, file, module, text, overrides }: Declaration): boolean {
  const isUnread = !module.project.isFiltered(file) || overrides.length > 0;
  return COUNTED_KINDS.includes(kind) && (isUnread || READS_INDEX.test(text));
}

export function run(blocks: readonly Declaration[], context: Context): Report[] {
  const plan = planConversions(blocks.filter(mayBeConverted), context);
  const { conversions, rewritten } = plan;
  const converted = conversions.flatMap((conversion) => {
    const result = rewritten.results.get(conversion.block);
    return result ? [conversionReport(conversion, result)] : [];
  });
  const refused = [...withShifts(blocks, plan, context)].flatMap(([block, cause]) =>
    cause.isQuiet ? [] : [refusalReport(block, cause)],
  );
  return [...converted, ...refused];
}

import { COUNTED_KINDS, READS_INDEX } from "../../src/refactor/count/counted-blocks.ts";
import {
  KEYS_BY_INDEX,
  KEYS_ITEMS_BY_INDEX,
  positionKeysAt,
  positionKeysOf,
} from "../../src/refactor/count/position-keys.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { referencesTo } from "../../src/terraform/config/references.ts";
import { planConversions } from "./planner.ts";
import { conversionReport, refusalReport } from "./reports.ts";
import { withShifts } from "./shifts.ts";

/** The other blocks are chosen only because a shift can start in them. */
function mayBeConverted({ kind, file, module, text, overrides }: Declaration): boolean {
  const isUnread = !module.project.isFiltered(file) || overrides.length > 0;
  return COUNTED_KINDS.includes(kind) && (isUnread || READS_INDEX.test(text) || KEYS_BY_INDEX.test(text));
}

/** The blocks whose `for_each` is a local that is keyed by position. The trigger finds only the local. */
function readersOfPositionKeys(blocks: readonly Declaration[], context: Context): Declaration[] {
  const readersOf = (locals: Declaration): Declaration[] =>
    [...locals.module.localsIn(locals).values()]
      .filter(
        (local) => KEYS_ITEMS_BY_INDEX.test(local.text) && local.value && positionKeysAt(local.module, local.value),
      )
      .flatMap(({ module, address }) => referencesTo(module, address).map(({ holder }) => module.owner(holder)))
      .filter((holder) => COUNTED_KINDS.includes(holder.kind) && positionKeysOf(holder));
  return blocks
    .filter(({ kind, text }) => kind === "locals" && KEYS_ITEMS_BY_INDEX.test(text))
    .flatMap((locals) => context.attempt(() => readersOf(locals)) ?? []);
}

/** A data source that shifts is only read again. A resource that follows its positions has a finding of its own. */
function isWorthReporting({ kind }: Declaration, { isQuiet, isUrgent, reason }: Refusal): boolean {
  return (
    !isQuiet && (kind !== "data" || isUrgent === true || reason === "unknown-key-field" || reason === "deferred-read")
  );
}

export function run(blocks: readonly Declaration[], context: Context): Report[] {
  const readers = readersOfPositionKeys(blocks, context);
  const plan = planConversions([...blocks.filter(mayBeConverted), ...readers], context);
  const converted = plan.conversions.flatMap((conversion) => {
    const result = plan.rewritten.results.get(conversion.block);
    return result ? [conversionReport(conversion, result)] : [];
  });
  const refused = [...withShifts([...blocks, ...readers], plan, context)].flatMap(([block, cause]) =>
    isWorthReporting(block, cause) ? [refusalReport(block, cause)] : [],
  );
  return [...converted, ...refused];
}

import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { countOf } from "../../count/count.ts";
import { lengthId } from "../../count/lists.ts";
import type { Reason } from "../../reasons.ts";
import { isRefusal, type Refusal } from "../../refusal.ts";
import { type BlockEvaluation, isLimited } from "../instance-keys.ts";
import { REPLICAS } from "../items/no-keys.ts";
import { withDecidingCause } from "../key-inputs.ts";
import type { KeySource } from "../key-source.ts";
import { homeOf, type KeyOfInstance, type Placement, placeMoves } from "../placement.ts";
import { isExample, isUnplannableExample } from "./published.ts";
import { mayNotSuitForEach } from "./unseen-keys.ts";

/** The moves that can be written now, and the modules whose moves are left to `tfmod moves`. */
export interface PlacedMoves {
  placements: Placement[];
  deferredIn: Module[];
}

/** The refusals that only the moves cause. The rewrite itself needs no values. */
const DEFERRABLE: ReadonlySet<Reason> = new Set([
  "unseen-inputs",
  "private-value",
  "needs-state",
  "unknown-workspace",
  "unread-module",
  "deployments-disagree",
  "state-disagrees",
  "no-items",
  "unguardable-keys",
]);

/**
 * Whether a refusal stops only the moves. `[for domain, record in MAP : record]` has a length just when the map has its
 * keys, so `for_each` plans wherever `count` did, even if the keys are a resource's, as a certificate's domains are.
 */
function stopsOnlyMoves({ reason }: Refusal, block: Declaration, source: KeySource): boolean {
  const hasKeysInPlan = source.idFlow?.kind === "entries" && !isLimited(block, source);
  return DEFERRABLE.has(reason) || (reason === "computed-keys" && hasKeysInPlan);
}

/** Whether `--defer-moves` would get past a refusal. */
export function isDeferrable(
  refusal: Refusal,
  block: Declaration,
  source: KeySource,
  evaluations: readonly BlockEvaluation[],
): boolean {
  if (!stopsOnlyMoves(refusal, block, source) || refusal.isUrgent) return false;
  return evaluations.every((one) => isUnplannableExample(one, source) || !mayNotSuitForEach(block, source, one));
}

export function suggestDeferring(refusal: Refusal): Refusal {
  return {
    ...refusal,
    isDeferrable: true,
    flags: refusal.flags ?? ["--defer-moves"],
    nextStep: `${refusal.nextStep} Or run tfmod fix --defer-moves, and then tfmod moves in each deployment.`,
  };
}

/** Places a block's moves. With `--defer-moves`, a module whose deployments give no one set of moves gets none. */
export function placeOrDefer(
  block: Declaration,
  source: KeySource,
  found: readonly BlockEvaluation[],
  keyOf?: KeyOfInstance,
): PlacedMoves | Refusal {
  const place = (evaluations: readonly BlockEvaluation[]): Placement[] | Refusal =>
    placeMoves(
      block,
      evaluations.map((one) => withDecidingCause(one, block, source)),
      keyOf,
    );
  const all = place(found);
  if (!isRefusal(all)) return { placements: all, deferredIn: [] };
  if (!isDeferrable(all, block, source, found)) return all;
  if (!block.module.project.options.deferMoves) return suggestDeferring(all);
  // With `max(length(a), length(b))`, the instances past the end of the list are keyed by position, and are no replicas.
  const isCounted = countOf(block)?.lengths.has(lengthId(block.module, source.selector.list));
  // Keys that repeat, or are computed, in a deployment in sight would fail there.
  const lasting = found
    .filter((one) => !isUnplannableExample(one, source) && !(isCounted && one.result === REPLICAS))
    .map((one) => place([one]))
    .find((one) => isRefusal(one) && !stopsOnlyMoves(one, block, source));
  if (lasting) return lasting as Refusal;

  const byModule = Map.groupBy(found, (evaluation) => homeOf(evaluation, block));
  const placed = [...byModule].map(([module, evaluations]) => ({
    module,
    result: isExample(module, [...(evaluations[0]?.calls ?? []), block]) ? all : place(evaluations),
  }));
  return {
    placements: placed.flatMap(({ result }) => (isRefusal(result) ? [] : result)),
    deferredIn: placed.flatMap(({ module, result }) => (isRefusal(result) ? module : [])),
  };
}

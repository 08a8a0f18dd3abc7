import { countOf } from "../../../src/refactor/count/count.ts";
import { evaluateInDeployments } from "../../../src/refactor/keys/block-keys.ts";
import { placeOrDefer } from "../../../src/refactor/keys/deferral/place-or-defer.ts";
import { type BlockEvaluation, isLimited } from "../../../src/refactor/keys/instance-keys.ts";
import { hasNoKeys, inheritedRefusal, REPLICAS } from "../../../src/refactor/keys/items/no-keys.ts";
import type { KeySelector } from "../../../src/refactor/keys/items/selector.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import { KeyResolver } from "../../../src/refactor/keys/resolver.ts";
import { isRefusal, type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Context } from "../../../src/refactor/report.ts";
import { shiftSearchIn } from "../../../src/refactor/shifts/search.ts";
import { type Declaration, isRepeated } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { pathsTo } from "../../../src/terraform/deployments/callers.ts";
import { deploymentsIn } from "../../../src/terraform/deployments/deployments.ts";
import { hasUnknownNumberOfReplicas } from "./item-lookups.ts";
import { keyDirective } from "./key-comment.ts";
import { shiftInState } from "./state-shifts.ts";

const SHIFTED_CALL = refuse("list-shifted", "its list has shifted", "Settle that shift first, and run tfmod again.");

const statesByModule = new WeakMap<Module, boolean>();

/** Whether some deployment of a block has a state. */
export function hasState({ module }: Declaration): boolean {
  return statesByModule.getOrInsertComputed(module, () =>
    pathsTo(module).some(({ top }) => deploymentsIn(module.project).hasState(top)),
  );
}

/** Tells whether a key source serves a block in every deployment. */
export class SourceChecker {
  readonly resolver: KeyResolver;

  constructor(
    private readonly context: Context,
    /** Chooses the source of another block, such as a call above the one that is checked. */
    readonly sourceOf: (block: Declaration) => KeySource | undefined,
  ) {
    this.resolver = new KeyResolver(context);
  }

  sourceFor(owner: Declaration, selector: KeySelector): KeySource {
    return { kind: "source", owner, selector, keysAt: (instance) => this.resolver.keys(selector, owner, instance) };
  }

  /** Evaluates a source, after the calls above the block: a shift in a call changes where its contents are stored. */
  evaluate(block: Declaration, source: KeySource): BlockEvaluation[] {
    // Only git or a state can show a list as it was applied.
    if (this.resolver.history || hasState(block))
      for (const { calls } of pathsTo(block.module)) for (const call of calls) this.sourceOf(call);
    const isDirected = keyDirective(block) !== undefined;
    return evaluateInDeployments(block, source, this.resolver, (instance) =>
      !isDirected && hasUnknownNumberOfReplicas(block, instance) ? REPLICAS : undefined,
    );
  }

  suits(block: Declaration, source: KeySource | Refusal): boolean {
    return source.kind === "source" && this.check(block, source) === source;
  }

  /** The source, if it gives the block distinct keys in every deployment. */
  check(block: Declaration, source: KeySource): KeySource | Refusal {
    const found = this.evaluate(block, source);
    const placed = placeOrDefer(block, source, found);
    if (isRefusal(placed)) return placed;
    const shiftAbove = this.shiftAbove(found);
    if (shiftAbove) return shiftAbove;
    // A number that is never above one is a toggle, whatever it looks up.
    const isToggle =
      isLimited(block, source) && found.every(({ result }) => !hasNoKeys(result) && result.current.length <= 1);
    return isToggle && (source.owner === block || countOf(source.owner)?.sizeId !== countOf(block)?.sizeId)
      ? REPLICAS
      : source;
  }

  /** Where a call has shifted and stays as it is, the lists inside only seem edited: they are another instance's. */
  private shiftAbove(evaluations: readonly BlockEvaluation[]): Refusal | undefined {
    const shifted = evaluations.filter(({ result }) => !hasNoKeys(result) && result.keys?.shift);
    for (const call of new Set(shifted.flatMap(({ instance }) => instance?.path.calls ?? []))) {
      if (!isRepeated(call) || this.sourceOf(call)) continue;
      if (shiftSearchIn(this.context)?.hasShifted(call) || shiftInState(call, this))
        return inheritedRefusal(call, SHIFTED_CALL);
    }
    return undefined;
  }
}

import { type Count, countOf } from "../../src/refactor/count/count.ts";
import { blocksIndexing } from "../../src/refactor/count/counted-blocks.ts";
import { positionKeysOf } from "../../src/refactor/count/position-keys.ts";
import { evaluateInDeployments } from "../../src/refactor/keys/block-keys.ts";
import { pendingEditRefusal } from "../../src/refactor/keys/certainty.ts";
import { deferredRoots } from "../../src/refactor/keys/deferral/deferred-roots.ts";
import {
  isDeferrable,
  type PlacedMoves,
  placeOrDefer,
  suggestDeferring,
} from "../../src/refactor/keys/deferral/place-or-defer.ts";
import { assumptionsFor } from "../../src/refactor/keys/guard/assumptions.ts";
import { type InstanceKeys, instanceKeysOf, isLimited } from "../../src/refactor/keys/instance-keys.ts";
import { hasNoKeys, inheritedRefusal, type NoKeys } from "../../src/refactor/keys/items/no-keys.ts";
import { blocksKeying, type KeySource } from "../../src/refactor/keys/key-source.ts";
import { movesFor } from "../../src/refactor/keys/placement.ts";
import { restsOnDefault } from "../../src/refactor/keys/provenance.ts";
import { missingMoves } from "../../src/refactor/moves/conflicts.ts";
import { isRefusal, type Refusal, refuse } from "../../src/refactor/refusal.ts";
import type { Context } from "../../src/refactor/report.ts";
import type { InstanceKey } from "../../src/terraform/address/address.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { pathsTo } from "../../src/terraform/deployments/callers.ts";
import { nodeAt, nodesReadBy, reaches } from "../../src/terraform/graph/graph.ts";
import type { ModuleInstance } from "../../src/terraform/instances/instance.ts";
import { leadersOf } from "./choice/item-lookups.ts";
import { KeySources } from "./choice/key-sources.ts";
import type { SourceChecker } from "./choice/source-checker.ts";
import type { Conversion } from "./conversion.ts";
import { blockRefusal, mayGoWithoutMoves, versionRefusal } from "./requirements.ts";
import { rewrite, type Rewritten } from "./rewrite/index.ts";

const NO_ITEMS = refuse(
  "no-items",
  "its list is empty under the values in sight, which include a default, so nothing shows what is deployed",
  "Give the deployed values with --var-file or --var. If it really is empty, set it so.",
);

const NO_MODULE_INSTANCES = refuse(
  "no-items",
  "its module has no instances under the values in sight, so nothing shows what is deployed",
  "Give the values that switch the module on with --var-file or --var.",
);

const UNREADABLE: Refusal = {
  ...refuse("unreadable-file", "a file that it depends on does not parse", "Fix that file."),
  isQuiet: true,
};

/** What a state can show of a resource, and never of the data source that it follows. */
const MAY_HAVE_SHIFTED: readonly Refusal["reason"][] = ["state-disagrees", "deployments-disagree", "private-value"];

export interface ConversionPlan {
  conversions: Conversion[];
  rewritten: Rewritten;
  refusals: Map<Declaration, Refusal>;
  checker: SourceChecker;
}

function callersAbove(instance: ModuleInstance): ModuleInstance[] {
  return instance.caller ? [instance, ...callersAbove(instance.caller.instance)] : [];
}

/** Decides which blocks are converted, together with the blocks that they index and that index them. */
class Planner {
  readonly sources: KeySources;
  readonly refusals = new Map<Declaration, Refusal>();
  readonly accepted = new Map<Declaration, KeySource>();

  constructor(private readonly context: Context) {
    this.sources = new KeySources(context);
  }

  /** The blocks that index this one, or are indexed by it, and share its keys. */
  private relatives(block: Declaration, source: KeySource): Declaration[] {
    const near = [source.owner, ...leadersOf(block, countOf(block) as Count), ...blocksIndexing(block.module, block)];
    const sharing = source.idFlow ? blocksIndexing(block.module, source.selector.id) : [];
    return [...near, ...sharing].filter((other) => other !== block && this.sources.usable(other) === source);
  }

  /** A shift does a data source no harm, but keyed alone it would hide the shift of the blocks that follow it. */
  private shiftAmongFollowers(block: Declaration): Refusal | undefined {
    for (const follower of block.kind === "data" ? blocksIndexing(block.module, block) : []) {
      const found = this.sources.of(follower);
      if (isRefusal(found) && (found.isUrgent || MAY_HAVE_SHIFTED.includes(found.reason)))
        return inheritedRefusal(follower, found);
    }
    return undefined;
  }

  consider(blocks: readonly Declaration[]): void {
    const queue = new Set(blocks);
    for (const block of queue) {
      if (this.accepted.has(block) || this.refusals.has(block)) continue;
      const found = this.context.attempt(() => {
        const source = this.sources.of(block);
        if (isRefusal(source) && (source.isQuiet || source.isUrgent)) return source;
        const tooOld = versionRefusal(block, !mayGoWithoutMoves(block));
        if (isRefusal(source)) return tooOld ?? source;
        for (const other of [...this.relatives(block, source), ...blocksKeying(source)]) queue.add(other);
        return tooOld ?? blockRefusal(block) ?? this.shiftAmongFollowers(block) ?? source;
      });
      if (found?.kind === "source") this.accepted.set(block, found);
      else this.refusals.set(block, found ?? UNREADABLE);
    }
  }

  /** The key that a module instance will have, which is a new one if its call is converted too. */
  private newKey({ caller }: ModuleInstance): InstanceKey | NoKeys {
    const keys = caller && this.accepted.get(caller.call)?.keysAt(caller.instance);
    if (!keys) return caller?.key;
    return hasNoKeys(keys) ? keys : keys.current[Number(caller.key)];
  }

  /** A block's moves and what the guard must check for them. */
  private stateChanges(
    block: Declaration,
    source: KeySource,
    { placements, deferredIn }: PlacedMoves,
  ): Pick<Conversion, "evaluations" | "moves" | "deferral"> | Refusal {
    const evaluations = placements.flatMap((placement) => placement.evaluations);
    const deferred = deferredRoots(block, deferredIn);
    const isEmpty = evaluations.every(({ result }) => !result.keys?.current.length && result.applied.length === 0);
    if (deferred.length === 0 && evaluations.length === 0) return NO_MODULE_INSTANCES;
    if (deferred.length === 0 && isEmpty && restsOnDefault(evaluations, source)) return NO_ITEMS;
    const isVouchedFor = this.context.isAppliedStated || block.module.project.options.guard === false;
    const doubt = isVouchedFor || block.kind === "data" ? undefined : pendingEditRefusal(evaluations);
    if (doubt) return doubt;
    const moves = missingMoves(block, movesFor(block, placements));
    if (isRefusal(moves)) return moves;
    const keysIn = (instance: ModuleInstance): InstanceKeys | NoKeys =>
      instanceKeysOf(block, source, instance, this.sources.checker.resolver);
    const isConverted = (other: Declaration): boolean => this.accepted.has(other);
    const assumptions = assumptionsFor({ block, source, placements, keysIn, isConverted }, deferred);
    if (isRefusal(assumptions)) return assumptions;
    const changes = [...moves, ...assumptions];
    return deferred.length > 0
      ? { evaluations: [], moves: changes, deferral: { roots: deferred } }
      : { evaluations, moves: changes };
  }

  convert(block: Declaration, source: KeySource): Conversion | Refusal {
    const count = countOf(block) as Count;
    const precondition = (instance: ModuleInstance): NoKeys | undefined =>
      callersAbove(instance)
        .map((one) => this.newKey(one))
        .find((key) => typeof key === "object");
    const found = evaluateInDeployments(block, source, this.sources.checker.resolver, precondition);
    const placed = placeOrDefer(block, source, found, (instance) => this.newKey(instance) as InstanceKey);
    if (isRefusal(placed)) return placed;
    let changes = this.stateChanges(block, source, placed);
    if (isRefusal(changes) && isDeferrable(changes, block, source, found)) {
      if (!block.module.project.options.deferMoves) return suggestDeferring(changes);
      changes = this.stateChanges(block, source, {
        placements: [],
        deferredIn: pathsTo(block.module).map(({ top }) => top),
      });
    }
    if (isRefusal(changes)) return changes;

    const calls = new Set(found.flatMap(({ instance, calls }) => instance?.path.calls ?? calls));
    const needs = [
      ...blocksKeying(source).filter((other) => other !== block),
      ...[...calls].filter((call) => this.accepted.has(call)),
    ];
    const tooOld = changes.moves.length > 0 ? versionRefusal(block, true) : undefined;
    const conversion = { block, count, source, isLimited: isLimited(block, source), ...changes, needs };
    return tooOld ?? cycleRefusal(block, source) ?? conversion;
  }

  refuse(block: Declaration, cause: Refusal): void {
    this.accepted.delete(block);
    this.refusals.set(block, cause);
  }

  /** Withdraws the blocks that cannot go ahead without one that was refused. */
  withdrawDependants(): void {
    for (let size = -1; size !== this.accepted.size;) {
      size = this.accepted.size;
      for (const [block, source] of this.accepted) {
        // A for_each that stays keyed by position reads the others by position, as it did.
        const inStep = this.relatives(block, source).filter(
          (other) => countOf(other)?.sizeId === countOf(block)?.sizeId && !positionKeysOf(other),
        );

        const partner = [...blocksKeying(source), ...inStep].find((other) => this.refusals.has(other));
        const cause = partner && this.refusals.get(partner);
        if (cause) this.refuse(block, inheritedRefusal(partner, cause));
      }
    }
  }
}

/** A block that takes its keys from a list that it did not read before must not be read by that list. */
function cycleRefusal(block: Declaration, { owner, selector }: KeySource): Refusal | undefined {
  const isCycle =
    owner !== block &&
    pathsTo(block.module).some((path) =>
      reaches(nodesReadBy(path, selector.list.node), (node) => node === nodeAt(path, block)),
    );
  return isCycle
    ? refuse(
        "dependency-cycle",
        `the list that keys ${owner.address} reads it`,
        "Take the reference out of the list, and look it up by name.",
      )
    : undefined;
}

/** Blocks are found in an order that depends on the text filter. Moves and new names should follow the code. */
function inSourceOrder(a: Declaration, b: Declaration): number {
  if (a.file.path === b.file.path) return a.range.start - b.range.start;
  return a.file.path < b.file.path ? -1 : 1;
}

export function planConversions(blocks: readonly Declaration[], context: Context): ConversionPlan {
  const planner = new Planner(context);
  planner.consider(blocks);
  // A refusal changes the addresses and the references of other blocks, so the rest are worked out again without it.
  for (;;) {
    planner.withdrawDependants();
    const size = planner.accepted.size;
    const conversions: Conversion[] = [];
    for (const [block, source] of [...planner.accepted].sort(([a], [b]) => inSourceOrder(a, b))) {
      const result = context.attempt(() => planner.convert(block, source)) ?? UNREADABLE;
      if (isRefusal(result)) planner.refuse(block, result);
      else conversions.push(result);
    }
    if (planner.accepted.size < size) continue;
    const rewritten = rewrite(conversions, context);
    for (const [block, cause] of rewritten.refusals) planner.refuse(block, cause ?? UNREADABLE);
    if (planner.accepted.size === size)
      return { conversions, rewritten, refusals: planner.refusals, checker: planner.sources.checker };
  }
}

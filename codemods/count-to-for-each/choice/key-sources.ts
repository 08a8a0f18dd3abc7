import { stepsText } from "../../../src/hcl/steps.ts";
import { type Count, countOf } from "../../../src/refactor/count/count.ts";
import { followersOf, siblingsOf } from "../../../src/refactor/count/counted-blocks.ts";
import { type IndexedCollection, type IndexLookup, indexLookupsOf } from "../../../src/refactor/count/index-lookups.ts";
import { mapLoopOf } from "../../../src/refactor/count/map-loops.ts";
import { evaluateInDeployments } from "../../../src/refactor/keys/block-keys.ts";
import { placeOrDefer } from "../../../src/refactor/keys/deferral/place-or-defer.ts";
import {
  type IdFlow,
  idFlowOf,
  keysOfIds,
  namedFlow,
  producersOf,
  repeatedFlow,
} from "../../../src/refactor/keys/id-flow.ts";
import { type BlockEvaluation, isLimited } from "../../../src/refactor/keys/instance-keys.ts";
import { hasNoKeys, inheritedRefusal, REPLICAS, SENSITIVE } from "../../../src/refactor/keys/items/no-keys.ts";
import { type KeySelector, NO_IDENTITY } from "../../../src/refactor/keys/items/selector.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import { KeyResolver } from "../../../src/refactor/keys/resolver.ts";
import { Rank } from "../../../src/refactor/name-meanings.ts";
import { isRefusal, type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Context } from "../../../src/refactor/report.ts";
import { shiftSearchIn } from "../../../src/refactor/shifts/search.ts";
import { type Declaration, isRepeated, type Located } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { pathsTo } from "../../../src/terraform/deployments/callers.ts";
import { deploymentsIn } from "../../../src/terraform/deployments/deployments.ts";
import { keyCandidates } from "./candidates.ts";
import { declaredType } from "./declared-types.ts";
import { exampleItemsOf } from "./example-items.ts";
import type { ListUse } from "./fields.ts";
import { hasUnknownNumberOfReplicas, isComputed, itemLookupsOf, leadersOf } from "./item-lookups.ts";
import { directedSelector, keyDirective } from "./key-comment.ts";
import { type KeyOption, keyOptions, listUse } from "./key-options.ts";
import { shiftInState } from "./state-shifts.ts";
import { withSuggestion } from "./suggestions.ts";

const COMPUTED_INDEX = refuse(
  "computed-index",
  "it works out which item to take, or from which list, instance by instance",
  "Build one list of the items or their combinations first (setproduct does that), and count over it.",
);

const SHIFTED_CALL = refuse("list-shifted", "its list has shifted", "Settle that shift first, and run tfmod again.");

/** With a count that is just a number, these say that the instances are replicas which differ in a setting. */
const REPLICA_REASONS = new Set(["no-identity", "duplicate-keys", "computed-keys"]);

/** The items may be the IDs of resources or data sources that have keys of their own. */
const ID_REASONS = new Set(["computed-keys", "needs-state"]);

/** Some deployment does not show the keys. */
const UNKNOWN_REASONS = new Set([...ID_REASONS, "unseen-inputs", "private-value", "unread-module"]);

/** What a block looks up does not name its instances, though the list that it counts may. */
const UNNAMED_REASONS = new Set([...ID_REASONS, "unread-module", "no-identity"]);

const statesByModule = new WeakMap<Module, boolean>();

function hasState({ module }: Declaration): boolean {
  return statesByModule.getOrInsertComputed(module, () =>
    pathsTo(module).some(({ top }) => deploymentsIn(module.project).hasState(top)),
  );
}

/** Chooses where each counted block takes its keys from. */
export class KeySources {
  readonly resolver: KeyResolver;
  private readonly own = new Map<Declaration, KeySource | Refusal>();
  private readonly adopted = new Map<Declaration, KeySource | Refusal>();
  private readonly chosen = new Map<Declaration, KeySource | Refusal>();
  private readonly idSources = new Map<string, KeySource | undefined>();

  constructor(private readonly context: Context) {
    this.resolver = new KeyResolver(context);
  }

  usable(block: Declaration): KeySource | undefined {
    const source = this.of(block);
    return source.kind === "source" ? source : undefined;
  }

  /** A block's own keys, or else those of a block that indexes it, that it indexes, or that indexes the list it counts. */
  of(block: Declaration): KeySource | Refusal {
    const chosen = this.chooseOnce(this.chosen, block, (count) => {
      const found = this.fromFollowers(block);
      if (found.kind === "source" || found.isUrgent) return found;
      const leaders = leadersOf(block, count).filter((leader) => countOf(leader)?.sizeId === count.sizeId);
      const led = leaders.map((leader) => this.of(leader)).find((source) => this.suits(block, source));
      if (led || !UNNAMED_REASONS.has(found.reason) || found.origin) return led ?? found;
      const siblings = siblingsOf(block, count).map((sibling) => this.fromOwnLookups(sibling));
      // What a sibling lacks, such as the value of its list, is what this block lacks too.
      const lacking = siblings.find((one) => isRefusal(one) && one.isDeferrable);
      return (
        siblings.find((source) => this.suits(block, source)) ??
        this.fromNamedItems(block, count, found) ??
        lacking ??
        found
      );
    });
    if (block.kind === "module" && chosen.kind === "source") this.resolver.setCallSource(block, chosen);
    return chosen;
  }

  /** Evaluates a source, after the calls above the block: a shift in a call changes where its contents are stored. */
  evaluate(block: Declaration, source: KeySource): BlockEvaluation[] {
    // Only git or a state can show a list as it was applied.
    if (this.resolver.history || hasState(block))
      for (const { calls } of pathsTo(block.module)) for (const call of calls) this.of(call);
    const isDirected = keyDirective(block) !== undefined;
    return evaluateInDeployments(block, source, this.resolver, (instance) =>
      !isDirected && hasUnknownNumberOfReplicas(block, instance) ? REPLICAS : undefined,
    );
  }

  private chooseOnce(
    store: Map<Declaration, KeySource | Refusal>,
    block: Declaration,
    choose: (count: Count) => KeySource | Refusal,
  ): KeySource | Refusal {
    return store.getOrInsertComputed(block, () => {
      const count = countOf(block);
      if (!count || count.isToggle || this.context.isIgnored(block)) return REPLICAS;
      // A block that leads back to itself finds this, and stops.
      store.set(block, REPLICAS);
      try {
        return choose(count);
      } finally {
        store.delete(block);
      }
    });
  }

  /** Replicas that keyed blocks index, as NAT gateways index their addresses, must be keyed with them. */
  private fromFollowers(block: Declaration): KeySource | Refusal {
    return this.chooseOnce(this.adopted, block, (count) => {
      const found = this.fromOwnLookups(block);
      if (found.kind === "source" || !(found.isQuiet || ["no-identity", "duplicate-keys"].includes(found.reason)))
        return found;
      const sources = followersOf(block, count).map((follower) => this.fromFollowers(follower));
      return sources.find((source) => this.suits(block, source)) ?? found;
    });
  }

  private suits(block: Declaration, source: KeySource | Refusal): boolean {
    return source.kind === "source" && this.check(block, source) === source;
  }

  /** The source, if it gives the block distinct keys in every deployment. */
  private check(block: Declaration, source: KeySource): KeySource | Refusal {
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
      if (!isRepeated(call) || this.usable(call)) continue;
      if (shiftSearchIn(this.context)?.hasShifted(call) || shiftInState(call, this))
        return inheritedRefusal(call, SHIFTED_CALL);
    }
    return undefined;
  }

  private fromOwnLookups(block: Declaration): KeySource | Refusal {
    return this.chooseOnce(this.own, block, (count) => {
      const refusals: Refusal[] = [];
      const directive = keyDirective(block);
      for (const candidate of keyCandidates(block, count, directive !== undefined)) {
        const found = Array.isArray(candidate)
          ? this.fromList(block, candidate, directive)
          : this.fromLeader(block, candidate);
        if (found?.kind === "source" || found?.isUrgent) return found;
        if (found) refusals.push(found);
      }
      if (directive !== undefined && refusals.length === 0) {
        return refuse(
          "unknown-key-field",
          "its tfmod-key comment names no field or list that it walks",
          "Name a field of the items, one of the lists, or value.",
        );
      }
      const computes = indexLookupsOf(block).some((lookup) => isComputed(block, count, lookup));
      const isFreeNumber = count.lengths.size === 0 && directive === undefined;
      const reported = refusals.filter(
        ({ isQuiet, reason }) => !isQuiet && !(isFreeNumber && REPLICA_REASONS.has(reason)),
      );
      const deferrable = reported.find(({ isDeferrable }) => isDeferrable);
      return (
        deferrable ?? reported.find(({ origin }) => !origin) ?? reported[0] ?? (computes ? COMPUTED_INDEX : REPLICAS)
      );
    });
  }

  private fromLeader(block: Declaration, leader: Declaration): KeySource | Refusal {
    const source = this.fromOwnLookups(leader);
    return source.kind === "source" ? this.check(block, source) : inheritedRefusal(leader, source);
  }

  sourceFor(owner: Declaration, selector: KeySelector): KeySource {
    return { kind: "source", owner, selector, keysAt: (instance) => this.resolver.keys(selector, owner, instance) };
  }

  private fromList(
    block: Declaration,
    lookups: IndexLookup[],
    directive: string | undefined,
  ): KeySource | Refusal | undefined {
    const { collection } = lookups[0] as IndexLookup;
    // In a map by number, removing an entry moves no other.
    if (!collection.isMap && declaredType(block.module, collection.list)?.kind === "map") return REPLICAS;
    if (exampleItemsOf(block.module, collection).isSensitive) return SENSITIVE;
    const list = listUse(block, lookups);
    const directed = directive === undefined ? undefined : directedSelector(directive, list);
    if (directive !== undefined && !directed) return undefined;
    if (directed && isRefusal(directed)) return directed;
    const options = directed ? [] : keyOptions(block, lookups);

    // Items that the code repeats are no keys by themselves, even while it makes only one of each.
    const isByItem = options[0]?.selector.fields[0]?.length === 0;
    const repeated = isByItem && this.sourceForFlow(block, collection, "repeated", repeatedFlow);
    if (repeated) return this.check(block, repeated);
    const found = directed
      ? this.check(block, this.sourceFor(block, directed))
      : (this.fromDataBlocks(block, collection) ?? this.firstUsable(block, options));
    return found.kind === "source" ? found : this.behindItems(list, found);
  }

  /** Where the items give no keys, those of the instances or the map that they are made from, or else a comment to try. */
  private behindItems(list: ListUse, refusal: Refusal): KeySource | Refusal {
    const { block, collection } = list;
    const isIds = ID_REASONS.has(refusal.reason);
    const isNameless = REPLICA_REASONS.has(refusal.reason);
    const mayBeBehind =
      isIds || (isNameless && keyDirective(block) === undefined && mapLoopOf(block.module, collection.list));
    const source = mayBeBehind && this.sourceForIds(block, collection);
    if (source && (isIds || !isLimited(block, source))) return this.check(block, source);
    if (!isNameless || refusal.origin) return refusal;
    return withSuggestion(refusal, list, (selector) => this.suits(block, this.sourceFor(block, selector)));
  }

  /** IDs from a data block that is converted take its keys even where a state shows them, so that the guard can check them. */
  private fromDataBlocks(block: Declaration, collection: IndexedCollection): KeySource | undefined {
    const source = hasState(block) ? this.sourceForIds(block, collection) : undefined;
    const isFromData = source?.idFlow && producersOf(source.idFlow).some(({ kind }) => kind === "data");
    return isFromData && this.suits(block, source) ? source : undefined;
  }

  private firstUsable(block: Declaration, options: readonly KeyOption[]): KeySource | Refusal {
    let first: Refusal | undefined;
    const unknown: Set<string>[] = [];
    for (const { selector, rank } of options) {
      // A name that cannot be used is no reason to settle for a port or a zone.
      if (first && first.reason !== "duplicate-keys" && first.reason !== "no-identity" && rank < Rank.identity) break;
      // More fields make a key distinct, but never known.
      const fields = new Set(selector.fields.map(stepsText));
      if (unknown.some((tried) => tried.isSubsetOf(fields))) continue;
      const found = this.check(block, this.sourceFor(block, selector));
      if (found.kind === "source" || found.isUrgent || found.isQuiet) return found;
      if (UNKNOWN_REASONS.has(found.reason)) unknown.push(fields);
      first ??= found;
    }
    return first ?? NO_IDENTITY;
  }

  /** The last resort for IDs that are known only after apply, since the list that spells them out must become a map. */
  private fromNamedItems(block: Declaration, count: Count, { reason }: Refusal): KeySource | Refusal | undefined {
    const source = (reason === "computed-keys" ? itemLookupsOf(block, count) : [])
      .map(([lookup]) => lookup && this.sourceForFlow(block, lookup.collection, "named", namedFlow))
      .find((one) => one && !isLimited(block, one));
    return source && this.check(block, source);
  }

  /** Keys for IDs that another module hands over. Blocks that count the same IDs share them. */
  private sourceForIds(owner: Declaration, collection: IndexedCollection): KeySource | undefined {
    return this.sourceForFlow(owner, collection, "ids", (_, list) => idFlowOf(owner, list, (one) => this.usable(one)));
  }

  private sourceForFlow(
    owner: Declaration,
    collection: IndexedCollection,
    kind: string,
    flowOf: (module: Module, list: Located) => IdFlow | undefined,
  ): KeySource | undefined {
    return this.idSources.getOrInsertComputed([kind, owner.module.dir, collection.id].join("\0"), () => {
      const idFlow = collection.isMap ? undefined : flowOf(owner.module, collection.list);
      if (!idFlow) return undefined;
      const keysAt: KeySource["keysAt"] = (instance) => keysOfIds(idFlow, instance, this.resolver);
      return { kind: "source", owner, selector: { ...collection, fields: [[]] }, idFlow, keysAt };
    });
  }
}

import { stepsText } from "../../../src/hcl/steps.ts";
import type { Count } from "../../../src/refactor/count/count.ts";
import type { IndexedCollection, IndexLookup } from "../../../src/refactor/count/index-lookups.ts";
import { mapLoopOf } from "../../../src/refactor/count/map-loops.ts";
import {
  type IdFlow,
  idFlowOf,
  keysOfIds,
  namedFlow,
  producersOf,
  repeatedFlow,
} from "../../../src/refactor/keys/id-flow.ts";
import { isLimited } from "../../../src/refactor/keys/instance-keys.ts";
import { REPLICAS, SENSITIVE } from "../../../src/refactor/keys/items/no-keys.ts";
import { NO_IDENTITY } from "../../../src/refactor/keys/items/selector.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import { Rank } from "../../../src/refactor/name-meanings.ts";
import { isRefusal, type Refusal } from "../../../src/refactor/refusal.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { declaredType } from "./declared-types.ts";
import { exampleItemsOf } from "./example-items.ts";
import type { ListUse } from "./fields.ts";
import { itemLookupsOf } from "./item-lookups.ts";
import { directedSelector, keyDirective } from "./key-comment.ts";
import { type KeyOption, keyOptions, listUse } from "./key-options.ts";
import { hasState, type SourceChecker } from "./source-checker.ts";
import { withSuggestion } from "./suggestions.ts";

/** With a count that is just a number, these say that the instances are replicas which differ in a setting. */
export const REPLICA_REASONS = new Set(["no-identity", "duplicate-keys", "computed-keys"]);

/** The items may be the IDs of resources or data sources that have keys of their own. */
export const ID_REASONS = new Set(["computed-keys", "needs-state"]);

/** Some deployment does not show the keys. */
const UNKNOWN_REASONS = new Set([...ID_REASONS, "unseen-inputs", "private-value", "unread-module"]);

/** Finds a key source in one list that a block indexes: in its items, or in what they are made from. */
export class ListSources {
  private readonly idSources = new Map<string, KeySource | undefined>();

  constructor(private readonly checker: SourceChecker) {}

  /** Nothing where the block's `tfmod-key` comment is about another list. */
  fromList(block: Declaration, lookups: IndexLookup[], directive: string | undefined): KeySource | Refusal | undefined {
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
    if (repeated) return this.checker.check(block, repeated);
    const found = directed
      ? this.checker.check(block, this.checker.sourceFor(block, directed))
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
    if (source && (isIds || !isLimited(block, source))) return this.checker.check(block, source);
    if (!isNameless || refusal.origin) return refusal;
    return withSuggestion(refusal, list, (selector) =>
      this.checker.suits(block, this.checker.sourceFor(block, selector)),
    );
  }

  /** IDs from a data block that is converted take its keys even where a state shows them, so that the guard can check them. */
  private fromDataBlocks(block: Declaration, collection: IndexedCollection): KeySource | undefined {
    const source = hasState(block) ? this.sourceForIds(block, collection) : undefined;
    const isFromData = source?.idFlow && producersOf(source.idFlow).some(({ kind }) => kind === "data");
    return isFromData && this.checker.suits(block, source) ? source : undefined;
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
      const found = this.checker.check(block, this.checker.sourceFor(block, selector));
      if (found.kind === "source" || found.isUrgent || found.isQuiet) return found;
      if (UNKNOWN_REASONS.has(found.reason)) unknown.push(fields);
      first ??= found;
    }
    return first ?? NO_IDENTITY;
  }

  /** The last resort for IDs that are known only after apply, since the list that spells them out must become a map. */
  fromNamedItems(block: Declaration, count: Count, { reason }: Refusal): KeySource | Refusal | undefined {
    const source = (reason === "computed-keys" ? itemLookupsOf(block, count) : [])
      .map(([lookup]) => lookup && this.sourceForFlow(block, lookup.collection, "named", namedFlow))
      .find((one) => one && !isLimited(block, one));
    return source && this.checker.check(block, source);
  }

  /** Keys for IDs that another module hands over. Blocks that count the same IDs share them. */
  private sourceForIds(owner: Declaration, collection: IndexedCollection): KeySource | undefined {
    return this.sourceForFlow(owner, collection, "ids", (_, list) => idFlowOf(owner, list, this.checker.sourceOf));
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
      const keysAt: KeySource["keysAt"] = (instance) => keysOfIds(idFlow, instance, this.checker.resolver);
      return { kind: "source", owner, selector: { ...collection, fields: [[]] }, idFlow, keysAt };
    });
  }
}

import { type Count, countOf } from "../../../src/refactor/count/count.ts";
import { followersOf, siblingsOf } from "../../../src/refactor/count/counted-blocks.ts";
import { indexLookupsOf } from "../../../src/refactor/count/index-lookups.ts";
import { inheritedRefusal, REPLICAS } from "../../../src/refactor/keys/items/no-keys.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import { isRefusal, type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Context } from "../../../src/refactor/report.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { keyCandidates } from "./candidates.ts";
import { computesIndex, leadersOf } from "./item-lookups.ts";
import { keyDirective } from "./key-comment.ts";
import { ID_REASONS, ListSources, REPLICA_REASONS } from "./list-sources.ts";
import { SourceChecker } from "./source-checker.ts";

const COMPUTED_INDEX = refuse(
  "computed-index",
  "it works out which item to take, or from which list, instance by instance",
  "Build one list of the items or their combinations first (setproduct does that), and count over it.",
);

/** What a block looks up does not name its instances, though the list that it counts may. */
const UNNAMED_REASONS = new Set([...ID_REASONS, "unread-module", "no-identity"]);

/** Chooses where each counted block takes its keys from. */
export class KeySources {
  readonly checker: SourceChecker;
  private readonly lists: ListSources;
  private readonly own = new Map<Declaration, KeySource | Refusal>();
  private readonly adopted = new Map<Declaration, KeySource | Refusal>();
  private readonly chosen = new Map<Declaration, KeySource | Refusal>();

  constructor(private readonly context: Context) {
    this.checker = new SourceChecker(context, (block) => this.usable(block));
    this.lists = new ListSources(this.checker);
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
      const led = leaders.map((leader) => this.of(leader)).find((source) => this.checker.suits(block, source));
      if (led || !UNNAMED_REASONS.has(found.reason) || found.origin) return led ?? found;
      const siblings = siblingsOf(block, count).map((sibling) => this.fromOwnLookups(sibling));
      // What a sibling lacks, such as the value of its list, is what this block lacks too.
      const lacking = siblings.find((one) => isRefusal(one) && one.isDeferrable);
      return (
        siblings.find((source) => this.checker.suits(block, source)) ??
        this.lists.fromNamedItems(block, count, found) ??
        lacking ??
        found
      );
    });
    if (block.kind === "module" && chosen.kind === "source") this.checker.resolver.setCallSource(block, chosen);
    return chosen;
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
      return sources.find((source) => this.checker.suits(block, source)) ?? found;
    });
  }

  private fromOwnLookups(block: Declaration): KeySource | Refusal {
    return this.chooseOnce(this.own, block, (count) => {
      const refusals: Refusal[] = [];
      const directive = keyDirective(block);
      for (const candidate of keyCandidates(block, count, directive !== undefined)) {
        const found = Array.isArray(candidate)
          ? this.lists.fromList(block, candidate, directive)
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
      const computes = indexLookupsOf(block).some((lookup) => computesIndex(block, count, lookup));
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
    return source.kind === "source" ? this.checker.check(block, source) : inheritedRefusal(leader, source);
  }
}

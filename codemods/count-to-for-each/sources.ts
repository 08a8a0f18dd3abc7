import type { Context } from "../../src/codemod/codemod.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import { memo } from "../../src/terraform/memo.ts";
import { type Column, NO_IDENTITY } from "./keys/column.ts";
import { Keyring } from "./keys/keyring.ts";
import { directedColumn, keyDirective, type KeyOption, optionsFor } from "./keys/options.ts";
import { samplesOf } from "./keys/samples.ts";
import { Rank } from "./keys/words.ts";
import { follows, GOOD_USE, isStuck, type Obstacle, obstacle, SENSITIVE } from "./obstacle.ts";
import { place, shiftObstacle } from "./placement.ts";
import { isLimited } from "./reading.ts";
import { type Count, countOf } from "./shape/count.ts";
import { lengthId } from "./shape/lists.ts";
import { type Collection, type ItemPick, picksOf } from "./shape/picks.ts";
import { walkersOf } from "./shape/walkers.ts";
import { isOneOfTwo, leadersOf, walksOf } from "./shape/walks.ts";
import type { Source } from "./source.ts";
import { suppliedKeys, supplyOf } from "./supply.ts";
import { survey } from "./survey.ts";

const COMPUTED_INDEX = obstacle(
  "computed-index",
  "it works out which item to take, or from which list, instance by instance",
  "Build one list of the items or their combinations first (setproduct does that), and count over it.",
);

/** With a count that is just a number, these say that the instances are replicas which differ in a setting. */
const REPLICA_REASONS = new Set(["no-identity", "duplicate-keys", "computed-keys"]);

/** The items may be the IDs of resources or data sources that have keys of their own. */
const ID_REASONS = new Set(["computed-keys", "needs-state"]);

function keyOptions(block: Declaration, picks: readonly ItemPick[]): KeyOption[] {
  const { collection } = picks[0] as ItemPick;
  return optionsFor(block, collection, picks, samplesOf(block.module, collection).items);
}

/** Chooses where each counted block takes its keys from. */
export class Sources {
  readonly keyring: Keyring;
  private readonly own = new Map<Declaration, Source | Obstacle>();
  private readonly adopted = new Map<Declaration, Source | Obstacle>();
  private readonly chosen = new Map<Declaration, Source | Obstacle>();
  private readonly supplied = new Map<string, Source | undefined>();

  constructor(private readonly context: Context) {
    this.keyring = new Keyring(context, (call, caller) => {
      const keys = this.usable(call)?.keysAt(caller);
      return keys && !isStuck(keys) ? keys : undefined;
    });
  }

  usable(block: Declaration): Source | undefined {
    const source = this.of(block);
    return source.kind === "source" ? source : undefined;
  }

  /** A block's own keys, or else those of a block that follows it, or else those that a block which it follows took. */
  of(block: Declaration): Source | Obstacle {
    return this.once(this.chosen, block, (count) => {
      const found = this.fromFollowers(block);
      if (found.kind === "source" || found.isUrgent) return found;
      const leaders = leadersOf(block, count).filter((leader) => countOf(leader)?.sizeId === count.sizeId);
      return leaders.map((leader) => this.of(leader)).find((source) => this.suits(block, source)) ?? found;
    });
  }

  private once(
    store: Map<Declaration, Source | Obstacle>,
    block: Declaration,
    choose: (count: Count) => Source | Obstacle,
  ): Source | Obstacle {
    return memo(store, block, () => {
      const count = countOf(block);
      if (!count || count.isToggle || this.context.isIgnored(block)) return GOOD_USE;
      // A block that leads back to itself finds this, and stops.
      store.set(block, GOOD_USE);
      try {
        return choose(count);
      } finally {
        store.delete(block);
      }
    });
  }

  /** Replicas that keyed blocks pick by position, as NAT gateways pick their addresses, must be keyed with them. */
  private fromFollowers(block: Declaration): Source | Obstacle {
    return this.once(this.adopted, block, (count) => {
      const found = this.fromPicks(block);
      if (found.kind === "source" || !(found.isQuiet || ["no-identity", "duplicate-keys"].includes(found.reason)))
        return found;
      const followers = walkersOf(block.module, block).filter((follower) => countOf(follower)?.sizeId === count.sizeId);
      return (
        followers.map((follower) => this.fromFollowers(follower)).find((source) => this.suits(block, source)) ?? found
      );
    });
  }

  private suits(block: Declaration, source: Source | Obstacle): boolean {
    return source.kind === "source" && this.check(block, source) === source;
  }

  /** The source, if it gives the block distinct keys in every deployment. */
  private check(block: Declaration, source: Source): Source | Obstacle {
    const found = survey(block, source, this.keyring);
    const placed = place(block, found);
    if (!Array.isArray(placed)) return placed;
    // A number that is never above one is a toggle, whatever it looks up.
    const isToggle =
      isLimited(block, source) && found.situations.every(({ result }) => isStuck(result) || result.current.length <= 1);
    return isToggle && (source.owner === block || countOf(source.owner)?.sizeId !== countOf(block)?.sizeId)
      ? GOOD_USE
      : source;
  }

  private fromPicks(block: Declaration): Source | Obstacle {
    return this.once(this.own, block, (count) => {
      const refusals: Obstacle[] = [];
      const directive = keyDirective(block);
      const walks = walksOf(block, count);
      const leaders = directive === undefined ? leadersOf(block, count) : [];
      const isInStep = (leader: Declaration): boolean => countOf(leader)?.sizeId === count.sizeId;
      const isCounted = ([pick]: ItemPick[]): boolean =>
        !!pick && count.lengths.has(lengthId(block.module, pick.collection.list));
      const [counted, parallel] = [walks.filter(isCounted), walks.filter((one) => !isCounted(one))];
      const rankOfWalk = (picks: ItemPick[]): number => keyOptions(block, picks)[0]?.rank ?? Rank.setting;
      // Beside a list of ports or zones, a list of names says better which instance is which.
      const isOutranked = parallel.length > 0 && counted.every((picks) => rankOfWalk(picks) < Rank.identity);
      const named = isOutranked ? parallel.filter((picks) => rankOfWalk(picks) === Rank.name) : [];
      const candidates = new Set([...leaders.filter(isInStep), ...named, ...counted, ...leaders, ...parallel]);

      for (const candidate of candidates) {
        const found = Array.isArray(candidate)
          ? this.fromWalk(block, candidate, directive)
          : this.fromLeader(block, candidate);
        if (found?.kind === "source" || found?.isUrgent) return found;
        if (found) refusals.push(found);
      }
      if (directive !== undefined && refusals.length === 0) {
        return obstacle(
          "unknown-key-field",
          "its tfmod-key comment names no field or list that it walks",
          "Name a field of the items, one of the lists, or value.",
        );
      }
      const isComputed = picksOf(block).some(
        (pick) => (pick.index === "computed" || isOneOfTwo(block, pick)) && !pick.block && isCounted([pick]),
      );
      const isFreeNumber = count.lengths.size === 0 && directive === undefined;
      const loud = refusals.filter(({ isQuiet, reason }) => !isQuiet && !(isFreeNumber && REPLICA_REASONS.has(reason)));
      return loud.find(({ origin }) => !origin) ?? loud[0] ?? (isComputed ? COMPUTED_INDEX : GOOD_USE);
    });
  }

  private fromLeader(block: Declaration, leader: Declaration): Source | Obstacle {
    const source = this.fromPicks(leader);
    return source.kind === "source" ? this.check(block, source) : follows(leader, source);
  }

  private sourceFor(owner: Declaration, column: Column): Source {
    return { kind: "source", owner, column, keysAt: (instance) => this.keyring.keys(column, owner, instance) };
  }

  private fromWalk(
    block: Declaration,
    picks: ItemPick[],
    directive: string | undefined,
  ): Source | Obstacle | undefined {
    const { collection } = picks[0] as ItemPick;
    const samples = samplesOf(block.module, collection);
    if (samples.isSensitive) return SENSITIVE;
    const directed = directive === undefined ? undefined : directedColumn(directive, collection, samples.items, picks);
    if (directive !== undefined && !directed) return undefined;
    const options = directed ? [{ column: directed, rank: Rank.name }] : keyOptions(block, picks);

    let first: Obstacle | undefined;
    for (const { column, rank } of options) {
      // A name that cannot be used is no reason to settle for a port or a zone.
      if (first && first.reason !== "duplicate-keys" && first.reason !== "no-identity" && rank < Rank.identity) break;
      const found = this.check(block, this.sourceFor(block, column));
      if (found.kind === "source" || found.isUrgent || found.isQuiet) return found;
      first ??= found;
    }
    const carried = first && ID_REASONS.has(first.reason) ? this.carried(block, collection) : undefined;
    return carried ? this.check(block, carried) : (first ?? NO_IDENTITY);
  }

  /** Keys for IDs that another module hands over. Blocks that count the same IDs share them. */
  private carried(owner: Declaration, collection: Collection): Source | undefined {
    return memo(this.supplied, `${owner.module.dir}\0${collection.id}`, () => {
      const supply = collection.isMap
        ? undefined
        : supplyOf(owner.module, collection.list, (block) => this.usable(block));
      const column = { ...collection, fields: [[]] };
      return (
        supply && {
          kind: "source",
          owner,
          column,
          supply,
          keysAt: (instance) => suppliedKeys(supply, instance, this.keyring),
        }
      );
    });
  }

  /** A shift in a list that a block walks, for a block that stays as it is. */
  shiftOf(block: Declaration): Obstacle | undefined {
    const count = countOf(block);
    if (!count || block.kind === "data") return undefined;
    const hasEvidence = this.keyring.history ?? block.module.project.options.inputs.states.length > 0;
    for (const picks of hasEvidence ? walksOf(block, count) : []) {
      const { collection } = picks[0] as ItemPick;
      const [best] = keyOptions(block, picks);
      for (const column of [...(best ? [best.column] : []), { ...collection, fields: [] }]) {
        const shift = shiftObstacle(survey(block, this.sourceFor(block, column), this.keyring), block, true);
        if (shift) return shift;
      }
    }
    return undefined;
  }
}

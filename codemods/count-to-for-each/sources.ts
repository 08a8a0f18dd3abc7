import type { Context } from "../../src/codemod/codemod.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import { memo } from "../../src/terraform/memo.ts";
import { type Column, NO_IDENTITY } from "./keys/column.ts";
import { feedsCredential } from "./keys/contents.ts";
import { Keyring, type Keys } from "./keys/keyring.ts";
import { declaredType, directedColumn, keyDirective, type KeyOption, optionsFor } from "./keys/options.ts";
import { samplesOf } from "./keys/samples.ts";
import { isCredential, Rank } from "./keys/words.ts";
import { follows, GOOD_USE, isStuck, type Obstacle, obstacle, SENSITIVE, type Stuck } from "./obstacle.ts";
import { place, shiftObstacle } from "./placement.ts";
import { isLimited } from "./reading.ts";
import { type Count, countOf } from "./shape/count.ts";
import { lengthId, nameOf } from "./shape/lists.ts";
import { type Collection, isOptional, type ItemPick, picksOf } from "./shape/picks.ts";
import { siblingsOf, walkersOf } from "./shape/walkers.ts";
import { isComputed, leadersOf, walksOf } from "./shape/walks.ts";
import type { Source } from "./source.ts";
import { suppliedKeys, supplyOf } from "./supply.ts";
import { type Survey, survey } from "./survey.ts";

const COMPUTED_INDEX = obstacle(
  "computed-index",
  "it works out which item to take, or from which list, instance by instance",
  "Build one list of the items or their combinations first (setproduct does that), and count over it.",
);

const SHIFTED_CALL = obstacle("list-shifted", "its list has shifted", "Settle that shift first, and run tfmod again.");

/** With a count that is just a number, these say that the instances are replicas which differ in a setting. */
const REPLICA_REASONS = new Set(["no-identity", "duplicate-keys", "computed-keys"]);

/** The items may be the IDs of resources or data sources that have keys of their own. */
const ID_REASONS = new Set(["computed-keys", "needs-state"]);

/** What a block looks up does not name its instances, though the list that it counts may. */
const UNNAMED_REASONS = new Set([...ID_REASONS, "unread-module", "no-identity"]);

const optionsByWalk = new WeakMap<readonly ItemPick[], KeyOption[]>();

function keyOptions(block: Declaration, picks: readonly ItemPick[]): KeyOption[] {
  const { collection } = picks[0] as ItemPick;
  return memo(optionsByWalk, picks, () =>
    optionsFor(block, collection, picks, samplesOf(block.module, collection).items),
  );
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

  /** A block's own keys, or else those of a block that follows it, that it follows, or that walks the list it counts. */
  of(block: Declaration): Source | Obstacle {
    return this.once(this.chosen, block, (count) => {
      const found = this.fromFollowers(block);
      if (found.kind === "source" || found.isUrgent) return found;
      const siblings = UNNAMED_REASONS.has(found.reason) && !found.origin ? siblingsOf(block, count) : [];
      const isInStep = (other: Declaration): boolean => countOf(other)?.sizeId === count.sizeId;
      const sources = [
        ...leadersOf(block, count)
          .filter(isInStep)
          .map((leader) => this.of(leader)),
        ...siblings.filter(isInStep).map((sibling) => this.fromPicks(sibling)),
      ];
      return sources.find((source) => this.suits(block, source)) ?? found;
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
    const shiftAbove = this.shiftAbove(found);
    if (shiftAbove) return shiftAbove;
    // A number that is never above one is a toggle, whatever it looks up.
    const isToggle =
      isLimited(block, source) && found.situations.every(({ result }) => isStuck(result) || result.current.length <= 1);
    return isToggle && (source.owner === block || countOf(source.owner)?.sizeId !== countOf(block)?.sizeId)
      ? GOOD_USE
      : source;
  }

  /** Where a call has shifted and stays as it is, the lists inside only seem edited: they are another instance's. */
  private shiftAbove({ situations }: Survey): Obstacle | undefined {
    const shifted = situations.filter(({ result }) => !isStuck(result) && result.keys?.shift);
    for (const call of new Set(shifted.flatMap(({ instance }) => instance?.path.calls ?? []))) {
      if (!this.usable(call) && this.shiftOf(call)) return follows(call, SHIFTED_CALL);
    }
    return undefined;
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
      const isNaming = (picks: ItemPick[]): boolean => rankOfWalk(picks) === Rank.name && !picks.every(isOptional);
      const named = isOutranked ? parallel.filter(isNaming) : [];
      // A list that `element()` may cycle through stands in for the counted one only if it is plainly one of identities.
      const standIns = parallel.filter(
        (picks) => counted.length === 0 || picks.some(({ wraps }) => !wraps) || rankOfWalk(picks) >= Rank.identity,
      );
      const candidates = new Set([...leaders.filter(isInStep), ...named, ...counted, ...leaders, ...standIns]);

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
      const computes = picksOf(block).some((pick) => isComputed(block, count, pick));
      const isFreeNumber = count.lengths.size === 0 && directive === undefined;
      const loud = refusals.filter(({ isQuiet, reason }) => !isQuiet && !(isFreeNumber && REPLICA_REASONS.has(reason)));
      return loud.find(({ origin }) => !origin) ?? loud[0] ?? (computes ? COMPUTED_INDEX : GOOD_USE);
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
    // In a map by number, removing an entry moves no other.
    if (!collection.isMap && declaredType(block.module, collection.list)?.kind === "map") return GOOD_USE;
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
    for (const source of hasEvidence ? this.tellers(block, count) : []) {
      const shift = shiftObstacle(survey(block, source, this.keyring), block, true);
      if (shift) return shift;
    }
    return undefined;
  }

  /** Ways to tell a block's instances apart: by their keys, by their items, and by all that they look up. */
  private *tellers(block: Declaration, count: Count): Generator<Source> {
    for (const picks of walksOf(block, count)) {
      const { collection } = picks[0] as ItemPick;
      const [best] = keyOptions(block, picks);
      if (best) yield this.sourceFor(block, best.column);
      const isSecret = isCredential(nameOf(collection.list.node) ?? "") || picks.some(feedsCredential);
      yield this.sourceFor(block, { ...collection, fields: [], isSecret });
    }
    const lookups = (instance: ModuleInstance): Keys | Stuck => this.keyring.lookups(block, instance);
    for (const { collection } of picksOf(block).filter((pick) => isComputed(block, count, pick)))
      yield { ...this.sourceFor(block, { ...collection, fields: [] }), keysAt: lookups };
  }
}

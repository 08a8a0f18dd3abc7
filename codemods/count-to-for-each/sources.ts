import type { Context } from "../../src/codemod/codemod.ts";
import type { Value } from "../../src/evaluate/value.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import { addTo, memo } from "../../src/terraform/memo.ts";
import { type Column, itemsOf, NO_IDENTITY } from "./keys/column.ts";
import { Keyring } from "./keys/keyring.ts";
import { directedColumn, keyDirective, optionsFor } from "./keys/options.ts";
import { climb, hopeful, readDeployment } from "./keys/situations.ts";
import { isPlacement, Rank } from "./keys/words.ts";
import { follows, GOOD_USE, isStuck, type Obstacle, obstacle, type Stuck } from "./obstacle.ts";
import { place, shiftObstacle } from "./placement.ts";
import { type Count, countOf } from "./shape/count.ts";
import { lengthId, nameOf } from "./shape/lists.ts";
import { type Collection, feedOf, indexUses, type ItemPick, lookupBy, picksOf } from "./shape/picks.ts";
import { walkersOf } from "./shape/walkers.ts";
import type { Source } from "./source.ts";
import { suppliedKeys, supplyOf } from "./supply.ts";
import { isLimited, survey } from "./survey.ts";

/** Enough items to learn their fields from. */
const MAX_SAMPLES = 200;

const COMPUTED_INDEX = obstacle(
  "computed-index",
  "it works out each item's place from count.index",
  "Build one list of the items or their combinations first (setproduct does that), and count over it.",
);

/** With a count that is just a number, these say that the instances are replicas which differ in a setting. */
const REPLICA_REASONS = new Set(["no-identity", "duplicate-keys", "computed-keys"]);

/** Some items of a collection, from wherever it is known. */
export function samplesOf(block: Declaration, collection: Collection): Value[] {
  const read = (instance: ModuleInstance): readonly Value[] | Stuck => itemsOf(collection, instance);
  const samples: Value[] = [];
  const situations = climb(block.module, {
    detached: read,
    settle: () => "settled",
    deployed: (root, deployment, calls) => readDeployment(root, hopeful(deployment), calls, read),
    confirm: () => [],
  });
  for (const { result } of situations) {
    if (!isStuck(result)) samples.push(...result.slice(0, MAX_SAMPLES));
    if (samples.length > 0) break;
  }
  return samples;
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
      const candidates = [
        ...leaders.filter(isInStep),
        ...walks.filter(isCounted),
        ...leaders.filter((one) => !isInStep(one)),
        ...walks.filter((one) => !isCounted(one)),
      ];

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
      const isComputed = picksOf(block).some((pick) => pick.index === "computed" && !pick.block && isCounted([pick]));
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
    const samples = collection.isMap ? [] : samplesOf(block, collection);
    const directed = directive === undefined ? undefined : directedColumn(directive, collection, samples, picks);
    if (directive !== undefined && !directed) return undefined;
    const options = directed ? [{ column: directed, rank: Rank.name }] : optionsFor(block, collection, picks, samples);

    let first: Obstacle | undefined;
    for (const { column, rank } of options) {
      // A name that cannot be used is no reason to settle for a port or a zone.
      if (first && first.reason !== "duplicate-keys" && first.reason !== "no-identity" && rank < Rank.identity) break;
      const found = this.check(block, this.sourceFor(block, column));
      if (found.kind === "source" || found.isUrgent || found.isQuiet) return found;
      first ??= found;
    }
    const carried = first?.reason === "computed-keys" ? this.carried(block, collection) : undefined;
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
      const [best] = optionsFor(block, collection, picks, samplesOf(block, collection));
      for (const column of [...(best ? [best.column] : []), { ...collection, fields: [] }]) {
        const shift = shiftObstacle(survey(block, this.sourceFor(block, column), this.keyring), block, true);
        if (shift) return shift;
      }
    }
    return undefined;
  }
}

/** Whether a lookup ties an instance to an item, rather than spreading replicas over the items. */
function isWalk(block: Declaration, count: Count, pick: ItemPick): boolean {
  const { collection, index, wraps, use, field } = pick;
  const leader = pick.block && countOf(pick.block);
  const isCounted = leader
    ? leader.sizeId === count.sizeId || [...leader.lengths].some((id) => count.lengths.has(id))
    : count.lengths.has(lengthId(block.module, collection.list));
  if (isCounted) return index !== "computed";
  // So many servers, each put in the next subnet, are still so many servers.
  const isPlacedServer =
    !pick.block &&
    count.lengths.size === 0 &&
    /^subnet(work|_ids?)$/.test(feedOf(use, field.place)) &&
    indexUses(block).some((other) => !lookupBy(other));
  if (index !== "same" || isPlacedServer) return false;
  const isSpread =
    pick.block !== undefined ||
    pick.isIndirect ||
    isPlacement(nameOf(collection.list.node) ?? "") ||
    isPlacement(feedOf(use, field.place));
  return !wraps || !isSpread;
}

/** A block's picks, by the collection that they walk. */
function walksOf(block: Declaration, count: Count): ItemPick[][] {
  const groups = new Map<string, ItemPick[]>();
  for (const pick of picksOf(block)) if (!pick.block) addTo(groups, pick.collection.id, pick);
  return [...groups.values()].filter((picks) => picks.some((pick) => isWalk(block, count, pick)));
}

/** The counted blocks whose instances a block pairs its own with. */
export function leadersOf(block: Declaration, count: Count): Declaration[] {
  const picked = picksOf(block).flatMap((pick) => (pick.block && isWalk(block, count, pick) ? [pick.block] : []));
  return [...new Set(picked)].sort((a, b) => Number(b === count.leader?.block) - Number(a === count.leader?.block));
}

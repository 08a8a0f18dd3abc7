import type { Context } from "../../src/codemod/codemod.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import { nodeAt, nodesReadBy, reaches } from "../../src/terraform/graph.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import { pathsTo } from "../../src/terraform/module-path.ts";
import type { InstanceKey } from "../../src/terraform/state.ts";
import type { Conversion } from "./conversion.ts";
import { movesFor } from "./moves.ts";
import { follows, isStuck, type Obstacle, obstacle, type Stuck } from "./obstacle.ts";
import { type Known, place } from "./placement.ts";
import { restsOnDefault } from "./provenance.ts";
import { isLimited } from "./reading.ts";
import { blockObstacle, versionObstacle } from "./requirements.ts";
import { rewrite, type Rewritten } from "./rewrite/index.ts";
import { type Count, countOf } from "./shape/count.ts";
import { walkersOf } from "./shape/walkers.ts";
import { leadersOf } from "./shape/walks.ts";
import type { Source } from "./source.ts";
import { Sources } from "./sources.ts";
import { producersOf } from "./supply.ts";
import { survey } from "./survey.ts";

const NO_ITEMS = obstacle(
  "no-items",
  "its list is empty under the values in sight, which include a default, so nothing shows what is deployed",
  "Give the deployed values with --var-file or --var. If it really is empty, set it so.",
);

const NO_MODULE_INSTANCES = obstacle(
  "no-items",
  "its module has no instances under the values in sight, so nothing shows what is deployed",
  "Give the values that switch the module on with --var-file or --var.",
);

const UNREADABLE: Obstacle = {
  ...obstacle("unreadable-file", "a file that it depends on does not parse", "Fix that file."),
  isQuiet: true,
};

export interface Plan {
  conversions: Conversion[];
  rewritten: Rewritten;
  refusals: Map<Declaration, Obstacle>;
  sources: Sources;
}

function callersAbove(instance: ModuleInstance): ModuleInstance[] {
  return instance.caller ? [instance, ...callersAbove(instance.caller.instance)] : [];
}

/** Decides which blocks are converted, together with the blocks that they follow and that follow them. */
class Planner {
  readonly sources: Sources;
  readonly refusals = new Map<Declaration, Obstacle>();
  readonly accepted = new Map<Declaration, Source>();

  constructor(private readonly context: Context) {
    this.sources = new Sources(context);
  }

  /** The blocks next to this one that have its keys. */
  private relatives(block: Declaration, source: Source): Declaration[] {
    const near = [source.owner, ...leadersOf(block, countOf(block) as Count), ...walkersOf(block.module, block)];
    const sharing = source.supply ? walkersOf(block.module, source.column.id) : [];
    return [...near, ...sharing].filter((other) => other !== block && this.sources.usable(other) === source);
  }

  /** A shift does a data source no harm, but keyed alone it would hide the shift of the blocks that follow it. */
  private shiftAmongFollowers(block: Declaration): Obstacle | undefined {
    for (const follower of block.kind === "data" ? walkersOf(block.module, block) : []) {
      const found = this.sources.of(follower);
      if (found.kind === "obstacle" && found.isUrgent) return follows(follower, found);
    }
    return undefined;
  }

  consider(blocks: readonly Declaration[]): void {
    const queue = new Set(blocks);
    for (const block of queue) {
      if (this.accepted.has(block) || this.refusals.has(block)) continue;
      const found = this.context.attempt(() => {
        const source = this.sources.of(block);
        if (source.kind === "obstacle")
          return source.isQuiet || source.isUrgent ? source : (versionObstacle(block) ?? source);
        for (const other of [...this.relatives(block, source), ...(source.supply ? producersOf(source.supply) : [])])
          queue.add(other);
        return versionObstacle(block) ?? blockObstacle(block) ?? this.shiftAmongFollowers(block) ?? source;
      });
      if (found?.kind === "source") this.accepted.set(block, found);
      else this.refusals.set(block, found ?? UNREADABLE);
    }
  }

  /** The key that a module instance will have, which is a new one if its call is converted too. */
  private newKey({ caller }: ModuleInstance): InstanceKey | Stuck {
    const keys = caller && this.accepted.get(caller.call)?.keysAt(caller.instance);
    if (!keys) return caller?.key;
    return isStuck(keys) ? keys : keys.current[Number(caller.key)];
  }

  convert(block: Declaration, source: Source): Conversion | Obstacle {
    const count = countOf(block) as Count;
    const requires = (instance: ModuleInstance): Stuck | undefined =>
      callersAbove(instance)
        .map((one) => this.newKey(one))
        .find((key) => typeof key === "object");
    const found = survey(block, source, this.sources.keyring, requires);
    const placements = place(block, found, (instance) => this.newKey(instance) as InstanceKey);
    if (!Array.isArray(placements)) return placements;
    const situations = found.situations as Known[];
    const isEmpty = situations.every(({ result }) => !result.keys?.current.length && result.applied.length === 0);
    if (situations.length === 0) return NO_MODULE_INSTANCES;
    if (isEmpty && restsOnDefault(situations, source)) return NO_ITEMS;
    const moves = movesFor(block, placements, this.context.movesFile);
    if (!Array.isArray(moves)) return moves;

    const calls = new Set(
      situations.flatMap(({ instance }) => callersAbove(instance).flatMap(({ caller }) => caller?.call ?? [])),
    );
    const needs = [
      ...(source.owner === block ? [] : [source.owner]),
      ...(source.supply ? producersOf(source.supply) : []),
      ...[...calls].filter((call) => this.accepted.has(call)),
    ];
    return (
      cycleObstacle(block, source) ?? {
        block,
        count,
        source,
        isLimited: isLimited(block, source),
        situations,
        moves,
        needs,
      }
    );
  }

  refuse(block: Declaration, cause: Obstacle): void {
    this.accepted.delete(block);
    this.refusals.set(block, cause);
  }

  /** Withdraws the blocks that cannot go ahead without one that was refused. */
  withdrawDependants(): void {
    for (let size = -1; size !== this.accepted.size;) {
      size = this.accepted.size;
      for (const [block, source] of this.accepted) {
        const needed = [source.owner, ...(source.supply ? producersOf(source.supply) : [])];
        const inStep = this.relatives(block, source).filter(
          (other) => countOf(other)?.sizeId === countOf(block)?.sizeId,
        );

        const partner = [...needed, ...inStep].find((other) => this.refusals.has(other));
        const cause = partner && this.refusals.get(partner);
        if (cause) this.refuse(block, follows(partner, cause));
      }
    }
  }
}

/** A block that takes its keys from a list that it did not read before must not be read by that list. */
function cycleObstacle(block: Declaration, { owner, column }: Source): Obstacle | undefined {
  const isCycle =
    owner !== block &&
    pathsTo(block.module).some((path) =>
      reaches(nodesReadBy(path, column.list.node), (node) => node === nodeAt(path, block)),
    );
  return isCycle
    ? obstacle(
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

export function plan(blocks: readonly Declaration[], context: Context): Plan {
  const planner = new Planner(context);
  planner.consider(blocks);
  // A refusal changes the addresses and the references of other blocks, so the rest are worked out again without it.
  for (;;) {
    planner.withdrawDependants();
    const size = planner.accepted.size;
    const conversions: Conversion[] = [];
    for (const [block, source] of [...planner.accepted].sort(([a], [b]) => inSourceOrder(a, b))) {
      const result = context.attempt(() => planner.convert(block, source)) ?? UNREADABLE;
      if ("kind" in result) planner.refuse(block, result);
      else conversions.push(result);
    }
    if (planner.accepted.size < size) continue;
    const rewritten = rewrite(conversions, context);
    for (const [block, cause] of rewritten.refusals) planner.refuse(block, cause ?? UNREADABLE);
    if (planner.accepted.size === size)
      return { conversions, rewritten, refusals: planner.refusals, sources: planner.sources };
  }
}

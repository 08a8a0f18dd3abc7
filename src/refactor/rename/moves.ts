import {
  type Address,
  blockPath,
  contains,
  formatAddress,
  lastKey,
  prefixText,
} from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import type { State } from "../../terraform/state/state.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit, Move } from "../fix.ts";
import { AFTER_PRUNING, type ExistingMove, movesAbout, namesOf } from "../moves/existing-moves.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Context } from "../report.ts";
import type { Occurrences } from "./occurrences.ts";

/** The moves of one renamed block, with what must change in the `moved` blocks that are there. */
export interface RenameMoves {
  moves: Move[];
  edits: Edit[];
  removed: Declaration[];
}

function isWholeRename({ from, to, block }: ExistingMove): boolean {
  return !block.file.isJson && [from, to].every((end) => end.length === 1 && lastKey(end) === undefined);
}

/**
 * A block can take back an earlier name by leaving that name out of its chain: `a` to `b` to `c` becomes `a` to `c`,
 * and then `c` to `b`. Moves of single instances, and callers' moves, would fall out of order, and so are refused.
 */
function withoutEarlierName(
  block: Declaration,
  old: Occurrences,
  wanted: Occurrences,
): Omit<RenameMoves, "moves"> | Refusal {
  const [mention] = wanted.all.filter(({ moved }) => moved);
  if (!mention) return { edits: [], removed: [] };
  const names = namesOf(block);
  const chain = new Set(names.flatMap((name) => movesAbout(block.module, name)));
  const blocks = new Set([...chain].map((move) => move.block));
  const isPlainChain =
    names.includes(wanted.address) &&
    [...chain].every(isWholeRename) &&
    [...old.all, ...wanted.all].every(({ moved }) => !moved || blocks.has(moved));
  if (!isPlainChain) {
    const why = `The moved block at ${wanted.placeOf(mention.file, mention)} already uses ${wanted.address}.`;
    return refuse("conflicting-move", why, AFTER_PRUNING);
  }
  const about = movesAbout(block.module, wanted.address);
  const leaving = about.filter(({ from }) => blockPath(from) === wanted.address);
  const edits = about
    .filter((move) => !leaving.includes(move))
    .map(({ block: { file, block: moved } }) => {
      const { value } = moved.attributes.find(({ name }) => name === "to")!;
      return replace(file, value, formatAddress(leaving[0]!.to));
    });
  return { edits, removed: leaving.map((move) => move.block) };
}

/** The states in sight, each with the instances of a module that it holds. */
function statesOf(module: Module): { state: State; isOurs: (instance: Address) => boolean; depth: number }[] {
  const deployments = deploymentsIn(module.project);
  return pathsTo(module).flatMap(({ top, calls }) => {
    const own = calls.map(({ address }) => address).join(".");
    const states = deployments.hasState(top) ? deployments.of(top).flatMap(({ state }) => state ?? []) : [];
    return states.map((state) => ({
      state,
      isOurs: (instance: Address) => blockPath(instance) === own,
      depth: calls.length,
    }));
  });
}

/** What the states and the last applied code show of a module's resources and calls. */
export class Deployed {
  /** For each address, whether its instances are numbered, in each place that has it. */
  private readonly numbered = new Map<string, Set<boolean>>();
  private readonly applied: Module | undefined;

  constructor(module: Module, context: Context) {
    this.applied = context.applied()?.project.module(module.dir);
    for (const { state, isOurs, depth } of statesOf(module)) {
      for (const { module: instance, address } of state.resources.filter((one) => isOurs(one.module.slice(0, depth)))) {
        const call = instance[depth];
        const keys = call ? [call.key] : state.instances(prefixText(instance), address).map(({ key }) => key);
        const forms = this.numbered.get(call?.block ?? address) ?? new Set();
        for (const key of keys) if (typeof key !== "string") forms.add(key !== undefined);
        this.numbered.set(call?.block ?? address, forms);
      }
    }
  }

  has(address: string): boolean {
    return this.numbered.has(address) || this.applied?.declaration(address) !== undefined;
  }

  /** Whether a block has gained or lost its `count` since it was applied. */
  hasToggledCount(block: Declaration): boolean {
    const before = this.applied?.declaration(block.address);
    if (block.argument("for_each") || before?.argument("for_each")) return false;
    const isCounted = block.argument("count") !== undefined;
    if (before && (before.argument("count") !== undefined) !== isCounted) return true;
    return this.numbered.get(block.address)?.has(!isCounted) === true;
  }
}

/** The moves that take a resource or a module call to a new name. */
export function movesFor(
  block: Declaration,
  old: Occurrences,
  wanted: Occurrences,
  deployed: Deployed,
): RenameMoves | Refusal {
  const { module } = block;
  const chain = withoutEarlierName(block, old, wanted);
  if ("reason" in chain) return chain;
  // Terraform does not move an object onto another, and would then destroy it.
  if (chain.removed.length === 0 && deployed.has(wanted.address)) {
    const why = `${wanted.address} is gone from the code, but may still be in a state.`;
    return refuse("name-taken", why, "Apply and commit its removal first, or choose another name.");
  }
  const [from, to]: [Address, Address] = [[{ block: old.address }], [{ block: wanted.address }]];
  const moves: Move[] = [{ kind: "move", module, from, to }];
  // Terraform moves `a` to `a[0]` unasked, but not for a resource that a `moved` block names.
  const isMoved = movesAbout(module, old.address).some((move) => contains(from, move.from) || contains(from, move.to));
  if (block.kind === "resource" && !isMoved && deployed.hasToggledCount(block)) {
    const first: Address = [{ block: wanted.address, key: 0 }];
    moves.push({ kind: "move", module, ...(block.argument("count") ? { from: to, to: first } : { from: first, to }) });
  }
  return { ...chain, moves };
}

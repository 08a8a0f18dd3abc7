import { blockPath, formatAddress, lastKey } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit, Move } from "../fix.ts";
import { AFTER_REMOVAL, type AppliedBlocks } from "../moves/applied-blocks.ts";
import { AFTER_PRUNING, type ExistingMove, movesAbout, namesOf } from "../moves/existing-moves.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Occurrences } from "./occurrences.ts";

/** The moves of one renamed block, with what must change in the `moved` blocks that are there. */
interface RenameMoves {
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

/** The moves that take a resource or a module call to a new name. */
export function renameMoves(
  block: Declaration,
  old: Occurrences,
  wanted: Occurrences,
  appliedBlocks: AppliedBlocks,
): RenameMoves | Refusal {
  const { module } = block;
  const chain = withoutEarlierName(block, old, wanted);
  if (isRefusal(chain)) return chain;
  // Terraform does not move an object onto another, and would then destroy it.
  if (chain.removed.length === 0 && appliedBlocks.has(wanted.address)) {
    const why = `${wanted.address} is gone from the code, but may still be in a state.`;
    return refuse("name-taken", why, AFTER_REMOVAL);
  }
  const move: Move = { kind: "move", module, from: [{ block: old.address }], to: [{ block: wanted.address }] };
  const implied = appliedBlocks.impliedMoves(block, move);
  return isRefusal(implied) ? implied : { ...chain, moves: [move, ...implied] };
}

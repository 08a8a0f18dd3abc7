import type { Declaration } from "../../terraform/config/declaration.ts";
import type { FixBuilder } from "../boundary/fix-builder.ts";
import { moveOf, requireMovedBlocks, reversalOf } from "../boundary/moves.ts";
import { pastAddresses } from "../boundary/past-addresses.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { AFTER_REMOVAL, AppliedBlocks, impliedMoves } from "../moves/applied-blocks.ts";
import { AFTER_PRUNING } from "../moves/existing-moves.ts";
import type { Context } from "../report.ts";
import { placeOfBlock } from "../wording.ts";
import type { Destination } from "./destination.ts";

/** Moves the state of some resources and calls into the destination. */
export function writeMoves(
  fix: FixBuilder,
  blocks: readonly Declaration[],
  destination: Destination,
  context: Context,
): void {
  const module = blocks[0]?.module;
  if (!module) return;
  requireMovedBlocks(module);
  const past = pastAddresses(module, destination.call);
  const appliedBlocks = new AppliedBlocks(module, context);
  const inside = destination.call && new AppliedBlocks(destination.module, context);
  for (const block of blocks) {
    const move = moveOf(module, [block.address], [destination.address, block.address]);
    const reversal = reversalOf(move, past);
    fix.move([move, ...impliedMoves(block, move, appliedBlocks)], reversal);
    if (reversal) continue;
    const arrival = `${destination.address}.${block.address}`;
    const [clash] = [...past.within(arrival), ...(inside ? [] : past.at(destination.address))];
    if (clash) {
      const why = `The ${clash.block.kind} block at ${placeOfBlock(clash.block)} already uses ${clash.path}.`;
      throw new RefusalError("conflicting-move", why, AFTER_PRUNING);
    }
    // Terraform does not move an object onto another, and would then destroy it.
    if (inside ? inside.has(block.address) : appliedBlocks.has(destination.address)) {
      const why = `${inside ? arrival : destination.address} is gone from the code, but may still be in a state.`;
      throw new RefusalError("name-taken", why, AFTER_REMOVAL);
    }
  }
}

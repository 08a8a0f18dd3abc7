import type { Declaration } from "../../terraform/config/declaration.ts";
import type { FixBuilder } from "../boundary/fix-builder.ts";
import { moveOf, reversalOf } from "../boundary/moves.ts";
import { PastAddresses } from "../boundary/past-addresses.ts";
import { RefusalError, throwIfRefused } from "../boundary/refusal-error.ts";
import { AFTER_REMOVAL, AppliedBlocks } from "../moves/applied-blocks.ts";
import { AFTER_PRUNING } from "../moves/existing-moves.ts";
import { whyNoMovedBlocks } from "../moves/moved-blocks.ts";
import type { Context } from "../report.ts";
import { placeOfBlock } from "../wording.ts";
import type { Destination } from "./destination.ts";

/** Moves the state of some resources and calls into the destination. Gives the notes on those moves. */
export function writeMoves(
  fix: FixBuilder,
  blocks: readonly Declaration[],
  destination: Destination,
  context: Context,
): string[] {
  const module = blocks[0]?.module;
  if (!module) return [];
  throwIfRefused(whyNoMovedBlocks(module));
  const past = new PastAddresses(blocks[0]!, destination.call);
  const appliedBlocks = new AppliedBlocks(module, context);
  const inside = destination.call && new AppliedBlocks(destination.module, context);
  for (const block of blocks) {
    const move = moveOf(module, [block.address], [destination.address, block.address]);
    const reversal = reversalOf(move, past);
    fix.move(move, appliedBlocks.impliedMoves(block, move), reversal);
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
  return appliedBlocks.notesOn(fix.state);
}

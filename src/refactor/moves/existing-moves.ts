import { blockPath, constantAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { Move } from "../fix.ts";

/** A `moved` block that is already in the code. */
export interface ExistingMove extends Move {
  block: Declaration;
}

export function isExisting(move: Move): move is ExistingMove {
  return "block" in move;
}

export const AFTER_PRUNING = "Once that move has been applied everywhere, delete it and run tfmod again.";

const movesByModule = new WeakMap<Module, ExistingMove[]>();

export function existingMoves(module: Module): ExistingMove[] {
  return movesByModule.getOrInsertComputed(module, () =>
    module.blocksOfKind("moved").flatMap((block): ExistingMove[] => {
      const [from, to] = ["from", "to"]
        .map((name) => block.argument(name))
        .map((end) => end && constantAddress(end.node));
      return from && to ? [{ kind: "move", module, from, to, block }] : [];
    }),
  );
}

const indexes = new WeakMap<Module, Map<string, ExistingMove[]>>();

/** A module's `moved` blocks that have a block, such as `module.a.aws_vpc.b`, at either end. */
export function movesAbout(module: Module, block: string): ExistingMove[] {
  const index = indexes.getOrInsertComputed(module, () => {
    const byBlock = new Map<string, ExistingMove[]>();
    for (const move of existingMoves(module)) {
      for (const end of new Set([move.from, move.to].map(blockPath))) byBlock.getOrInsert(end, []).push(move);
    }
    return byBlock;
  });
  return index.get(block) ?? [];
}

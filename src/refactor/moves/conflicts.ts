import { blockPath, formatAddress, lastKey } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { addressesFromCallers } from "../../terraform/deployments/callers.ts";
import type { Move } from "../fix.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { placeOfBlock } from "../wording.ts";
import { AFTER_PRUNING, movesAbout } from "./existing-moves.ts";
import { moveId } from "./statements.ts";

/** Those of the moves that re-key one block which are not written yet, or the `moved` block that they would clash with. */
export function missingMoves(block: Declaration, wanted: readonly Move[]): Move[] | Refusal {
  const wantedIds = new Set(wanted.map(moveId));
  const positions = new Set(wanted.map(({ from }) => lastKey(from)));
  const keys = new Set(wanted.map(({ to }) => lastKey(to)));
  const written = new Set<string>();
  const fromSingle = wanted.filter(({ from }) => lastKey(from) === undefined);

  for (const { module, address } of wanted.length > 0 ? addressesFromCallers(block) : []) {
    const clashes = ({ from, to }: Move): boolean => {
      const left = blockPath(from) === address ? lastKey(from) : undefined;
      if (left !== undefined && (positions.has(left) || keys.has(left))) return true;
      return blockPath(to) === address && typeof lastKey(to) === "string" && keys.has(lastKey(to));
    };
    const existing = movesAbout(module, address);
    for (const move of existing) {
      if (wantedIds.has(moveId(move))) written.add(moveId(move));
      else if (clashes(move)) {
        return refuse(
          "conflicting-move",
          `its moves would clash with the moved block at ${placeOfBlock(move.block)}`,
          AFTER_PRUNING,
        );
      }
    }
    // Two moves may not arrive at one address.
    for (const move of fromSingle.filter((one) => one.module === module)) {
      if (existing.some(({ to }) => formatAddress(to) === formatAddress(move.to))) written.add(moveId(move));
    }
  }
  return wanted.filter((move) => !written.has(moveId(move)));
}

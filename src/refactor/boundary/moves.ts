import { type Address, blockPath, formatAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { constraintAllowingOlder } from "../../terraform/config/settings.ts";
import { whyCallersIncomplete } from "../../terraform/deployments/unseen-callers.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit, Move } from "../fix.ts";
import { type ExistingMove, movesAbout } from "../moves/existing-moves.ts";
import type { PastAddress, PastAddresses } from "./past-addresses.ts";

export function moveOf(module: Module, from: readonly string[], to: readonly string[]): Move {
  const address = (blocks: readonly string[]): Address => blocks.map((block) => ({ block }));
  return { kind: "move", module, from: address(from), to: address(to) };
}

/** What must change in the `moved` blocks that are there, so that a move can undo one of them. */
export interface Reversal {
  removed: Declaration;
  edits: Edit[];
}

/**
 * After `a` to `b`, the move from `b` to `a` takes the place of that block: each deployment has one address or the
 * other. An older `z` to `a` becomes `z` to `b`, as two moves cannot arrive at one address. Nothing if there is no
 * such block, or if other moves rely on its order.
 */
export function reversalOf(move: Move, past: PastAddresses): Reversal | undefined {
  const [from, to] = [formatAddress(move.from), formatAddress(move.to)];
  const own = movesAbout(move.module, blockPath(move.to));
  const arrivesAt = (address: string) => (one: ExistingMove) =>
    formatAddress(one.to) === address && one.from.at(-1)?.key === undefined;
  const inverse = own.filter(arrivesAt(from)).find((one) => formatAddress(one.from) === to);
  if (!inverse) return undefined;
  const isOutOfReach = ({ block }: PastAddress): boolean =>
    block.module !== move.module || block.file.isJson || block.kind === "removed";
  const inTheWay = [
    ...past.within(from),
    ...past.around(from),
    ...past.around(to),
    ...past.within(to).filter(isOutOfReach),
  ];
  if (inverse.block.file.isJson || inTheWay.some(({ block }) => block !== inverse.block)) return undefined;
  const edits = own.filter(arrivesAt(to)).map(({ block }) => replace(block.file, block.argument("to")!.node, from));
  return { removed: inverse.block, edits };
}

/** What the user must know about a change of addresses. */
export function notesOnAddresses(module: Module): string[] {
  const outside = whyCallersIncomplete(module);
  const isOpenToOlder = constraintAllowingOlder([module], "1.1.0") !== undefined;
  return [
    "Run terraform init before the next plan.",
    ...(isOpenToOlder ? ["moved blocks need Terraform 1.1, and required_version allows older releases."] : []),
    ...(outside
      ? [
          `Callers that tfmod cannot see get the moves too, but must change their own import blocks and test overrides: ${outside}.`,
        ]
      : []),
  ];
}

import { type Address, blockPath, formatAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit, Move } from "../fix.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Context } from "../report.ts";
import { listed, placeOfBlock } from "../wording.ts";
import { AppliedBlocks } from "./applied-blocks.ts";
import { AFTER_PRUNING, type ExistingMove, movesAbout } from "./existing-moves.ts";
import { whyNoMovedBlocks } from "./moved-blocks.ts";
import { whyMovesFallOutOfOrder } from "./moves-inside-call.ts";
import { type PastAddress, PastAddresses } from "./past-addresses.ts";
import { movesAllInstances } from "./statements.ts";

const AFTER_REMOVAL =
  "Choose another name. Or commit its removal, apply that in every deployment, and pass --applied HEAD.";

/** The `moved` blocks that take every instance of a block to an address. A `.tofu` twin makes two of one. */
function arrivalsAt(module: Module, address: Address): ExistingMove[] {
  const text = formatAddress(address);
  return movesAbout(module, blockPath(address)).filter(
    (move) => movesAllInstances(move) && formatAddress(move.to) === text,
  );
}

/** The `moved` blocks that have brought a block from the address that it now goes back to, newest first. */
function chainUndoneBy({ module, from, to }: Move): ExistingMove[] {
  const chain: ExistingMove[] = [];
  for (let address = from; formatAddress(address) !== formatAddress(to); address = chain.at(-1)!.from) {
    const arrivals = arrivalsAt(module, address);
    if (!arrivals[0] || chain.includes(arrivals[0])) return [];
    chain.push(...arrivals);
  }
  return chain;
}

/** Collects the moves of the resources and calls that a rename, an extraction or an inlining gives new addresses. */
export class BlockMoves {
  readonly moves: Move[] = [];
  /** What must change in the `moved` blocks that are there. */
  readonly edits: Edit[] = [];
  readonly removed: Declaration[] = [];
  private readonly module: Module;
  private readonly past: PastAddresses;
  private readonly tooOld: Refusal | undefined;
  private readonly applied = new Map<Module, AppliedBlocks>();
  private readonly implied = new Map<Declaration, Move[]>();

  /** `member` is a block of the module that gets the moves. `call` leads to the module that blocks go to or come from. */
  constructor(
    member: Declaration,
    private readonly context: Context,
    private readonly call?: Declaration,
  ) {
    this.module = member.module;
    this.past = new PastAddresses(member, call);
    this.tooOld = whyNoMovedBlocks(this.module);
  }

  /** Why a block cannot go to an address, which is a block of the module or a call and a block in that. */
  whyTaken(block: Declaration, to: readonly string[]): Refusal | undefined {
    const move = this.moveOf(block, to);
    if (this.undoneBy(move).length > 0) return undefined;
    const callee = to[1] && this.call && this.module.project.calls.calleeOf(this.call);
    const [clash] = [...this.past.within(blockPath(move.to)), ...(callee ? [] : this.past.at(to[0]!))];
    if (clash) {
      const why = `The ${clash.block.kind} block at ${placeOfBlock(clash.block)} already uses ${clash.path}.`;
      return refuse("conflicting-move", why, AFTER_PRUNING);
    }
    // Terraform does not move an object onto another, and would then destroy it.
    const isHeld = callee ? this.appliedIn(callee).has(block.address) : this.appliedIn(this.module).has(to[0]!);
    const why = `${callee ? blockPath(move.to) : to[0]!} is gone from the code, but may still be in a state.`;
    return isHeld ? refuse("name-taken", why, AFTER_REMOVAL) : undefined;
  }

  add(block: Declaration, to: readonly string[]): Refusal | undefined {
    const move = this.moveOf(block, to);
    const implied =
      this.tooOld ??
      this.whyTaken(block, to) ??
      whyMovesFallOutOfOrder(block) ??
      this.appliedIn(block.module).impliedMoves(block, move);
    if (isRefusal(implied)) return implied;
    this.moves.push(move, ...implied);
    this.implied.set(block, implied);
    const undone = this.undoneBy(move);
    this.removed.push(...undone.map(({ block }) => block));
    for (const { block: older } of undone[0] ? arrivalsAt(this.module, move.to) : []) {
      this.edits.push(replace(older.file, older.argument("to")!.node, formatAddress(undone[0]!.to)));
    }
    return undefined;
  }

  /** Explains the implied moves that some blocks of one module have got. */
  notesOn(blocks: readonly Declaration[]): string[] {
    const names = listed(blocks.flatMap((block) => this.implied.get(block) ?? []).map(({ to }) => blockPath(to)));
    if (!names) return [];
    const { whyHidden } = this.appliedIn(blocks[0]!.module);
    const why = whyHidden
      ? `may have gained or lost count since it was applied, as ${whyHidden}`
      : "gained or lost count, which a deployment may not have applied";
    return [`${names} ${why}, so that move is written too. --applied says which commit was applied.`];
  }

  appliedIn(module: Module): AppliedBlocks {
    return this.applied.getOrInsertComputed(module, () => new AppliedBlocks(module, this.context));
  }

  private moveOf(block: Declaration, to: readonly string[]): Move {
    const from = block.module === this.module ? [block.address] : [this.call!.address, block.address];
    const address = (blocks: readonly string[]): Address => blocks.map((name) => ({ block: name }));
    return { kind: "move", module: this.module, from: address(from), to: address(to) };
  }

  /**
   * A block takes back an earlier address by leaving it out of its chain: `a` to `b` to `c` becomes `a` to `c`, and then
   * `c` to `b`. These are the `moved` blocks that then go. None where other moves would fall out of order.
   */
  private undoneBy(move: Move): ExistingMove[] {
    const { module, past } = this;
    const chain = chainUndoneBy(move);
    const to = blockPath(move.to);
    if (chain.length === 0) return [];
    const older = arrivalsAt(module, move.to);
    // The moves of instances that a block had before it was extracted or inlined stay, as it gets that address again.
    const stays = ({ block }: PastAddress): boolean =>
      move.from.length !== move.to.length && block.module === module && block.kind === "moved" && !block.file.isJson;
    const mentions = [
      ...chain.map((link) => blockPath(link.to)).flatMap((path) => [...past.within(path), ...past.around(path)]),
      ...past.around(to),
      ...past.within(to).filter((one) => !stays(one)),
    ];
    const editable = new Set([...chain, ...older].map(({ block }) => block).filter(({ file }) => !file.isJson));
    return mentions.every(({ block }) => editable.has(block)) ? chain.filter(({ from }) => blockPath(from) === to) : [];
  }
}

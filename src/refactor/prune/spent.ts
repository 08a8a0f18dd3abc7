import { type Address, blockPath, formatAddress } from "../../terraform/address/address.ts";
import { chainAddress, type Declaration } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { isUnreadCall } from "../../terraform/graph/graph.ts";
import { objectsOf } from "../../terraform/state/objects.ts";
import type { State } from "../../terraform/state/state.ts";
import type { Move } from "../fix.ts";
import { blocksAlong } from "../moves/blocks-along.ts";
import { existingMoveGraph } from "../moves/move-graph.ts";
import { moveId } from "../moves/statements.ts";

/** A call whose module cannot be read, and inside which a move starts. `home` is the root, or a unit that runs it. */
export function unreadCallBeforeMoves(home: Module, root: Module): Declaration | undefined {
  const top = ModulePath.startingAt(root);
  return existingMoveGraph(home)
    .statements.flatMap(({ from }) =>
      blocksAlong(
        top,
        from.slice(0, -1).map(({ block }) => ({ block })),
      ),
    )
    .find(isUnreadCall)?.declaration;
}

/** What one deployment has yet to apply of the moves and guards in its code. */
export class Unapplied {
  private readonly moves = new Set<string>();
  private readonly arrivals: Address[] = [];

  constructor(root: Module, state: State) {
    const graph = existingMoveGraph(root);
    for (const object of objectsOf(state)) {
      const { address, moves } = graph.follow(object.address);
      this.arrivals.push(address);
      for (const move of moves) this.moves.add(moveId(move));
    }
  }

  hasMove(move: Move): boolean {
    return this.moves.has(moveId(move));
  }

  /** Whether some instance of the guard's module has objects, and has not got past the guard. */
  hasGuard(guard: Declaration, { calls }: ModulePath): boolean {
    const path = chainAddress(calls);
    const inside = this.arrivals.filter((address) => blockPath(address.slice(0, calls.length)) === path);
    const moduleOf = (address: Address): string => formatAddress(address.slice(0, calls.length));
    const passed = new Set(inside.filter((address) => address[calls.length]?.block === guard.address).map(moduleOf));
    return inside.some((address) => !passed.has(moduleOf(address)));
  }
}

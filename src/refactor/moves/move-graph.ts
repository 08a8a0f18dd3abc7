import { leniently } from "../../hcl/source-error.ts";
import type { Address } from "../../terraform/address/address.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { moduleRunBy } from "../../terraform/terragrunt/units.ts";
import type { Move } from "../fix.ts";
import { existingMoves } from "./existing-moves.ts";
import { StatementIndex } from "./statement-index.ts";
import { dependsOn, destinationUnder, type MoveStatement, statementOf } from "./statements.ts";

const graphsByRoot = new WeakMap<Module, MoveGraph>();

/** A module that does not parse is reported where it is read, and holds back no move here. */
function statementsBelow(path: ModulePath): MoveStatement[] {
  const { module, calls } = path;
  const own = leniently(() => existingMoves(module).map((move) => statementOf(move, calls))) ?? [];
  const children = (leniently(() => module.declarations("module")) ?? []).flatMap(
    (call) => leniently(() => path.child(call)) ?? [],
  );
  return [...own, ...children.flatMap(statementsBelow)];
}

/** The `moved` blocks in a root and in all that it calls. A Terragrunt unit's folder has those of its module too. */
export function existingMoveGraph(root: Module): MoveGraph {
  return graphsByRoot.getOrInsertComputed(root, () => {
    const run = moduleRunBy(root);
    return new MoveGraph([
      ...(run ? existingMoveGraph(run).statements : []),
      ...statementsBelow(ModulePath.startingAt(root)),
    ]);
  });
}

/** The moves of one root module, in the order in which Terraform makes them. */
export class MoveGraph {
  private readonly ranks = new Map<MoveStatement, number>();
  private readonly indexes: StatementIndex[];

  /** The graph also has the moves of `base`, which are not indexed again. */
  constructor(
    readonly statements: readonly MoveStatement[],
    base?: MoveGraph,
  ) {
    this.indexes = [...(base?.indexes ?? []), new StatementIndex(statements)];
  }

  /** The other statements that share an object with this one. */
  neighboursOf(statement: MoveStatement): MoveStatement[] {
    const ends = [statement.from, statement.to];
    const found = new Set(this.indexes.flatMap((index) => ends.flatMap((end) => index.touching(end))));
    found.delete(statement);
    return [...found];
  }

  /** The statements of a cycle that this one waits for. Terraform makes no move at all if there is one. */
  cycleFrom(statement: MoveStatement, open: MoveStatement[] = []): MoveStatement[] | undefined {
    if (this.ranks.has(statement)) return undefined;
    if (open.includes(statement)) return open.slice(open.indexOf(statement));
    for (const earlier of this.neighboursOf(statement).filter((other) => dependsOn(statement, other))) {
      const cycle = this.cycleFrom(earlier, [...open, statement]);
      if (cycle) return cycle;
    }
    this.ranks.set(statement, this.ranks.size);
    return undefined;
  }

  /** Where the moves take a resource instance, and the moves that take it there. */
  follow(start: Address): { address: Address; moves: Move[] } {
    const moves: Move[] = [];
    for (let address = start, rank = -1; ;) {
      const applicable = this.indexes
        .flatMap((index) => index.touching(address))
        .filter((one) => destinationUnder(one, address) && this.rankOf(one) > rank);
      const [next] = applicable.sort((a, b) => this.rankOf(a) - this.rankOf(b));
      if (!next) return { address, moves };
      moves.push(next.move);
      [address, rank] = [destinationUnder(next, address) ?? address, this.rankOf(next)];
    }
  }

  private rankOf(statement: MoveStatement): number {
    return this.cycleFrom(statement) ? -1 : (this.ranks.get(statement) ?? -1);
  }
}

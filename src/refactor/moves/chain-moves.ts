import path from "node:path";
import { type Address, blockPath } from "../../terraform/address/address.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { mayNotCopy } from "../../terraform/terragrunt/unit-code.ts";
import { separateUnitsOf, unitsCopying } from "../../terraform/terragrunt/units.ts";
import type { Move } from "../fix.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { placeOfBlock } from "../wording.ts";
import { AFTER_PRUNING, type ExistingMove, isExisting } from "./existing-moves.ts";
import { existingMoveGraph, MoveGraph } from "./move-graph.ts";
import { movesFiles } from "./moved-blocks.ts";
import { ANY_KEY, dependsOn, isNestedWithin, mayBeEqual, type MoveStatement, statementOf } from "./statements.ts";

/** For each root that some new moves reach, a graph of those moves among the ones that are already there. */
function graphsOf(moves: readonly Move[], removed: (move: ExistingMove) => boolean): MoveGraph[] {
  const groups = new Map<Module, MoveStatement[]>();
  for (const move of moves) {
    for (const { top, calls } of pathsTo(move.module)) {
      for (const root of [top, ...separateUnitsOf(top).map(({ folder }) => folder)])
        groups.getOrInsert(root, []).push(statementOf(move, calls));
    }
  }
  return [...groups].map(([root, added]) => {
    const existing = existingMoveGraph(root);
    const kept = existing.statements.filter(({ move }) => !removed(move as ExistingMove));
    return new MoveGraph(added, kept.length < existing.statements.length ? new MoveGraph(kept) : existing);
  });
}

function isUnordered(a: MoveStatement, b: MoveStatement): boolean {
  return !dependsOn(a, b) && !dependsOn(b, a);
}

/** The move as it is spelled before `outer` has given a module around it a new key. */
function spelledBefore({ move, depth }: MoveStatement, outer: MoveStatement): Move {
  const respell = (address: Address): Address =>
    address.map((step, at) => {
      const key = outer.from[depth + at]?.key;
      return key === ANY_KEY || depth + at >= outer.from.length ? step : { block: step.block, key };
    });
  return { ...move, from: respell(move.from), to: respell(move.to) };
}

/**
 * From a module further up, `module.team["a"].module.user[0]` races with the move from `module.team[0]` to
 * `module.team["a"]`. Spelled with the old index, it is always made first. An outer move that is already in the code
 * has been applied in some deployments and not in others, so both spellings are then needed.
 */
function spellingsWithoutRaces(graphs: readonly MoveGraph[]): Map<Move, Move[]> {
  const spellings = new Map<Move, Move[]>();
  for (const graph of graphs) {
    for (const statement of graph.statements.filter(({ move }) => move.from.length > 1)) {
      const racing = graph
        .neighboursOf(statement)
        .filter((outer) => isNestedWithin(statement.from, outer.to) && isUnordered(statement, outer));
      let all = [statement.move];
      for (const outer of racing) {
        const before = all.map((move) => spelledBefore({ ...statement, move }, outer));
        all = isExisting(outer.move) ? [...all, ...before] : before;
      }
      if (racing.length > 0) spellings.set(statement.move, all);
    }
  }
  return spellings;
}

function problemBetween(added: MoveStatement, other: MoveStatement): string | undefined {
  const [sameFrom, sameTo] = [mayBeEqual(added.from, other.from), mayBeEqual(added.to, other.to)];
  if (sameFrom !== sameTo) return `${sameFrom ? "leave" : "arrive at"} the same address as`;
  const isRace = (inner: MoveStatement, outer: MoveStatement): boolean =>
    isNestedWithin(inner.from, outer.from) && isUnordered(inner, outer);
  return isRace(added, other) || isRace(other, added) ? "be made in no fixed order with" : undefined;
}

function whyInvalid(graph: MoveGraph): Refusal | undefined {
  for (const statement of graph.statements) {
    for (const other of graph.neighboursOf(statement)) {
      const problem = problemBetween(statement, other);
      if (problem) return conflict(statement.move, problem, other.move);
    }
    const cycle = graph.cycleFrom(statement)?.map(({ move }) => move);
    if (cycle) return conflict(statement.move, "make a cycle with", cycle.find(isExisting) ?? (cycle.at(-1) as Move));
  }
  return undefined;
}

function conflict(move: Move, problem: string, other: Move): Refusal {
  const subject = `The move of ${blockPath(move.from)} would ${problem}`;
  return isExisting(other)
    ? refuse("conflicting-move", `${subject} the moved block at ${placeOfBlock(other.block)}.`, AFTER_PRUNING)
    : refuse(
        "conflicting-move",
        `${subject} that of ${blockPath(other.from)}.`,
        "Make one of the changes, apply it, and then make the other.",
      );
}

function whyNotCopied(home: Module): Refusal | undefined {
  const name = path.basename(movesFiles(home)[0] ?? "");
  const unit = unitsCopying(home).find((one) => mayNotCopy(one, name));
  const why = `exclude_from_copy in the Terragrunt unit ${unit?.name} may keep ${name} from Terraform.`;
  return unit && refuse("unrewritable-file", why, "Narrow that pattern, or name another moves_file in .tfmod.hcl.");
}

/**
 * New moves as they must be written beside those in the code, or why Terraform would reject them or make them at
 * random. `removed` tells which of the `moved` blocks in the code the same fix rewrites or deletes.
 */
export function chainMoves(
  moves: readonly Move[],
  removed: (move: ExistingMove) => boolean = () => false,
): Move[] | Refusal {
  const uncopied = [...new Set(moves.map(({ module }) => module))].map(whyNotCopied).find(Boolean);
  if (uncopied) return uncopied;
  const graphs = graphsOf(moves, removed);
  const spellings = spellingsWithoutRaces(graphs);
  const chained = moves.flatMap((move) => spellings.get(move) ?? [move]);
  return (spellings.size > 0 ? graphsOf(chained, removed) : graphs).map(whyInvalid).find(Boolean) ?? chained;
}

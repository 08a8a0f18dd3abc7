import { formatAddress } from "../../terraform/address/address.ts";
import type { Module } from "../../terraform/config/module.ts";
import { matchByNames } from "./by-names.ts";
import { matchByMovesInCode, matchByOrder } from "./by-order.ts";
import { matchByKnownValues, matchByReaders, matchByValues } from "./by-values.ts";
import { Candidates } from "./candidates.ts";
import { type Match, Matching } from "./matching.ts";
import type { Snapshot } from "./snapshot.ts";

/** The strongest evidence first. A weaker kind is used only when the stronger ones have nothing more to give. */
const STRATEGIES: ((matching: Matching, candidates: Candidates) => Match[])[] = [
  matchByValues,
  matchByKnownValues,
  matchByReaders,
  matchByMovesInCode,
  matchByOrder,
  matchByNames,
];

function nextMatches(matching: Matching): Match[] {
  const candidates = new Candidates(matching);
  for (const strategy of STRATEGIES) {
    const found = strategy(matching, candidates);
    if (found.length > 0) return found;
  }
  return [];
}

/** Gives a deployment's objects their resource instances. Without the root's code, only the plan's values are compared. */
export function matchObjects(snapshot: Snapshot, root: Module | undefined): Matching {
  const matching = new Matching(snapshot, root);
  // Each match makes the values of its readers known, so a chain of readers takes a round for each link.
  while (matching.unmatched.size > 0) {
    const found = nextMatches(matching);
    if (found.length === 0) break;
    for (const match of found) matching.add(match);
    matching.evaluateAgain();
  }
  return matching;
}

/** The matches that the `moved` blocks in the code do not make. */
export function lackingMoves(matching: Matching): Match[] {
  return [...matching.matches].flatMap(([address, match]) =>
    match.evidence === "code" || formatAddress(match.object.arrival) === address ? [] : [match],
  );
}

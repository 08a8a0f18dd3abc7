import { type Address, formatAddress } from "../../terraform/address/address.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { whyPublished } from "../../terraform/deployments/usage.ts";
import { moduleRunBy, separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import type { Fix, Move } from "../fix.ts";
import { chainMoves } from "../moves/chain-moves.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Refactoring, Report } from "../report.ts";
import { guardChanges, USE_SCRIPT, whyKeysArePrivate } from "./guard-changes.ts";
import { lackingMoves, matchObjects } from "./infer.ts";
import { isUndecided, leftoversOf } from "./leftovers.ts";
import type { Match, Matching } from "./matching.ts";
import { otherDeployments, unsuitableMove } from "./other-deployments.ts";
import { checkPinnedOrders } from "./pinned-orders.ts";
import { rekeyedSteps } from "./rekeying.ts";
import { guardReports, leftoverReports, moveReports, noMovesReport } from "./reports.ts";
import type { Snapshot } from "./snapshot.ts";
import { widestMoves } from "./widest-moves.ts";

/** The `moved` blocks in the code may be right for other deployments, so none is rewritten. */
function whyCodeIsInTheWay(matching: Matching, lacking: readonly Match[]): Refusal | undefined {
  const match = lacking.find(({ object }) => object.isRekeyed || matching.declares(object.arrival));
  if (!match) return undefined;
  const [from, arrival, to] = [match.object.address, match.object.arrival, match.to].map(formatAddress);
  return refuse("deployments-disagree", `the code takes ${from} to ${arrival}, and here it is ${to}`, USE_SCRIPT);
}

function whyUnsuitable(home: Module, snapshot: Snapshot, moves: readonly Move[]): Refusal | undefined {
  const isCalled =
    !moduleRunBy(home) &&
    (whyPublished(home) !== undefined || pathsTo(home).length > 1 || separateUnitsOf(home).length > 0);
  if (isCalled && moves.some(({ from, to }) => rekeyedSteps(from, to).length > 0)) {
    return refuse("deployments-disagree", "the callers of this module would share them, with other lists", USE_SCRIPT);
  }
  for (const other of otherDeployments(home, snapshot)) {
    const move = unsuitableMove(home.project.module(other.dir), other, moves);
    if (!move) continue;
    const name = deploymentsIn(home.project).describe(other);
    const why = `the move of ${formatAddress(move.from)} to ${formatAddress(move.to)} would be wrong for ${name}`;
    return refuse("deployments-disagree", why, USE_SCRIPT);
  }
  return undefined;
}

function fixFor(home: Module, matching: Matching, lacking: readonly Match[], isComplete: boolean): Fix | Refusal {
  const moves = widestMoves(matching, lacking).map((pair): Move => ({ kind: "move", module: home, ...pair }));
  const refusal =
    whyCodeIsInTheWay(matching, lacking) ??
    whyUnsuitable(home, matching.snapshot, moves) ??
    whyKeysArePrivate(home, matching.snapshot, moves);
  if (refusal) return refusal;
  const chained = chainMoves(moves);
  if (isRefusal(chained)) return { ...chained, nextStep: USE_SCRIPT };
  const guard = guardChanges(home, matching, isComplete);
  return isRefusal(guard) ? guard : { edits: guard.edits, state: [...moves, ...(guard.state ?? [])] };
}

/** Writes the `moved` blocks that one deployment lacks, in the folder of its root or its Terragrunt unit. */
export function inferMoves(snapshot: Snapshot): Refactoring {
  const run = (home: Module): Report[] => {
    const matching = matchObjects(snapshot, home.project.module(snapshot.deployment.dir));
    const { wrong, notes } = checkPinnedOrders(matching);
    if (wrong) return [noMovesReport(home, wrong.at, wrong.refusal)];
    const [lacking, leftovers] = [lackingMoves(matching), leftoversOf(matching)];
    const isComplete = !leftovers.some(isUndecided);
    const opened = isComplete ? matching.closedGuards : [];
    const left = leftoverReports(home, leftovers);
    const subject: Address | undefined = lacking[0]?.to ?? opened[0];
    if (!subject) return left;
    const fix = fixFor(home, matching, lacking, isComplete);
    if (isRefusal(fix)) return [noMovesReport(home, subject, fix), ...left];
    const done = [...moveReports(home, matching, lacking, fix), ...guardReports(home, opened, fix)];
    return [...done.map((one, at) => (at === 0 ? { ...one, notes: [...(one.notes ?? []), ...notes] } : one)), ...left];
  };
  return { id: "moves", leftoverReasons: ["ambiguous-match", "no-match"], run };
}

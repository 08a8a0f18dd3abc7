import type { Fix, Move } from "../refactor/fix.ts";
import { MoveGraph } from "../refactor/moves/move-graph.ts";
import { StatementIndex } from "../refactor/moves/statement-index.ts";
import { statementOf } from "../refactor/moves/statements.ts";
import { blockPath, formatAddress, parseAddress } from "../terraform/address/address.ts";
import { type Deployment, workingDirOf } from "../terraform/config/inputs.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import type { Change, Plan } from "./plan.ts";

function graphOf(deployment: Deployment, moves: readonly Move[]): MoveGraph | undefined {
  const tops = [deployment.dir, workingDirOf(deployment)];
  const statements = moves.flatMap((move) =>
    pathsTo(move.module).flatMap(({ top, calls }) => (tops.includes(top.dir) ? [statementOf(move, calls)] : [])),
  );
  return statements.length > 0 ? new MoveGraph([new StatementIndex(statements)]) : undefined;
}

/** A plan from before a refactoring, with each change under the block that the moves take it to. */
export function underNewBlocks(deployment: Deployment, moves: readonly Move[], plan: Plan): Plan {
  const graph = graphOf(deployment, moves);
  const changes = plan.changes.map((change) => {
    const address = parseAddress(change.address.replace(/ \(deposed \w+\)$/, ""));
    return graph && address ? { ...change, block: blockPath(graph.follow(address).address) } : change;
  });
  return { ...plan, changes };
}

/** The instances that the new plan puts elsewhere than the fixes' own moves say, one line each. */
export function strayMoves(deployment: Deployment, moves: readonly Move[], before: Plan, after: Plan): string[] {
  const graph = graphOf(deployment, moves);
  if (!graph) return [];
  const existing = (plan: Plan): Change[] =>
    plan.changes.filter(({ action }) => action !== "create" && action !== "delete");
  const former = new Map(existing(before).map(({ origin, address }) => [origin, parseAddress(address)]));
  return existing(after).flatMap(({ origin, address }) => {
    const [start, end] = [former.get(origin), parseAddress(address)];
    const expected = start && formatAddress(graph.follow(start).address);
    return expected && end && expected !== formatAddress(end)
      ? [`${origin}: goes to ${address}, not to ${expected}`]
      : [];
  });
}

/** An instance that gets a new key, and that both plans replace: a variable that was not given has that effect. */
export function replacedWhileMoved(before: Plan, after: Plan): string | undefined {
  const replaced = new Map(
    before.changes.filter(({ action }) => action === "replace").map((change) => [change.origin, change]),
  );
  const rekeyed = after.changes.find(({ action, origin, address, block }) => {
    const old = replaced.get(origin);
    return action === "replace" && old?.block === block && old.address !== address;
  });
  return rekeyed?.origin;
}

/** The new plan with a root's renamed output under its old name, so that only its value is compared. */
export function underOldOutputName(
  rootDir: string,
  fixes: readonly (Fix | undefined)[],
  before: Plan,
  after: Plan,
): Plan {
  const outputs = new Map(after.outputs);
  for (const { module, from, to } of fixes.flatMap((fix) => fix?.renamedOutput ?? [])) {
    const [old, renamed] = [before.outputs.get(from), after.outputs.get(to)];
    if (module.dir !== rootDir || !old || !renamed) continue;
    outputs.delete(to);
    outputs.set(from, { ...old, after: renamed.after });
  }
  return { ...after, outputs };
}

import { type Address, formatAddress } from "../../terraform/address/address.ts";
import { type Deployment, varFilesPassed } from "../../terraform/config/inputs.ts";
import type { Module } from "../../terraform/config/module.ts";
import { deploymentsAt } from "../../terraform/deployments/deployments.ts";
import type { Move } from "../fix.ts";
import { MoveGraph } from "../moves/move-graph.ts";
import { statementOf } from "../moves/statements.ts";
import { Configuration } from "./configuration.ts";
import { matchObjects } from "./infer.ts";
import { oldOrdersOf } from "./old-order.ts";
import { rekeyedSteps, withoutLastKey } from "./rekeying.ts";
import { type Snapshot, snapshotOfState } from "./snapshot.ts";

/** The deployments in sight, other than the snapshot's, that share the `moved` blocks in a folder. */
export function otherDeployments(home: Module, { deployment, identity }: Snapshot): Deployment[] {
  return deploymentsAt(home).flatMap((one) => {
    const lineage = one.state?.identity?.lineage;
    if (lineage && identity && lineage !== identity.lineage) return [one];
    const isSameWorkspace = (one.workspace ?? deployment.workspace) === (deployment.workspace ?? one.workspace);
    if (
      one.exceptWorkspaces ||
      (isSameWorkspace && varFilesPassed(one).join("\0") === varFilesPassed(deployment).join("\0"))
    )
      return [];
    // This deployment's own state, on disk, may have been taken for that of another var file.
    return [lineage === identity?.lineage ? { ...one, state: undefined } : one];
  });
}

/** A move that would take one of a state's objects to another object's instance. */
function misplacingMove(root: Module, snapshot: Snapshot, moves: readonly Move[]): Move | undefined {
  const matching = matchObjects(snapshot, root);
  const graph = new MoveGraph(moves.map((move) => statementOf(move)));
  for (const [address, { object }] of matching.matches) {
    const followed = graph.follow(object.arrival);
    if (followed.moves[0] && formatAddress(followed.address) !== address) return followed.moves[0];
  }
  return undefined;
}

/** A move that is wrong in another deployment, as its state or else its lists show. */
export function unsuitableMove(root: Module, other: Deployment, moves: readonly Move[]): Move | undefined {
  const snapshot = snapshotOfState(other, other.state);
  if (other.state) return misplacingMove(root, snapshot, moves);
  const code = new Configuration(root, snapshot);
  const orders = new Map<string, string[][]>();
  const hasOtherKey = ({ at, index }: { at: Address; index: number }): boolean => {
    const site = code.siteOf(at);
    const all = site ? orders.getOrInsertComputed(withoutLastKey(at), () => oldOrdersOf(site)) : [];
    return all.length > 0 && all.every((keys) => index < keys.length && keys[index] !== at.at(-1)?.key);
  };
  return moves.find(({ from, to }) => rekeyedSteps(from, to).some(hasOtherKey) || code.declares(from) === true);
}

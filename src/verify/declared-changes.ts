import { type Fix, movesIn } from "../refactor/fix.ts";
import { MoveGraph } from "../refactor/moves/move-graph.ts";
import { statementOf } from "../refactor/moves/statements.ts";
import { blockPath, formatAddress, parseAddress } from "../terraform/address/address.ts";
import { chainAddress, type Declaration } from "../terraform/config/declaration.ts";
import { type Deployment, workingDirOf } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import type { Change, Plan } from "./plan.ts";

/** What some fixes say that they do to one deployment's plan. */
export class DeclaredChanges {
  /** The arguments that are updated, by block. */
  readonly updates = new Map<string, string[]>();
  private readonly creates: string[];
  private readonly graph: MoveGraph;

  constructor(
    private readonly deployment: Deployment,
    private readonly fixes: readonly Fix[],
  ) {
    const tops = [deployment.dir, workingDirOf(deployment)];
    const callsTo = (module: Module): (readonly Declaration[])[] =>
      pathsTo(module).flatMap(({ top, calls }) => (tops.includes(top.dir) ? [calls] : []));
    const addressesOf = (block: { module: Module; address: string }): string[] =>
      callsTo(block.module).map((calls) => chainAddress([...calls, block]));

    const moves = fixes.flatMap(({ state }) => movesIn(state));
    this.graph = new MoveGraph(moves.flatMap((move) => callsTo(move.module).map((calls) => statementOf(move, calls))));
    this.creates = fixes.flatMap(({ creates = [] }) => creates).flatMap(addressesOf);
    for (const { resource, arguments: names } of fixes.flatMap(({ updates = [] }) => updates)) {
      for (const block of addressesOf(resource)) this.updates.getOrInsert(block, []).push(...names);
    }
  }

  /** The plan from before the fixes, with each change under the block that the moves take it to. */
  underNewBlocks(before: Plan): Plan {
    const changes = before.changes.map((change) => {
      const address = parseAddress(change.address.replace(/ \(deposed \w+\)$/, ""));
      return address ? { ...change, block: blockPath(this.graph.follow(address).address) } : change;
    });
    return { ...before, changes };
  }

  /** The new plan without the new resources, and with a root's renamed output under its old name. */
  withoutAdditions(before: Plan, after: Plan): Plan {
    const changes = after.changes.filter(({ action, block }) => action !== "create" || !this.creates.includes(block));
    const outputs = new Map(after.outputs);
    for (const { module, from, to } of this.fixes.flatMap(({ renamedOutput }) => renamedOutput ?? [])) {
      const [old, renamed] = [before.outputs.get(from), after.outputs.get(to)];
      if (module.dir !== this.deployment.dir || !old || !renamed) continue;
      outputs.delete(to);
      outputs.set(from, { ...old, after: renamed.after });
    }
    return { ...after, changes, outputs };
  }

  /** The instances that the new plan puts elsewhere than the fixes' own moves say, one line each. */
  strayMoves(before: Plan, after: Plan): string[] {
    if (this.graph.statements.length === 0) return [];
    const existing = (plan: Plan): Change[] =>
      plan.changes.filter(({ action }) => action !== "create" && action !== "delete");
    const former = new Map(existing(before).map(({ origin, address }) => [origin, parseAddress(address)]));
    return existing(after).flatMap(({ origin, address }) => {
      const [start, end] = [former.get(origin), parseAddress(address)];
      const expected = start && formatAddress(this.graph.follow(start).address);
      return expected && end && expected !== formatAddress(end)
        ? [`${origin}: goes to ${address}, not to ${expected}`]
        : [];
    });
  }
}

import type { Declaration } from "../../terraform/config/declaration.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { placeOfBlock } from "../wording.ts";
import { AFTER_PRUNING, isExisting } from "./existing-moves.ts";
import { existingMoveGraph, type MoveGraph } from "./move-graph.ts";
import { dependsOn, type MoveStatement } from "./statements.ts";

/** A move above the last of some calls that starts inside it, and waits for one of the called module's own moves. */
function moveAfterInnerMove(graph: MoveGraph, calls: readonly Declaration[]): MoveStatement | undefined {
  const startsInside = ({ from }: MoveStatement): boolean =>
    from.length > calls.length && calls.every(({ address }, at) => from[at]?.block === address);
  const isInner = (statement: MoveStatement): boolean => statement.depth >= calls.length && startsInside(statement);
  return graph.statements
    .filter((statement) => statement.depth < calls.length && startsInside(statement))
    .find((outer) => graph.neighboursOf(outer).some((inner) => isInner(inner) && dependsOn(outer, inner)));
}

/**
 * A module's own moves go with its call to the new address, and its callers' moves keep the old one. So after `a` to `b`
 * in the module, `module.m.b[0]` to `module.m.b["x"]` in a caller would come too early, and the object would be destroyed.
 */
export function whyMovesFallOutOfOrder(call: Declaration): Refusal | undefined {
  for (const { top, calls } of call.kind === "module" ? pathsTo(call.module) : []) {
    for (const home of [top, ...separateUnitsOf(top).map(({ folder }) => folder)]) {
      const move = moveAfterInnerMove(existingMoveGraph(home), [...calls, call])?.move;
      if (!move || !isExisting(move)) continue;
      const why = `The moved block at ${placeOfBlock(move.block)} follows a move inside ${call.address}, and would come before it.`;
      return refuse("conflicting-move", why, AFTER_PRUNING);
    }
  }
  return undefined;
}

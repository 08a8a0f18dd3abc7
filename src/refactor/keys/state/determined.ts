import type { Expression } from "../../../hcl/syntax.ts";
import type { ModulePath } from "../../../terraform/config/module-path.ts";
import { dependenciesOf, type GraphNode, nodesReadBy, upstreamOf } from "../../../terraform/graph/graph.ts";
import type { State } from "../../../terraform/state/state.ts";

/** What decides a node's value. Of a resource that is only how often it is repeated. */
function inputsOf(node: GraphNode): readonly GraphNode[] {
  const { path, declaration } = node;
  if (declaration.kind !== "resource") return dependenciesOf(node);
  return ["count", "for_each"]
    .flatMap((name) => declaration.argument(name) ?? [])
    .flatMap((one) => nodesReadBy(path, one.node));
}

/**
 * Whether the next plan is sure to give an expression the value that tfmod sees. If so, a state that differs
 * from the code shows an edit that waits to be applied. If not, the state may show inputs that tfmod has not seen.
 */
export function isDeterminedByCode(path: ModulePath, expression: Expression, state: State | undefined): boolean {
  if (state?.variables) return true;
  for (const { declaration, path: at } of upstreamOf(nodesReadBy(path, expression), inputsOf)) {
    if (declaration.kind === "data" || (declaration.kind === "variable" && !at.parent)) return false;
  }
  return true;
}

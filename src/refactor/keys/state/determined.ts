import type { Expression } from "../../../hcl/syntax.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { ModulePath } from "../../../terraform/config/module-path.ts";
import { dependenciesOf, type GraphNode, nodesReadBy, upstreamOf } from "../../../terraform/graph/graph.ts";
import type { ModuleInstance } from "../../../terraform/instances/instance.ts";
import { assignmentOf } from "../../../terraform/instances/variables.ts";

/** What decides a node's value. Of a resource that is only how often it is repeated. */
function inputsOf(node: GraphNode): readonly GraphNode[] {
  const { path, declaration } = node;
  if (declaration.kind !== "resource") return dependenciesOf(node);
  return ["count", "for_each"]
    .flatMap((name) => declaration.argument(name) ?? [])
    .flatMap((one) => nodesReadBy(path, one.node));
}

/** The root variables and data sources that decide an expression's value. */
function inputsReadBy(path: ModulePath, expression: Expression): Declaration[] {
  return [...upstreamOf(nodesReadBy(path, expression), inputsOf)]
    .filter(({ declaration: { kind }, path: { parent } }) => kind === "data" || (kind === "variable" && !parent))
    .map(({ declaration }) => declaration);
}

/**
 * Whether the next plan is sure to give an expression the value that tfmod sees. If so, a state that differs
 * from the code shows an edit that waits to be applied. If not, the state may show inputs that tfmod has not seen.
 */
export function isDeterminedByCode(path: ModulePath, expression: Expression): boolean {
  return inputsReadBy(path, expression).length === 0;
}

/** Whether an expression reads a root variable that nothing in sight sets. A pipeline overrides a default first. */
export function readsDefault({ path, deployment }: ModuleInstance, expression: Expression): boolean {
  return inputsReadBy(path, expression).some(
    (input) => input.kind === "variable" && !(deployment && assignmentOf(input, deployment)),
  );
}

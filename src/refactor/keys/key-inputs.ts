import { firstUnknown } from "../../evaluate/inspect.ts";
import { isCall } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { children } from "../../hcl/walk.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { type GraphNode, nodeAt, reaches } from "../../terraform/graph/graph.ts";
import { type ScopedExpression, scopedIn, SOME, type TraceStep, within } from "../../terraform/graph/scope.ts";
import { trace } from "../../terraform/graph/trace.ts";
import { rootInstance } from "../../terraform/instances/instance.ts";
import type { BlockEvaluation } from "./instance-keys.ts";
import { isKeyedByValues, type KeySource } from "./key-source.ts";

/** The blocks behind a value. What an expression such as `"${name}-a"` makes comes from all that it reads. */
function blocksBehind(scoped: ScopedExpression, steps: TraceStep[], seen: Set<Expression>): GraphNode[] {
  return trace(scoped, steps).flatMap(({ block, scoped: maker }) => {
    if (block) return [block];
    const isNew = seen.size < seen.add(maker.node).size;
    const parts = isNew && !isCall(maker.node, "length") ? children(maker.node) : [];
    return parts.flatMap((part) => blocksBehind(within(maker, part), [], seen));
  });
}

/**
 * The root variables, data sources, resources and unreadable modules whose values go into the keys. A condition that
 * only switches the list on or off is none of them.
 */
function keyInputs(block: Declaration, source: KeySource, path: ModulePath): GraphNode[] {
  const { selector } = source;
  if (!isKeyedByValues(source)) return [];
  const list = scopedIn(nodeAt(path, block), selector.list);
  return selector.fields.flatMap((steps) => blocksBehind(list, [SOME, ...steps], new Set()));
}

/** `keyInputs` in one evaluation. Where the calls could not be expanded, any chain of them from its root counts. */
export function inputsIn(
  { instance, deployment }: BlockEvaluation,
  block: Declaration,
  source: KeySource,
): GraphNode[] {
  const paths = instance
    ? [instance.path]
    : pathsTo(block.module).filter(({ top }) => top.dir === (deployment ?? top).dir);
  return paths.flatMap((path) => keyInputs(block, source, path));
}

/** Whether a block's values are unknown in a plan from empty state. */
export function isComputedInput(node: GraphNode): boolean {
  const isResource = ({ declaration }: GraphNode): boolean => declaration.kind === "resource";
  return isResource(node) || (node.declaration.kind === "data" && reaches([node], isResource));
}

/** Evaluation stops at the first unknown that it meets, such as `var.enabled`. This finds the one that the keys are made of. */
export function withDecidingCause(evaluation: BlockEvaluation, block: Declaration, source: KeySource): BlockEvaluation {
  const { result, instance, deployment } = evaluation;
  if (result.kind !== "unknown" || result.sensitive || result.cause.kind === "computed") return evaluation;
  const top = instance?.top ?? (deployment && rootInstance(block.module.project, deployment));
  if (!top) return evaluation;
  const inputs = inputsIn(evaluation, block, source);
  const computed = inputs.find(isComputedInput)?.declaration;
  if (computed)
    return { ...evaluation, result: { kind: "unknown", cause: { kind: "computed", subject: computed.address } } };
  if (
    result.cause.kind === "unsupported" ||
    inputs.some(({ declaration }) => declaration.address === result.cause.subject)
  )
    return evaluation;
  const unknowns = inputs.flatMap(({ path, declaration }) => {
    const holders = top.descend(path.calls);
    const value = Array.isArray(holders) && holders[0] && firstUnknown(holders[0].valueAt(declaration.address));
    return value && value.kind === "unknown" ? [value] : [];
  });
  return { ...evaluation, result: unknowns[0] ?? result };
}

import { isCall } from "../../../hcl/access.ts";
import { stepsText } from "../../../hcl/steps.ts";
import type { Expression } from "../../../hcl/syntax.ts";
import { unwrap } from "../../../hcl/walk.ts";
import { Declaration } from "../../../terraform/config/declaration.ts";
import { isEvidentRoot } from "../../../terraform/deployments/usage.ts";
import { throughLocals, withLocals } from "../../../terraform/graph/definitions.ts";
import { isManaged } from "../../../terraform/graph/graph.ts";
import { feedOf, indexLookupsOf } from "../../count/index-lookups.ts";
import { nameOf } from "../../count/lists.ts";
import { namedItemsOf } from "../../count/named-items.ts";
import { someNode } from "../../count/node-path.ts";
import { type BlockEvaluation, isLimited } from "../instance-keys.ts";
import { hasNoKeys } from "../items/no-keys.ts";
import { inputsIn, isComputedInput } from "../key-inputs.ts";
import { isKeyedByValues, type KeySource } from "../key-source.ts";

/** Whether the keys would be IDs, by their own name or by the argument that they go into. */
function isKeyedById(block: Declaration, source: KeySource): boolean {
  const { selector } = source;
  if (!isKeyedByValues(source)) return false;
  const fields = selector.fields.map(stepsText);
  const names = selector.fields.map((steps) => String(steps.at(-1) ?? nameOf(selector.list.node)));
  const feeds = indexLookupsOf(block)
    .filter(({ collection, field }) => collection.id === selector.id && fields.includes(stepsText(field.steps)))
    .map(({ use, field }) => feedOf(use, field.nodePath));
  return [...names, ...feeds].some((name) => /(^|_)(id|arn|self_link)s?$/.test(name));
}

/** Whether the code itself may put one item in twice, as `flatten([for zone in zones : [for n in range(2) : zone]])` does. */
function mayRepeatItems({ module }: Declaration, { selector, idFlow }: KeySource): boolean {
  const list = idFlow?.kind === "repeated" ? idFlow.items : idFlow ? undefined : selector.list;
  if (!list || selector.fields.some((steps) => steps.length > 0)) return false;
  const repeats = (node: Expression, parents: readonly Expression[]): boolean =>
    node.kind === "for" && (isCall(unwrap(node.collection), "range") || parents.some(({ kind }) => kind === "for"));
  return withLocals(module, list.node).some((expression) => someNode(expression, repeats));
}

/** Whether keys that are out of sight may be unknown until apply, or may repeat. `for_each` rejects both. */
export function mayNotSuitForEach(block: Declaration, source: KeySource, evaluation: BlockEvaluation): boolean {
  const { result, deployment } = evaluation;
  if (!hasNoKeys(result) && result.current.length > 0) return false;
  if (source.selector.isMap) return result.kind === "unknown" && result.cause.kind === "module";
  // Callers pass `subnet_ids = aws_subnet.a[*].id`, and a list of IDs beside the counted one may name one zone twice,
  // unless it is written out and shows that it does not.
  const hasUnseenCallers = !!deployment && !isEvidentRoot(block.module.project.module(deployment.dir));
  const mayNameTwice = (): boolean =>
    isLimited(block, source) && !namedItemsOf(block.module, throughLocals(block.module, source.selector.list));
  if (isKeyedById(block, source) && (hasUnseenCallers || mayNameTwice())) return true;
  if (mayRepeatItems(block, source)) return true;
  // Two rules for one port from two security groups need not have two descriptions.
  if (source.selector.isDescribed && hasNoKeys(result)) return true;
  return inputsIn(evaluation, block, source).some((input) => isComputedInput(input) || isManaged(input));
}

import { isCall, literalOf } from "../../hcl/access.ts";
import { type Step, stepsFrom } from "../../hcl/steps.ts";
import type { Expression, Splat } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { type Reference, referencesTo } from "../../terraform/config/references.ts";
import { type NodePath, parentOf, withWrappers } from "../count/node-path.ts";

/** How a reference reads a counted block. `node` is all that is replaced. */
export type BlockReference = { reference: Reference; node: Expression } & (
  | { kind: "size" }
  | { kind: "all"; splat?: Splat; steps?: Step[] }
  | { kind: "one"; index: Expression; splat?: Splat }
  /** An index where Terraform takes no expression. */
  | { kind: "fixed"; index: Expression }
);

function hasSplatSteps(node: Expression): boolean {
  return node.kind === "splat" || ("source" in node && hasSplatSteps(node.source));
}

function classifySplat(reference: Reference, nodePath: NodePath, splat: Splat): BlockReference {
  const inner = withWrappers(nodePath);
  const outer = parentOf(inner)?.node;
  if (outer && isCall(outer, "length")) return { kind: "size", reference, node: splat };
  // Steps that hold a splat of their own would take in whatever came after them.
  if (outer && !hasSplatSteps(splat.each)) {
    if (outer.kind === "index" && outer.source === inner.node)
      return { kind: "one", reference, node: outer, index: outer.key, splat };
    const index = isCall(outer, "element") && outer.args[0] === inner.node ? outer.args[1] : undefined;
    if (index && literalOf(index) === 0) return { kind: "one", reference, node: outer, index, splat };
  }
  return { kind: "all", reference, node: splat, splat };
}

/** Nothing for a reference that means the same under `for_each`. */
export function classifyReference(reference: Reference): BlockReference | undefined {
  const { node } = reference;
  if (isTarget(reference)) return undefined;
  const parent = parentOf(reference);
  const index = parent?.node.kind === "index" && parent.node.source === node ? parent.node.key : undefined;
  if (isAddress(reference)) return parent && index && { kind: "fixed", reference, node: parent.node, index };
  if (parent && index) return { kind: "one", reference, node: parent.node, index };
  if (parent?.node.kind === "splat" && parent.node.source === node)
    return classifySplat(reference, parent, parent.node);
  return classifyWhole(reference);
}

/** A reference with no index or splat after it. */
function classifyWhole(reference: Reference): BlockReference | undefined {
  const { node } = reference;
  const outer = parentOf(withWrappers(reference))?.node;
  if (outer?.kind === "for" && outer.collection === node && !outer.keyName) {
    // An object has no order to keep, unless it groups its values into lists.
    if (outer.key && !outer.grouped) return undefined;
    const steps = stepsFrom((root) => root.kind === "variable" && root.name === outer.valueName, outer.value);
    if (steps && !outer.key && !outer.condition) return { kind: "all", reference, node: outer, steps };
  }
  return (outer && isCall(outer, "length")) || isOnlyAwaited(reference) ? undefined : { kind: "all", reference, node };
}

/** In `[value, aws_subnet.a][0]`, the block is there only to be waited for. */
function isOnlyAwaited({ node, parents }: Reference): boolean {
  const [index, tuple] = [parents.at(-2), parents.at(-1)];
  const takesFirst = index?.kind === "index" && index.source === tuple && literalOf(index.key) === 0;
  return takesFirst && tuple?.kind === "tuple" && tuple.items[0] !== node;
}

/** The references to a counted block that take it as a list, and so must change when it becomes a map. */
export function positionalReferencesTo(block: Declaration): BlockReference[] {
  return referencesTo(block.module, block.address).flatMap((reference) => classifyReference(reference) ?? []);
}

function isTarget({ holder, attribute }: Reference): boolean {
  return ["moved", "removed"].includes(holder.kind) || (holder.kind === "import" && attribute.name === "to");
}

export function isTrigger({ attribute, blocks }: Reference): boolean {
  return attribute.name === "replace_triggered_by" && blocks[0]?.type === "lifecycle";
}

/** Whether a reference names a block without reading its value, as in `depends_on` or a `moved` block. */
export function isAddress(reference: Reference): boolean {
  const { holder, attribute } = reference;
  return isTarget(reference) || (!holder.local && attribute.name === "depends_on") || isTrigger(reference);
}

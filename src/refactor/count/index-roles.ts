import { isCall } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { type Reference, referencesTo } from "../../terraform/config/references.ts";
import { destinationOf } from "./index-lookups.ts";
import { isArithmetic, lookupBy, type NodePath, parentOf, someNode, withWrappers } from "./node-path.ts";

/** What an index is used for. */
export type IndexRole =
  /** Any number of the item's own would do, as in `9000 + index`. `sum` is the arithmetic around the index. */
  | { kind: "number"; sum: Expression }
  /** `list[index]`. `wraps` is set for `element()` and `%`, and `isPlain` where the index is not computed. */
  | { kind: "lookup"; list: Expression; nodePath: NodePath; wraps: boolean; isPlain: boolean }
  /** Only the position will do, as in `index == 0` or `slice(list, index, index + 1)`. */
  | { kind: "position" };

const POSITION: IndexRole = { kind: "position" };

const INDEX_NAME = /index|idx|position/i;

function isComparison(node: Expression): boolean {
  return node.kind === "binary" && !["+", "-", "*", "/", "%"].includes(node.operator);
}

/** The arithmetic around a node, from the node outwards. */
function arithmeticAround(start: NodePath): NodePath[] {
  const inner = withWrappers(start);
  const outer = parentOf(inner);
  const continues = outer && !isComparison(outer.node) && (isArithmetic(outer.node) || isCall(outer.node, "tostring"));
  return continues ? [inner, ...arithmeticAround(outer)] : [inner];
}

/** Whether a text that holds the index is the key of a lookup, as in `var.zones["az${index}"]`. */
function isPartOfKey(inner: NodePath): boolean {
  const outer = parentOf(inner);
  if (!outer || !(outer.node.kind === "template" || isCall(outer.node, "format"))) return false;
  return lookupBy(outer) !== undefined || isPartOfKey(withWrappers(outer));
}

/** The role of an index within the expression that holds it. */
export function roleIn(index: NodePath): IndexRole {
  const chain = arithmeticAround(index);
  const top = chain.at(-1) as NodePath;
  const lookup = lookupBy(top);
  if (lookup) {
    const hasModulo = chain.some(({ node }) => containsOperator(node, "%"));
    return {
      kind: "lookup",
      ...lookup,
      wraps: lookup.wraps || hasModulo,
      isPlain: chain.every(({ node }) => node.kind === "conditional" || node === chain[0]?.node),
    };
  }
  const outer = top.parents.at(-1);
  const needsPosition = outer && (isComparison(outer) || isCall(outer, "slice", "range", "chunklist", "contains"));
  return needsPosition || isPartOfKey(top) ? POSITION : { kind: "number", sum: top.node };
}

export function containsOperator(expression: Expression, operator: string): boolean {
  return someNode(expression, (node) => node.kind === "binary" && node.operator === operator);
}

/** `triggers = { arn_index = count.index }`, where other code reads `arn_index` back and may index a list with it. */
function isStoredIndex(use: Reference): boolean {
  const { holder } = use;
  const name = destinationOf(use, use);
  if (holder.local || holder.kind === "module" || !INDEX_NAME.test(name)) return false;
  return referencesTo(holder.module, holder.address).some(
    (reader) => reader.holder.kind !== "output" && reader.file.slice(reader.attribute).includes(`.${name}`),
  );
}

/** The role of an index, which is followed into the locals and the module inputs that take it as it is. */
export function roleOf(use: Reference, seen = new Set<Declaration>()): IndexRole {
  const role = roleIn(use);
  if (role.kind !== "number") return role;
  const { holder, attribute } = use;
  if (isStoredIndex(use)) return POSITION;
  const around = use.parents.slice(0, role.sum === use.node ? undefined : use.parents.indexOf(role.sum));
  const isPassedOn = (node: Expression): boolean =>
    ["object", "tuple", "attribute"].includes(node.kind) || isCall(node, "merge", "templatefile");
  if (!around.every(isPassedOn)) return role;

  const callee = holder.kind === "module" ? holder.module.project.calls.calleeOf(holder) : undefined;
  const receiver = holder.local ? holder : callee?.declaration(`var.${attribute.name}`);
  if (!receiver) {
    // A template or a remote module may well index a list with an argument of such a name.
    const isOpaque = holder.kind === "module" || around.some((node) => isCall(node, "templatefile"));
    return isOpaque && INDEX_NAME.test(destinationOf(use, use)) ? POSITION : role;
  }
  if (seen.has(receiver)) return role;
  seen.add(receiver);
  // A variable's validation compares the variable, whatever that is for.
  const readers = referencesTo(receiver.module, receiver.address).filter((one) => one.holder.kind !== "variable");
  return readers.every((reader) => roleOf(reader, seen).kind === "number") ? role : POSITION;
}

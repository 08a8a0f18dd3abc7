import { isCall } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap, walk } from "../../hcl/walk.ts";

/** A node with the expressions around it, outermost first. */
export interface NodePath {
  node: Expression;
  parents: readonly Expression[];
}

export function parentOf({ parents }: NodePath): NodePath | undefined {
  const node = parents.at(-1);
  return node && { node, parents: parents.slice(0, -1) };
}

/** Whether any node of an expression passes a test, which gets what `walk` gives a visitor. */
export function someNode(
  expression: Expression,
  test: (node: Expression, parents: readonly Expression[], bound: ReadonlySet<string>) => boolean,
): boolean {
  let isFound = false;
  walk(expression, (...visited) => void (isFound ||= test(...visited)));
  return isFound;
}

/** Where an expression reads a loop variable. */
export function usesOfName(expression: Expression, name: string | undefined): NodePath[] {
  const uses: NodePath[] = [];
  walk(expression, (node, parents, shadowing) => {
    if (node.kind === "variable" && node.name === name && !shadowing.has(name)) uses.push({ node, parents });
  });
  return uses;
}

/** The node with the parentheses and `"${}"` around it. */
export function withWrappers(nodePath: NodePath): NodePath {
  const parent = parentOf(nodePath);
  return parent && unwrap(parent.node) !== parent.node ? withWrappers(parent) : nodePath;
}

/** `list[key]`, `element(list, key)` or `lookup(list, key)`. */
export interface IndexExpression {
  nodePath: NodePath;
  list: Expression;
  /** `element()`, which starts over at the end of the list. */
  wraps: boolean;
}

/** The lookup that has this node as its key. */
export function lookupBy(nodePath: NodePath): IndexExpression | undefined {
  const key = withWrappers(nodePath);
  const parent = parentOf(key);
  if (!parent) return undefined;
  const { node } = parent;
  if (node.kind === "index" && node.key === key.node) return { nodePath: parent, list: node.source, wraps: false };
  if (!isCall(node, "element", "lookup") || node.args[1] !== key.node) return undefined;
  return { nodePath: parent, list: node.args[0], wraps: node.name === "element" };
}

export function isArithmetic(node: Expression): boolean {
  return ["conditional", "binary"].includes(node.kind) || isCall(node, "floor", "ceil", "min", "max");
}

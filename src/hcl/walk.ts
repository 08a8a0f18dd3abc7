import type { Expression } from "./syntax.ts";

export const NOTHING_BOUND: ReadonlySet<string> = new Set();

/** In source order. */
export function children(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "literal":
    case "variable":
    case "splat-item":
      return [];
    case "template":
      return expression.parts;
    case "template-if":
      return [expression.condition, ...expression.whenTrue, ...expression.whenFalse];
    case "template-for":
      return [expression.collection, ...expression.parts];
    case "tuple":
      return expression.items;
    case "object": {
      // `flatMap` takes several times as long, and objects are most of the code.
      const parts: Expression[] = [];
      for (const { key, value } of expression.entries) parts.push(key, value);
      return parts;
    }
    case "attribute":
      return [expression.source];
    case "index":
      return [expression.source, expression.key];
    case "splat":
      return [expression.source, expression.each];
    case "call":
      return expression.args;
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "for":
      return [expression.collection, expression.key, expression.value, expression.condition].filter((child) => !!child);
    case "parentheses":
      return [expression.inner];
  }
}

/**
 * Visits each node before its children; returning false skips them. `parents` come outermost first, and `bound` holds
 * the names that enclosing `for`s bind at the node. A visitor may keep both.
 */
export function walk(
  expression: Expression,
  visit: (node: Expression, parents: readonly Expression[], bound: ReadonlySet<string>) => void | false,
): void {
  const enter = (node: Expression, parents: readonly Expression[], bound: ReadonlySet<string>): void => {
    if (visit(node, parents, bound) === false || node.kind === "literal" || node.kind === "variable") return;
    const below = children(node);
    const path = [...parents, node];
    if (node.kind !== "for" && node.kind !== "template-for") {
      for (const child of below) enter(child, path, bound);
      return;
    }
    const inner = new Set([...bound, node.keyName ?? node.valueName, node.valueName]);
    for (const child of below) enter(child, path, child === node.collection ? bound : inner);
  };
  enter(expression, [], NOTHING_BOUND);
}

/** Strips what has no effect on the value: parentheses, and the quotes of `"${x}"`. */
export function unwrap(expression: Expression): Expression {
  if (expression.kind === "parentheses") return unwrap(expression.inner);
  return expression.kind === "template" && expression.passthrough ? unwrap(expression.parts[0]!) : expression;
}

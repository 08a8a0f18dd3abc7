import { literalOf } from "./access.ts";
import { isIdentifier, quote } from "./quote.ts";
import type { Expression } from "./syntax.ts";
import { unwrap } from "./walk.ts";

/** An attribute name or a constant index. */
export type Step = string | number;

export function stepsText(steps: readonly Step[]): string {
  return steps
    .map((step) => (typeof step === "number" ? `[${step}]` : isIdentifier(step) ? `.${step}` : `[${quote(step)}]`))
    .join("");
}

/** The constant step that a node takes from its source. */
export function stepOf(node: Expression): Step | undefined {
  if (node.kind === "attribute") return node.name;
  const key = node.kind === "index" ? literalOf(node.key) : undefined;
  return typeof key === "string" || typeof key === "number" ? key : undefined;
}

/** The constant steps from a root to an expression, if that is all there is to it. */
export function stepsFrom(isRoot: (node: Expression) => boolean, expression: Expression): Step[] | undefined {
  const node = unwrap(expression);
  if (isRoot(node)) return [];
  const step = stepOf(node);
  const before = step !== undefined && "source" in node ? stepsFrom(isRoot, node.source) : undefined;
  return before && step !== undefined ? [...before, step] : undefined;
}

/** The constant steps that the expressions around a node take from it, as far as they go. `parents` come outermost first. */
export function stepsAfter(parents: readonly Expression[]): Step[] {
  const taken = parents.toReversed().map(stepOf);
  return taken.slice(0, taken.includes(undefined) ? taken.indexOf(undefined) : undefined) as Step[];
}

import type { Attribute, Block, Call, Expression } from "./syntax.ts";
import { unwrap } from "./walk.ts";

export function attributeOf(block: Block, name: string): Attribute | undefined {
  return block.attributes.find((attribute) => attribute.name === name);
}

/** The value of an expression that is a plain string, number or bool. */
export function literalOf(expression: Expression | undefined): string | number | boolean | null | undefined {
  const node = expression && unwrap(expression);
  return node?.kind === "literal" ? node.value : undefined;
}

export function isCall(
  node: Expression | undefined,
  ...names: string[]
): node is Call & { args: [Expression, ...Expression[]] } {
  return node?.kind === "call" && names.includes(node.name) && !node.expand && node.args.length > 0;
}

/** Whether an index written after an expression would apply to only a part of it. */
export function isOperation({ kind }: Expression): boolean {
  return ["binary", "conditional", "unary", "splat"].includes(kind);
}

/** The value that a written object gives to a constant key. */
export function entryOf(object: Expression | undefined, name: string): Expression | undefined {
  return object?.kind === "object" ? object.entries.find(({ key }) => literalOf(key) === name)?.value : undefined;
}

/** A block's `count` or `for_each`. */
export function repetitionIn(block: Block): Attribute | undefined {
  return attributeOf(block, "count") ?? attributeOf(block, "for_each");
}

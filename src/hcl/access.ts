import type { Attribute, Block, Expression } from "./syntax.ts";
import { unwrap } from "./walk.ts";

export function attributeOf(block: Block, name: string): Attribute | undefined {
  return block.attributes.find((attribute) => attribute.name === name);
}

/** The value of an expression that is a plain string, number or bool. */
export function literalOf(expression: Expression | undefined): string | number | boolean | null | undefined {
  const node = expression && unwrap(expression);
  return node?.kind === "literal" ? node.value : undefined;
}

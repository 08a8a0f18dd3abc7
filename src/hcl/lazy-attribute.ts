import { attributeOf } from "./access.ts";
import { Fault, rejectDuplicates } from "./fault.ts";
import { type AttributeOutline, scanBlock } from "./outline.ts";
import type { Attribute, Block, Expression, Range } from "./syntax.ts";

function unlessFaulty<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

/** An argument whose value is parsed when it is first read, without the rest of its block. */
export class LazyAttribute implements Attribute {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  parsed?: Expression;

  constructor(
    private readonly outline: AttributeOutline,
    private readonly parseBlock: () => Block,
  ) {
    ({ name: this.name, start: this.start, end: this.end } = outline);
  }

  /** Bad syntax is left to the parse of the whole block, so that an error is the same however it is met. */
  get value(): Expression {
    return (this.parsed ??= (unlessFaulty(this.outline.read) ?? attributeOf(this.parseBlock(), this.name)!).value);
  }
}

/** A block's own arguments in order, or nothing if its syntax is bad. */
export function lazyAttributes(text: string, block: Range, parseBlock: () => Block): LazyAttribute[] | undefined {
  return unlessFaulty(() => {
    const { attributes } = scanBlock(text, block);
    rejectDuplicates(attributes);
    return attributes.map((outline) => new LazyAttribute(outline, parseBlock));
  });
}

import { Lexer } from "./lexer.ts";
import { textStart } from "./lines.ts";
import { parse } from "./parser.ts";
import { readAttribute, readBlock, readValue } from "./read-body.ts";
import type { Reader } from "./reader.ts";
import { skeletonOf } from "./skeleton.ts";
import type { Attribute, Block, Expression, Range } from "./syntax.ts";

export function parseBlock(text: string, range: Range): Block {
  return parseItem(text, range, readBlock);
}

export function parseAttribute(text: string, range: Range): Attribute {
  return parseItem(text, range, readAttribute);
}

function parseItem<T>(text: string, { start, end }: Range, read: (reader: Reader) => T): T {
  const lexer = new Lexer(text, start);
  lexer.next();
  return parse(text, skeletonOf(lexer, end, "item"), read);
}

export function parseBareExpression(text: string): Expression {
  return parse(text, skeletonOf(new Lexer(text, textStart(text)), text.length, "expression"), readValue);
}

export function parseBareTemplate(text: string): Expression {
  return parse(text, skeletonOf(Lexer.bareTemplate(text), text.length, "expression"), readValue);
}

import { Fault, unexpected } from "./fault.ts";
import { Lexer } from "./lexer.ts";
import { textStart } from "./lines.ts";
import { unquote } from "./literals.ts";
import { parse } from "./parser.ts";
import { skeletonOf } from "./skeleton.ts";
import type { Attribute, Block, Expression } from "./syntax.ts";

const ONE_LINE = "a block that starts on the line of its brace holds one argument and ends on that line";

export function parseBlock(text: string, start: number): Block {
  return readItem(lexerAt(text, start)) as Block;
}

export function parseAttribute(text: string, start: number): Attribute {
  return readItem(lexerAt(text, start)) as Attribute;
}

export function parseBareExpression(text: string): Expression {
  return parse(text, skeletonOf(lexerAt(text, textStart(text)), "other"));
}

export function parseBareTemplate(text: string): Expression {
  return parse(text, skeletonOf(Lexer.bareTemplate(text), "other"));
}

function lexerAt(text: string, start: number): Lexer {
  const lexer = new Lexer(text, start);
  lexer.next();
  return lexer;
}

/** Reads the attribute or block that starts at the current token, and stops on the token after it. */
function readItem(lexer: Lexer, isOnlyItem = false): Attribute | Block {
  const { text, start } = lexer;
  if (lexer.kind !== "name") throw unexpected(text, lexer, "expected a block or an argument");
  const name = text.slice(start, lexer.end);
  if (lexer.nextInCode() === "=") {
    lexer.next();
    const value = parse(text, skeletonOf(lexer, "line"));
    return { name, value, start, end: value.end };
  }
  if (isOnlyItem) throw unexpected(text, { kind: "name", start }, ONE_LINE);
  const labels = readLabels(lexer);
  const block: Block = { type: name, labels, start, end: start, open: lexer.start, attributes: [], blocks: [] };
  readBody(lexer, block);
  block.end = lexer.end;
  lexer.nextInCode();
  return block;
}

/** Reads up to a block's opening brace. */
export function readLabels(lexer: Lexer): string[] {
  const { text } = lexer;
  const labels: string[] = [];
  for (; lexer.kind !== "{"; lexer.nextInCode()) {
    if (lexer.kind === "name") labels.push(text.slice(lexer.start, lexer.end));
    else if (lexer.kind === "string") labels.push(unquote(text, lexer));
    else throw unexpected(text, lexer, 'expected "=", or labels and "{"');
  }
  return labels;
}

/** Reads from a block's opening brace to its closing one. */
function readBody(lexer: Lexer, { attributes, blocks }: Block): void {
  const isOneLine = lexer.nextInCode() !== "newline";
  const ending: string = isOneLine ? "}" : "newline";
  while (lexer.kind !== "}") {
    if (lexer.kind === "newline") {
      lexer.nextInCode();
      continue;
    }
    const item = readItem(lexer, isOneLine);
    if ("value" in item) attributes.push(item);
    else blocks.push(item);
    if (lexer.kind !== ending) {
      throw unexpected(lexer.text, lexer, isOneLine ? ONE_LINE : "each argument and block ends its line");
    }
  }
  rejectDuplicates(attributes);
}

export function rejectDuplicates(attributes: Attribute[]): void {
  const names = new Set<string>();
  for (const { name, start } of attributes) {
    if (names.has(name)) throw new Fault(start, `the argument "${name}" is set twice`);
    names.add(name);
  }
}

import { Converter } from "./convert.ts";
import { unexpected } from "./fault.ts";
import { Lexer } from "./lexer.ts";
import { textStart } from "./lines.ts";
import { maskSource } from "./mask.ts";
import { parseItem, type ParseNode } from "./parser.ts";
import type { Attribute, Block, Expression, Range } from "./syntax.ts";
import { listTokens } from "./token-list.ts";
import { type Token, tokenAt } from "./tokens.ts";

/** The tokens of a top-level block or attribute. Listing them checks HCL's rules for lines, and needs no tree-sitter. */
export function tokensOf(text: string, { start, end }: Range): Token[] {
  return listTokens(lexerAt(text, start), end, "body");
}

export function parseBlock(text: string, range: Range): Block {
  const tokens = tokensOf(text, range);
  return new Converter(text, tokens).block(parseTokens(text, tokens));
}

export function parseAttribute(text: string, range: Range): Attribute {
  const tokens = tokensOf(text, range);
  return new Converter(text, tokens).attribute(parseTokens(text, tokens));
}

/** The grammar reads only bodies, so it gets `a=(text)`. */
export function parseBareExpression(text: string): Expression {
  const tokens = listTokens(lexerAt(text, textStart(text)), Infinity, "expression");
  const [, parentheses] = parseTokens(text, tokens, "a=(", ")").children;
  return new Converter(text, tokens).expression(parentheses!.children[1]!);
}

export function parseBareTemplate(text: string): Expression {
  const tokens = listTokens(Lexer.bareTemplate(text), Infinity, "expression");
  const [, value] = parseTokens(text, tokens, 'a="', '"').children;
  return new Converter(text, tokens).template({ ...value!.children[0]!, start: 0, end: text.length }, "bare");
}

function lexerAt(text: string, start: number): Lexer {
  const lexer = new Lexer(text, start);
  lexer.nextInCode();
  return lexer;
}

function parseTokens(text: string, tokens: Token[], prefix = "", suffix = ""): ParseNode {
  const result = parseItem(prefix + maskSource(text, tokens) + suffix, tokens[0]!.start - prefix.length);
  if (!("errorOffset" in result)) return result;
  const token = tokenAt(tokens, result.errorOffset);
  // The grammar reads on past the end of the line `a = b ? c`, and fails only on the next.
  const before = tokens.slice(0, tokens.indexOf(token));
  let culprit = token;
  while (before.at(-1)?.kind === "newline") culprit = before.pop()!;
  throw unexpected(text, culprit);
}

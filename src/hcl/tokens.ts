import { countLeading } from "./lines.ts";
import type { BinaryOperator, Range } from "./syntax.ts";

export type Punctuation =
  BinaryOperator | "{" | "}" | "[" | "]" | "(" | ")" | "," | "." | "..." | ":" | "::" | "?" | "=" | "=>" | "!";

/**
 * A `string` is quoted and constant. Any other string or heredoc is an `open-template`, its `${` and `%{` sequences,
 * and a `close-template`; its text is what lies between those tokens. A comment does not include its line end.
 */
export type TokenKind =
  | Punctuation
  | "name"
  | "number"
  | "string"
  | "comment"
  | "newline"
  | "end"
  | "open-template"
  | "close-template"
  | "${"
  | "%{"
  | "close-sequence"
  // Only `listTokens` gives these: the splat operators, and a line break that ends an entry of an object.
  | "[*]"
  | ".*"
  | "entry-end";

export interface Token extends Range {
  kind: TokenKind;
}

/** The token that holds `offset`, or else the next one. */
export function tokenAt(tokens: Token[], offset: number): Token {
  return tokens[countLeading(tokens, ({ end }) => end <= offset)]!;
}

/** 1 for a token that opens a bracket or a template sequence, -1 for one that closes it. */
export function bracketChange(kind: TokenKind): number {
  if (kind === "{" || kind === "[" || kind === "(" || kind === "${" || kind === "%{") return 1;
  return kind === "}" || kind === "]" || kind === ")" || kind === "close-sequence" ? -1 : 0;
}

/** A pattern that takes a millisecond to compile, and so is for names that are not ASCII. */
export const IDENTIFIER = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]*`;

/** A quick pattern for a name, which lets through anything beyond ASCII. */
export const WORD = String.raw`[\w\x80-\uffff-]+`;

import { Fault, MAX_NESTING, nestedTooDeeply, unexpected } from "./fault.ts";
import type { Lexer } from "./lexer.ts";
import { bracketChange, type Token, type TokenKind } from "./tokens.ts";

/** What a pair of brackets holds. A line break ends an item of a body or an object, and means nothing in an expression. */
interface Enclosure {
  kind: "body" | "object" | "expression";
  outer?: Enclosure;
  /** Of a body: its first item is on the line of its brace, as in `a { b = 1 }`. */
  isOneLine?: boolean;
  /** Of a body: how far the current line has come. */
  linePart?: "name" | "labels" | "value";
  /** Operators and steps in the current item, the most in any bracket within it, and the most in an earlier item. */
  operators: { current: number; inner: number; earlier: number };
  /** The `%{ if }` and `%{ for }` of the current template that have not ended. */
  openDirectives: number;
}

/** Keeps the tree shallow enough for code that walks it by recursion. */
const MAX_OPERATORS = 1000;

/** tree-sitter takes about a kilobyte for each token, and WebAssembly has two gigabytes. */
const MAX_TOKENS = 500_000;
const TOO_MANY_TOKENS = "this block or value has more than 500,000 tokens, which is tfmod's limit; split it up";

const OPERATORS = new Set("- + * / % < > ! ? . [ == != <= >= && ||".split(" "));
const OPERAND_ENDS = new Set(["name", "number", "string", "close-template", ")", "]", "}", "[*]", ".*"]);
const OPERAND_STARTS = new Set(["name", "number", "string", "open-template", "{", "!"]);
const KEYWORD = /^(for|in|if)$/;
const MISSING_SEPARATOR = {
  body: "each argument ends its line",
  object: "entries need a comma or a line break between them",
  expression: "a comma or an operator may be missing before it",
};
const ONE_LINE = "a block that starts on the line of its brace holds one argument and ends on that line";

/**
 * The tokens from the lexer's current one up to `end`, without comments and line breaks that mean nothing. The grammar
 * ignores every line break and accepts `x = 1 y = 2`, so HCL's rules for lines are checked here, with tfmod's limits.
 */
export function listTokens(lexer: Lexer, end: number, within: "body" | "expression"): Token[] {
  const { text } = lexer;
  const tokens: Token[] = [];
  let enclosure: Enclosure = { ...newEnclosure(within), isOneLine: false };
  let previous: Token = { kind: "newline", start: 0, end: 0 };
  let lastBreak = -1;
  for (; lexer.kind !== "end" && lexer.start < end; lexer.nextInCode()) {
    const token: Token = { kind: lexer.kind, start: lexer.start, end: lexer.end };
    if (enclosure.kind === "body") checkLine(text, enclosure, previous, token);
    if (token.kind === "newline") {
      lastBreak = token.start;
      if (endsEntry(enclosure, previous)) token.kind = "entry-end";
      else if (enclosure.kind !== "body") continue;
    }
    if (enclosure.kind !== "body" || enclosure.linePart === "value") checkOperand(text, enclosure, previous, token);
    countOperators(enclosure, token);
    enclosure = enclosureAfter(text, enclosure, previous, token);
    previous = joinToken(tokens, token);
    if (tokens.length > MAX_TOKENS) throw new Fault(tokens[0]!.start, TOO_MANY_TOKENS);
    // HCL ignores a line break inside an index, but not inside `[*]`.
    if (previous.kind === "[*]" && lastBreak > previous.start && enclosure.kind !== "expression") {
      throw unexpected(text, token);
    }
  }
  tokens.push({ kind: "end", start: lexer.start, end: Infinity });
  countOperators(enclosure, tokens.at(-1)!);
  return tokens;
}

function newEnclosure(kind: Enclosure["kind"], outer?: Enclosure): Enclosure {
  return { kind, outer, operators: { current: 0, inner: 0, earlier: 0 }, openDirectives: 0 };
}

function endsEntry(enclosure: Enclosure, { kind }: Token): boolean {
  return enclosure.kind === "object" && kind !== "entry-end" && kind !== "{" && kind !== ",";
}

/** Checks a token that stands directly in a body. */
function checkLine(text: string, body: Enclosure, previous: Token, token: Token): void {
  const { kind } = token;
  const isFirst = body.isOneLine === undefined;
  body.isOneLine ??= kind !== "newline";
  if (isFirst || previous.kind === "newline") {
    body.linePart = "name";
    if (kind === "name" || kind === "newline" || kind === "}") return;
    throw unexpected(text, token, "expected a block or an argument");
  }
  if (body.linePart === "value") {
    if (kind === "newline" && body.isOneLine) throw unexpected(text, token, ONE_LINE);
    if (kind === "}" && !body.isOneLine) throw unexpected(text, token, MISSING_SEPARATOR.body);
  } else if (body.linePart === "name" && kind === "=") body.linePart = "value";
  else if (body.isOneLine) throw unexpected(text, previous, ONE_LINE);
  else if (previous.kind === "}") {
    if (kind !== "newline") throw unexpected(text, token, "each argument and block ends its line");
  } else if (kind === "name" || kind === "string" || kind === "{") body.linePart = "labels";
  else throw unexpected(text, token, 'expected "=", or labels and "{"');
}

/** A line cannot end in the middle of `1 + 2`, and only a keyword can stand beside an operand. */
function checkOperand(text: string, enclosure: Enclosure, previous: Token, token: Token): void {
  if (!OPERAND_ENDS.has(previous.kind)) {
    if (token.kind === "newline" || token.kind === "entry-end") throw unexpected(text, token);
  } else if (OPERAND_STARTS.has(token.kind)) {
    const hasKeyword = [previous, token].some(({ start, end }) => KEYWORD.test(text.slice(start, end)));
    if (enclosure.kind !== "expression" || !hasKeyword)
      throw unexpected(text, token, MISSING_SEPARATOR[enclosure.kind]);
  }
}

function enclosureAfter(text: string, current: Enclosure, previous: Token, token: Token): Enclosure {
  if (token.kind === "name" && (previous.kind === "{" || previous.kind === "%{")) {
    const word = text.slice(token.start, token.end);
    if (previous.kind === "%{") countDirective(current.outer!, word, previous);
    else if (word === "for" && current.kind === "object") current.kind = "expression";
  }
  // The grammar would take the closing quote, and all that follows, for the directive's text.
  if (token.kind === "close-template" && current.openDirectives > 0) {
    throw unexpected(text, token, "a directive lacks its endif or endfor");
  }
  const change = bracketChange(token.kind);
  if (change <= 0) return change < 0 ? current.outer! : current;
  const braces = current.kind === "body" && current.linePart === "labels" ? "body" : "object";
  return newEnclosure(token.kind === "{" ? braces : "expression", current);
}

function countOperators({ operators, outer }: Enclosure, { kind, start }: Token): void {
  if (OPERATORS.has(kind)) operators.current++;
  const longest = Math.max(operators.earlier, operators.current + operators.inner);
  if (longest > MAX_OPERATORS) {
    throw new Fault(start, `an expression chains more than ${MAX_OPERATORS} operators, which is tfmod's limit`);
  }
  if (bracketChange(kind) < 0) outer!.operators.inner = Math.max(outer!.operators.inner, longest);
  else if (kind === "," || kind === "newline" || kind === "entry-end") {
    operators.earlier = longest;
    operators.current = operators.inner = 0;
  }
}

function countDirective(enclosure: Enclosure, keyword: string, opening: Token): void {
  if (keyword === "endif" || keyword === "endfor") enclosure.openDirectives--;
  else if (keyword === "if" || keyword === "for") enclosure.openDirectives++;
  if (enclosure.openDirectives > MAX_NESTING) throw nestedTooDeeply(opening.start);
}

/** The grammar has one token for each of these, where HCL has several and allows `a[ * ]`. */
const COMPOUNDS: Partial<Record<TokenKind, { before: TokenKind[]; kind: TokenKind }>> = {
  "]": { before: ["[", "*"], kind: "[*]" },
  "*": { before: ["."], kind: ".*" },
  name: { before: ["name", "::"], kind: "name" },
};

/** Adds a token to the list, as the end of a compound token if it is one. */
function joinToken(tokens: Token[], token: Token): Token {
  const compound = COMPOUNDS[token.kind];
  const first = tokens.length - (compound?.before.length ?? 0);
  const isCompound = compound?.before.every((kind, index) => tokens[first + index]?.kind === kind);
  const joined = isCompound ? { kind: compound!.kind, start: tokens.splice(first)[0]!.start, end: token.end } : token;
  tokens.push(joined);
  return joined;
}

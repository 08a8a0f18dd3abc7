import { Fault, unexpected } from "./fault.ts";
import type { Lexer } from "./lexer.ts";
import { bracketChange, type Token, type TokenKind } from "./tokens.ts";

/**
 * An expression reduced to what the grammar reads rightly and fast. The grammar misreads template text, heredocs,
 * exponents and splats, ignores line breaks, and spends a token on every space and every character of a string. So
 * `"a ${b.c[*].d}"` reaches it as `a="${a}"`, and the tree's reader takes the rest from the tokens.
 */
export interface Skeleton {
  text: string;
  /** Without comments, and without line breaks that mean nothing. The last one is what follows the expression. */
  tokens: Token[];
  /** Where in `text` the spelling of each token but the last ends. */
  ends: number[];
}

/** Keeps the tree shallow enough for code that walks it by recursion. */
const MAX_OPERATORS = 1000;

/** Line breaks end an argument's line and the items of an object, and mean nothing in other brackets. */
interface Context {
  kind: "line" | "object" | "other";
  outer: Context | undefined;
  /** Operators and steps in the current item, the most in any bracket within it, and the most in an earlier item. */
  operators: number;
  inner: number;
  earlier: number;
  /** Of the template that is being read: the `if`s and `for`s that have not ended. */
  directives: number;
}

const KEYWORDS = new Set(["for", "in", "if", "else", "endif", "endfor"]);
const OPERAND_ENDS = new Set(["name", "number", "string", "close-template", ")", "]", "}"]);
const OPERATORS = new Set("- + * / % < > ! ? . [ == != <= >= && ||".split(" "));

/** The spaces keep neighbours from joining into a name, a comment or a heredoc. */
const SPELLINGS = new Map<TokenKind, string>([
  ["name", "a"],
  ["number", "a"],
  ["string", "a"],
  ["open-template", '"'],
  ["close-template", '"'],
  ["close-sequence", "}"],
  ["newline", ","],
  ["-", " -"],
  ["/", "/ "],
  ["<", "< "],
]);

/** Reads from the lexer's current token: the rest of an argument's line, or else all that is left. */
export function skeletonOf(lexer: Lexer, around: "line" | "other"): Skeleton {
  const tokens: Token[] = [];
  const spellings: string[] = [];
  let context = newContext(around, undefined);
  let previous: TokenKind | undefined;
  let lastBreak = -1;
  for (let { kind } = lexer; kind !== "end"; kind = lexer.next()) {
    if (context.kind === "line" && (kind === "newline" || kind === "}")) break;
    if (kind === "newline") lastBreak = lexer.start;
    if (kind === "comment" || (kind === "newline" && !endsEntry(context, previous))) continue;
    // HCL does not ignore line breaks inside `[*]`, as it does inside an index.
    const endsSplat = kind === "]" && previous === "*" && tokens.at(-2)!.kind === "[";
    if (endsSplat && lastBreak > tokens.at(-2)!.start && context.outer!.kind !== "other") {
      throw unexpected(lexer.text, lexer);
    }
    // The grammar would take this for the start of a block.
    if (context.kind === "line" && SPELLINGS.get(kind) === "a" && OPERAND_ENDS.has(previous!)) {
      throw unexpected(lexer.text, lexer, "each argument ends its line");
    }
    const spelling = spell(lexer);
    if (spelling === "for" && previous === "{") context.kind = "other";
    if (previous === "%{" || kind === "close-template") countDirectives(lexer, context, spelling);
    tokens.push({ kind, start: lexer.start, end: lexer.end });
    spellings.push(spelling);
    if (kind !== "name" && kind !== "string") context = track(context, lexer);
    previous = kind;
  }
  tokens.push({ kind: lexer.kind, start: lexer.start, end: lexer.end });
  return join(tokens, spellings);
}

function newContext(kind: Context["kind"], outer: Context | undefined): Context {
  return { kind, outer, operators: 0, inner: 0, earlier: 0, directives: 0 };
}

function endsEntry({ kind }: Context, previous: TokenKind | undefined): boolean {
  return kind === "object" && previous !== "newline" && previous !== "{" && previous !== ",";
}

function spell({ kind, text, start, end }: Lexer): string {
  const word = kind === "name" && end - start <= 6 ? text.slice(start, end) : "";
  return word && KEYWORDS.has(word) ? word : (SPELLINGS.get(kind) ?? kind);
}

/** Inside an open directive, the grammar would take the closing quote, and all that follows, for text. */
function countDirectives(lexer: Lexer, context: Context, word: string): void {
  if (word === "if" || word === "for") context.outer!.directives++;
  else if (word === "endif" || word === "endfor") context.outer!.directives--;
  else if (lexer.kind === "close-template" && context.directives > 0) {
    throw unexpected(lexer.text, lexer, "a directive lacks its endif or endfor");
  }
}

/** The context after a token. */
function track(before: Context, { kind, start }: Token): Context {
  const change = bracketChange(kind);
  const context = change < 0 ? before.outer! : before;
  if (change < 0) context.inner = Math.max(context.inner, before.earlier, before.operators + before.inner);
  else if (kind === "newline" || kind === ",") {
    context.earlier = Math.max(context.earlier, context.operators + context.inner);
    context.operators = context.inner = 0;
  } else if (OPERATORS.has(kind)) context.operators++;
  if (context.operators + context.inner > MAX_OPERATORS) {
    throw new Fault(start, `an expression chains more than ${MAX_OPERATORS} operators, which is tfmod's limit`);
  }
  return change > 0 ? newContext(kind === "{" ? "object" : "other", context) : context;
}

function join(tokens: Token[], spellings: string[]): Skeleton {
  let text = "a=";
  let afterWord = false;
  const ends: number[] = [];
  while (ends.length < spellings.length) {
    const hidden = hiddenStep(tokens, ends.length);
    if (hidden === 0) {
      const spelling = spellings[ends.length]!;
      const isWord = spelling >= "a" && spelling < "z";
      text += isWord && afterWord ? ` ${spelling}` : spelling;
      afterWord = isWord;
    }
    for (let count = hidden || 1; count > 0; count--) ends.push(text.length);
  }
  return { text, tokens, ends };
}

/** The number of tokens in a `.name`, `.0`, `.*`, `[*]` or `::name` that starts at `index`. */
function hiddenStep(tokens: Token[], index: number): number {
  const first = tokens[index]!.kind;
  const second = tokens[index + 1]!.kind;
  if (first === ".") return second === "name" || second === "number" || second === "*" ? 2 : 0;
  if (first === "[") return second === "*" && tokens[index + 2]!.kind === "]" ? 3 : 0;
  return first === "::" && second === "name" ? 2 : 0;
}

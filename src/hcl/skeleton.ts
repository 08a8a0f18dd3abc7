import { Fault, unexpected } from "./fault.ts";
import type { Lexer } from "./lexer.ts";
import { bracketChange, type Token, type TokenKind } from "./tokens.ts";

/**
 * Source reduced to what the grammar reads rightly and fast. The grammar misreads template text, heredocs, exponents
 * and splats, ignores line breaks, and spends a token on every space and every character of a string. So
 * `x = "a ${b.c[*].d}"` reaches it as `a="${a}"`, and the tree's reader takes the rest from the tokens.
 */
export interface Skeleton {
  text: string;
  /** Without comments, and without line breaks that mean nothing. The last one is `end`. */
  tokens: Token[];
  /** Where in `text` each token's spelling ends. */
  ends: number[];
}

/** Keeps the tree shallow enough for code that walks it by recursion. */
const MAX_OPERATORS = 1000;

/** Line breaks end the items of a body or an object, and mean nothing in other brackets. */
interface Context {
  kind: "body" | "object" | "other";
  /** In a body: the current line has had its `=`, so a brace opens an object. */
  inValue: boolean;
  /** Operators and steps in the current item, the most in any bracket within it, and the most in an earlier item. */
  operators: number;
  inner: number;
  earlier: number;
  /** Of the template that is being read: the `if`s and `for`s that have not ended. */
  directives: number;
}

const KEYWORD = /^(?:for|in|if|else|endif|endfor)$/;
const OPERAND_END = /^(?:name|number|string|close-template|[)\]}])$/;
const OPERATOR = /^(?:[-+*/%<>!?.[]|[=!<>]=|&&|\|\|)$/;

/** The spaces keep neighbours from joining into a name, a comment or a heredoc. */
const SPELLINGS: Partial<Record<TokenKind, string>> = {
  name: "a",
  number: "a",
  string: "a",
  "open-template": '"',
  "close-template": '"',
  "close-sequence": "}",
  "-": " -",
  "/": "/ ",
  "<": "< ",
};

/** Reads from the lexer's current token up to `end`: one attribute or block, or else one expression. */
export function skeletonOf(lexer: Lexer, end: number, of: "item" | "expression"): Skeleton {
  const tokens: Token[] = [];
  const spellings: string[] = [];
  const contexts = [newContext(of === "item" ? "body" : "other")];
  let lastBreak = -1;
  for (; lexer.kind !== "end"; lexer.next()) {
    const { kind } = lexer;
    const context = contexts.at(-1)!;
    const previous = tokens.at(-1)?.kind;
    if (kind === "newline") lastBreak = lexer.start;
    // HCL does not ignore line breaks inside `[*]`, as it does inside an index.
    const endsSplat = kind === "]" && previous === "*" && tokens.at(-2)!.kind === "[";
    if (endsSplat && lastBreak > tokens.at(-2)!.start && contexts.at(-2)!.kind !== "other") {
      throw unexpected(lexer.text, lexer);
    }
    if (kind === "comment" || (kind === "newline" && !endsItem(context, previous))) continue;
    const spelling = kind === "newline" ? (context.kind === "object" ? "," : "") : spell(lexer);
    if (spelling === "for" && previous === "{" && context.kind === "object") context.kind = "other";
    if (context.kind === "body") checkLine(lexer, context, previous);
    countDirectives(lexer, context, contexts.at(-2), previous === "%{" ? spelling : "");
    tokens.push({ kind, start: lexer.start, end: lexer.end });
    spellings.push(spelling);
    track(contexts, lexer);
    if (lexer.end >= end && lexer.depth === 0) break;
  }
  tokens.push({ kind: "end", start: end, end });
  return join(of === "item" ? "" : "a=", tokens, spellings);
}

function newContext(kind: Context["kind"]): Context {
  return { kind, inValue: false, operators: 0, inner: 0, earlier: 0, directives: 0 };
}

function endsItem({ kind }: Context, previous: TokenKind | undefined): boolean {
  if (kind === "other" || previous === "newline") return false;
  return kind === "body" || (previous !== "{" && previous !== ",");
}

function spell({ kind, text, start, end }: Lexer): string {
  const word = kind === "name" && end - start <= 6 ? text.slice(start, end) : "";
  return word && KEYWORD.test(word) ? word : (SPELLINGS[kind] ?? kind);
}

/** The grammar would take either mistake for the start of a block, and fail only on some later line. */
function checkLine(lexer: Lexer, { inValue }: Context, previous: TokenKind | undefined): void {
  if (!inValue && lexer.kind === "newline" && (previous === "name" || previous === "string")) {
    throw unexpected(lexer.text, lexer, 'expected "=", or labels and "{"');
  }
  if (inValue && SPELLINGS[lexer.kind] === "a" && OPERAND_END.test(previous!)) {
    throw unexpected(lexer.text, lexer, "each argument ends its line");
  }
}

/** Inside an open directive, the grammar would take the closing quote, and all that follows, for text. */
function countDirectives(lexer: Lexer, context: Context, outer: Context | undefined, directive: string): void {
  if (directive === "if" || directive === "for") outer!.directives++;
  else if (directive === "endif" || directive === "endfor") outer!.directives--;
  else if (lexer.kind === "close-template" && context.directives > 0) {
    throw unexpected(lexer.text, lexer, "a directive lacks its endif or endfor");
  }
}

function track(contexts: Context[], { kind, start }: Token): void {
  if (kind === "name" || kind === "string") return;
  let context = contexts.at(-1)!;
  const change = bracketChange(kind);
  if (kind === "=") context.inValue = true;
  else if (kind === "newline" || kind === ",") {
    context.earlier = Math.max(context.earlier, context.operators + context.inner);
    context.operators = context.inner = 0;
    context.inValue = false;
  } else if (change < 0) {
    const { earlier, operators, inner } = contexts.pop()!;
    context = contexts.at(-1)!;
    context.inner = Math.max(context.inner, earlier, operators + inner);
  } else if (OPERATOR.test(kind)) context.operators++;
  if (context.operators + context.inner > MAX_OPERATORS) {
    throw new Fault(start, `an expression chains more than ${MAX_OPERATORS} operators, which is tfmod's limit`);
  }
  if (change > 0) {
    contexts.push(newContext(kind !== "{" ? "other" : context.kind === "body" && !context.inValue ? "body" : "object"));
  }
}

function join(prefix: string, tokens: Token[], spellings: string[]): Skeleton {
  let text = prefix;
  let afterWord = false;
  const ends: number[] = [];
  while (ends.length < spellings.length) {
    const hidden = hiddenStep(tokens, ends.length);
    const spelling = hidden > 0 ? "" : spellings[ends.length]!;
    if (spelling !== "") {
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

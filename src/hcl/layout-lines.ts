import { Lexer } from "./lexer.ts";
import { textStart } from "./lines.ts";
import type { Range } from "./syntax.ts";
import { bracketChange, type Token } from "./tokens.ts";

/** The part of a line that `terraform fmt` lines up with its neighbours', and the space before it. */
interface Cell {
  gap: string;
  text: string;
  /** False for the `=` of a value that goes on to other lines, which stands alone. */
  joinsChain: boolean;
}

/**
 * A line as `terraform fmt` sees it: a heredoc or a block comment belongs to the line on which it starts. The range
 * leaves out the line end.
 */
export interface Line extends Range {
  /** The level to which fmt indents it. */
  level: number;
  isTopLevel: boolean;
  indent: string;
  /** Empty on a blank line. */
  lead: string;
  /** From `=` on. */
  assign?: Cell;
  comment?: Cell;
  /** Trailing space and the line end. */
  tail: string;
}

export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  const lexer = new Lexer(text, textStart(text));
  const opened: number[] = [];
  while (lexer.kind !== "end") {
    const start = lexer.end;
    const isTopLevel = lexer.depth === 0;
    const tokens: Token[] = [];
    for (let kind = lexer.next(); kind !== "newline" && kind !== "end"; kind = lexer.next()) {
      tokens.push({ kind, start: lexer.start, end: lexer.end });
    }
    const end = lexer.start;
    const [first, last] = [tokens[0]?.start ?? end, tokens.at(-1)?.end ?? end];
    const comment = takeCell(text, tokens, endsInLineComment(text, tokens) ? tokens.length - 1 : 0, true);
    const equals = tokens.findIndex(({ kind }, index) => kind === "=" && index > 0);
    const isWhole = netBrackets(tokens.slice(equals)) === 0;
    const heredoc = tokens.findIndex(({ kind, start }) => kind === "open-template" && text[start] === "<");
    const counted = heredoc < 0 || (equals > 0 && isWhole) ? tokens : tokens.slice(0, heredoc);
    const level = nextLevel(opened, netBrackets(counted));
    const assign = takeCell(text, tokens, equals, isWhole);
    const [indent, lead] = [text.slice(start, first), text.slice(first, tokens.at(-1)?.end ?? end)];
    lines.push({ start, end, level, isTopLevel, indent, lead, assign, comment, tail: text.slice(last, lexer.end) });
  }
  return lines;
}

export function joinLine({ indent, lead, assign, comment, tail }: Line): string {
  return indent + lead + joinCell(assign) + joinCell(comment) + tail;
}

export function joinCell(cell: Cell | undefined): string {
  return cell ? cell.gap + cell.text : "";
}

function endsInLineComment(text: string, tokens: Token[]): boolean {
  const last = tokens.at(-1);
  return last?.kind === "comment" && !text.startsWith("/*", last.start);
}

/** Removes the tokens from `index` on, provided that some come before them. */
function takeCell(text: string, tokens: Token[], index: number, joinsChain: boolean): Cell | undefined {
  if (index <= 0) return undefined;
  const taken = tokens.splice(index);
  const { start } = taken[0]!;
  return { gap: text.slice(tokens.at(-1)!.end, start), text: text.slice(start, taken.at(-1)!.end), joinsChain };
}

function netBrackets(tokens: Token[]): number {
  return tokens.reduce((net, { kind }) => net + bracketChange(kind), 0);
}

/** However many brackets a line opens, they make one level. `opened` counts each level's unclosed brackets. */
function nextLevel(opened: number[], net: number): number {
  if (net > 0) return opened.push(net) - 1;
  for (let closed = -net; closed > 0 && opened.length > 0; closed--) {
    const left = opened.pop()! - 1;
    if (left > 0) opened.push(left);
  }
  return opened.length;
}

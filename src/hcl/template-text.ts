import { normalize, unescapeQuoted, unescapeSequences } from "./literals.ts";
import type { Literal } from "./syntax.ts";
import type { Token } from "./tokens.ts";

/** The text between two of a template's tokens. HCL trims and dedents it line by line. */
interface Stretch {
  literal: Literal;
  lines: string[];
}

/** Collects the text of one template. Values are set at the end, because a heredoc's indent depends on every line. */
export class TemplateText {
  private readonly stretches: Stretch[] = [];

  constructor(
    private readonly text: string,
    private readonly opening: Token,
  ) {}

  /** To be called for each gap in order, including the empty ones. */
  between(before: Token, after: Token): Literal[] {
    const literal: Literal = { kind: "literal", value: "", start: before.end, end: after.start };
    const lines = this.lines(this.text.slice(before.end, after.start), before.end);
    this.stretches.push({ literal, lines });
    if (lines.length === 0) return [];
    if (this.strips(before)) lines[0] = lines[0]!.slice(leadingSpace(lines[0]!));
    if (this.strips(after)) lines.push(trimEnd(lines.pop()!));
    return [literal];
  }

  finish(): void {
    if (this.opening.end > this.opening.start && this.text.startsWith("<<-", this.opening.start)) this.dedent();
    for (const { literal, lines } of this.stretches) literal.value = normalize(lines.join(""));
  }

  private lines(raw: string, offset: number): string[] {
    if (raw === "") return [];
    const isQuoted = this.opening.end - this.opening.start === 1;
    return isQuoted ? [unescapeQuoted(raw, offset)] : unescapeSequences(raw).split(PIECE_END);
  }

  private strips({ kind, start, end }: Token): boolean {
    return kind === "close-sequence" ? end - start === 2 : (kind === "${" || kind === "%{") && end - start === 3;
  }

  private dedent(): void {
    let indent = Infinity;
    let atLineStart = true;
    const indented: [string[], number][] = [];
    for (const [position, { lines }] of this.stretches.entries()) {
      if (position > 0 && atLineStart) return; // A line starts with a sequence, so the common indent is none.
      for (const [index, line] of lines.entries()) {
        const spaces = leadingSpace(line);
        if (atLineStart && !(spaces === line.length && line.endsWith("\n"))) {
          indent = Math.min(indent, spaces);
          indented.push([lines, index]);
        }
        atLineStart = line.endsWith("\n");
      }
    }
    for (const [lines, index] of indented) lines[index] = lines[index]!.slice(indent);
  }
}

/** HCL's scanner also parts a line from its line end when an unpaired `$` or `%` is the last character but one. */
const PIECE_END = /(?<=\n)|(?=\r?\n)(?<=(?<![$%])(?:[$%]{2})*[$%][^\n])/;

const SPACE = /\p{White_Space}/u;

function leadingSpace(line: string): number {
  let count = 0;
  while (SPACE.test(line.charAt(count))) count++;
  return count;
}

function trimEnd(line: string): string {
  let end = line.length;
  while (SPACE.test(line.charAt(end - 1))) end--;
  return line.slice(0, end);
}

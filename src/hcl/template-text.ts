import { normalize, unescapeQuoted, unescapeSequences } from "./literals.ts";
import type { Literal, Range } from "./syntax.ts";

/** A bare template has no delimiters: it is a JSON string, or the file that `templatefile` reads. */
export type TemplateForm = "quoted" | "heredoc" | "bare";

/** Collects the text of one template. Values are set at the end, because a heredoc's indent depends on every line. */
export class TemplateText {
  /** The template without its delimiters. */
  readonly content: Range;
  /** HCL trims and dedents each literal line by line. */
  private readonly literals: { literal: Literal; lines: string[] }[] = [];

  constructor(
    private readonly text: string,
    private readonly range: Range,
    private readonly form: TemplateForm,
  ) {
    const { start, end } = range;
    if (form === "heredoc")
      this.content = { start: text.indexOf("\n", start) + 1, end: text.lastIndexOf("\n", end - 1) + 1 };
    else this.content = form === "quoted" ? { start: start + 1, end: end - 1 } : range;
  }

  /** To be called in order for the text before and after each sequence, even where that is empty. */
  literalAt(start: number, end: number): Literal[] {
    const literal: Literal = { kind: "literal", value: "", start, end };
    const lines = this.lines(this.text.slice(start, end), start);
    this.literals.push({ literal, lines });
    if (lines.length === 0) return [];
    // `${a ~}` strips the space after it, and `${~ a}` the space before.
    if (start > this.content.start && this.text[start - 2] === "~") lines[0] = lines[0]!.slice(leadingSpace(lines[0]!));
    if (end < this.content.end && this.text[end + 2] === "~") lines.push(trimEnd(lines.pop()!));
    return [literal];
  }

  finish(): void {
    if (this.form === "heredoc" && this.text.startsWith("<<-", this.range.start)) this.dedent();
    for (const { literal, lines } of this.literals) literal.value = normalize(lines.join(""));
  }

  private lines(raw: string, offset: number): string[] {
    if (raw === "") return [];
    return this.form === "quoted" ? [unescapeQuoted(raw, offset)] : unescapeSequences(raw).split(PIECE_END);
  }

  private dedent(): void {
    let indent = Infinity;
    let atLineStart = true;
    const indented: [string[], number][] = [];
    for (const [position, { lines }] of this.literals.entries()) {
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

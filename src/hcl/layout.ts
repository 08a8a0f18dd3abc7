import { joinCell, joinLine, type Line, splitLines } from "./layout-lines.ts";
import { countLeading, textStart } from "./lines.ts";
import type { Range } from "./syntax.ts";

/** Where an edit was in the old text, and where its text is in the new. */
export interface EditedRange {
  before: Range;
  after: Range;
}

type Column = "assign" | "comment";

/**
 * Lays out `text`, an edited `original`, by the rules of `terraform fmt`, where `original` kept those rules: an evenly
 * indented top-level item keeps its unit of indent, and a run of aligned lines stays aligned.
 */
export function keepLayout(original: string, text: string, changes: EditedRange[], usualUnit: string): string {
  const old = splitLines(original);
  const lines = splitLines(text);
  const rangeBefore = (run: Line[]): Range => oldRange(changes, span(run));

  const oldItems = topLevelItems(old);
  for (const item of topLevelItems(lines)) {
    if (!touches(changes, span(item))) continue;
    const unit = evenIndent(overlapping(oldItems, rangeBefore(item)).flat(), usualUnit);
    for (const line of item) {
      if (line.lead === "" && touches(changes, line)) line.indent = "";
      if (line.lead !== "" && unit !== undefined) line.indent = unit.repeat(line.level);
    }
  }

  for (const column of ["assign", "comment"] as const) {
    const ragged = chains(old, column).filter((chain) => !isAligned(chain, column));
    for (const chain of chains(lines, column)) {
      if (overlapping(ragged, rangeBefore(chain)).length > 0) continue;
      for (const [index, gap] of alignedGaps(chain, column).entries()) chain[index]![column]!.gap = gap;
    }
  }
  return text.slice(0, textStart(text)) + lines.map(joinLine).join("");
}

function topLevelItems(lines: Line[]): Line[][] {
  return runs(lines, (line) => !line.isTopLevel);
}

/** Runs of neighbouring lines that all have a cell in this column. */
function chains(lines: Line[], column: Column): Line[][] {
  return runs(lines, (line, above) => !!line[column]?.joinsChain && !!above[column]?.joinsChain).filter(
    ([first]) => first![column],
  );
}

function runs(lines: Line[], continues: (line: Line, above: Line) => boolean): Line[][] {
  const found: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    if (index > 0 && continues(line, lines[index - 1]!)) found.at(-1)!.push(line);
    else found.push([line]);
  }
  return found;
}

/** The unit by which every one of the lines is indented, if there is one. */
function evenIndent(lines: Line[], usualUnit: string): string | undefined {
  const written = lines.filter(({ lead }) => lead !== "");
  const unit = written.find(({ level }) => level === 1)?.indent ?? usualUnit;
  return written.every(({ indent, level }) => indent === unit.repeat(level)) ? unit : undefined;
}

function isAligned(chain: Line[], column: Column): boolean {
  return alignedGaps(chain, column).every((gap, index) => gap === chain[index]![column]!.gap);
}

function alignedGaps(chain: Line[], column: Column): string[] {
  const widths = chain.map(({ indent, lead, assign }) =>
    width(indent + lead + (column === "comment" ? joinCell(assign) : "")),
  );
  const widest = widths.reduce((a, b) => Math.max(a, b));
  return widths.map((own) => " ".repeat(widest - own + 1));
}

let graphemes: Intl.Segmenter | undefined;

function width(text: string): number {
  return /[^\t -~]/.test(text) ? [...(graphemes ??= new Intl.Segmenter()).segment(text)].length : text.length;
}

function span(run: Line[]): Range {
  return { start: run[0]!.start, end: run.at(-1)!.end };
}

function overlapping(sorted: Line[][], { start, end }: Range): Line[][] {
  return sorted.slice(
    countLeading(sorted, (run) => span(run).end <= start),
    countLeading(sorted, (run) => span(run).start < end),
  );
}

function touches(changes: EditedRange[], { start, end }: Range): boolean {
  const next = changes[countLeading(changes, ({ after }) => after.end < start)];
  return next !== undefined && next.after.start <= end;
}

/** The old text that a range of the new text came from, or replaced. */
function oldRange(changes: EditedRange[], { start, end }: Range): Range {
  const toOld = (offset: number, side: keyof Range, passed: number): number => {
    const change = changes[passed - 1];
    if (!change) return offset;
    return offset < change.after.end ? change.before[side] : change.before.end + offset - change.after.end;
  };
  return {
    start: toOld(
      start,
      "start",
      countLeading(changes, ({ after }) => after.start <= start),
    ),
    end: toOld(
      end,
      "end",
      countLeading(changes, ({ after }) => after.start < end),
    ),
  };
}

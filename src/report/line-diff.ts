import { diffArrays } from "diff";

/** Lines that take the place of others. Lines keep their line ends. */
export interface LineEdit {
  /** The index of the first removed line, or of the line that the added ones go before. */
  start: number;
  removed: string[];
  added: string[];
}

/** The shortest diff takes time in the square of its length, so longer ones are worked out in parts. */
const MAX_EDIT_LENGTH = 200;

export function linesWithEnds(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

/** The edits, in order, that turn one list of lines into the other. `start` is the index of `before`'s first line. */
export function lineEdits(before: string[], after: string[], start = 0): LineEdit[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = {
    start: start + head,
    removed: before.slice(head, before.length - tail),
    added: after.slice(head, after.length - tail),
  };
  return shortestEdits(middle) ?? editsAroundAnchor(middle) ?? [middle];
}

function shortestEdits({ start, removed, added }: LineEdit): LineEdit[] | undefined {
  const parts = diffArrays(removed, added, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return undefined;
  const edits: LineEdit[] = [];
  let open: LineEdit | undefined;
  for (const part of parts) {
    if (part.added || part.removed) {
      if (!open) edits.push((open = { start, removed: [], added: [] }));
      open[part.added ? "added" : "removed"].push(...part.value);
    } else open = undefined;
    if (!part.added) start += part.count;
  }
  return edits;
}

/** Splits the work at the middle one of the lines that each side has exactly once. */
function editsAroundAnchor({ start, removed, added }: LineEdit): LineEdit[] | undefined {
  const inAdded = uniqueLines(added);
  const anchors = [...uniqueLines(removed)].filter(([line]) => inAdded.has(line));
  const anchor = anchors[anchors.length >> 1];
  if (!anchor) return undefined;
  const [old, fresh] = [anchor[1], inAdded.get(anchor[0])!];
  return [
    ...lineEdits(removed.slice(0, old), added.slice(0, fresh), start),
    ...lineEdits(removed.slice(old + 1), added.slice(fresh + 1), start + old + 1),
  ];
}

function uniqueLines(lines: string[]): Map<string, number> {
  const indexes = new Map<string, number>();
  lines.forEach((line, index) => indexes.set(line, indexes.has(line) ? -1 : index));
  for (const [line, index] of indexes) if (index < 0) indexes.delete(line);
  return indexes;
}

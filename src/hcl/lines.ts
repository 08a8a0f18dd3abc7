import type { Position } from "./source-error.ts";

/** Where the text proper starts: after the byte order mark, if there is one. */
export function textStart(text: string): number {
  return text.charCodeAt(0) === 0xfeff ? 1 : 0;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? textStart(text) : text.lastIndexOf("\n", offset - 1) + 1 || textStart(text);
}

/** How many of the first items pass `test`, in a list where all that pass come first. */
export function countLeading<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Turns offsets into positions. A byte order mark takes no column. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [textStart(text)];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    const line = countLeading(starts, (start) => start <= offset) || 1;
    return { line, column: Math.max(offset - starts[line - 1]!, 0) + 1 };
  };
}

import type { HclFile } from "../../hcl/file.ts";
import { textStart } from "../../hcl/lines.ts";
import type { Range } from "../../hcl/syntax.ts";
import type { Edit } from "../fix.ts";

export function byPosition(a: Range, b: Range): number {
  return a.start - b.start || a.end - b.end;
}

/** Edits that delete some extents, and the blank lines that would be left over. */
export function removals(file: HclFile, extents: readonly Range[]): Edit[] {
  const { text } = file;
  const runs: Range[] = [];
  for (const { start, end } of extents.toSorted(byPosition)) {
    const last = runs.at(-1);
    if (last && text.slice(last.end, start).trim() === "") last.end = end;
    else runs.push({ start, end });
  }
  return runs.map(({ start, end }) => {
    const [below = "", lineBreak = ""] = /^([ \t]*\r?\n)?(?:[ \t]*\r?\n)*/.exec(text.slice(end)) ?? [];
    const kept = text.slice(0, start).trimEnd().length;
    const above = text.slice(kept, start).replace(/^.*\r?\n/, "");
    const isFirst = kept <= textStart(text) || text[kept - 1] === "{";
    const isLast = /^\s*(\}|$)/.test(text.slice(end));
    const after = isFirst || isLast || above.includes("\n") ? below : lineBreak;
    return { file, start: isLast && !isFirst ? start - above.length : start, end: end + after.length, text: "" };
  });
}

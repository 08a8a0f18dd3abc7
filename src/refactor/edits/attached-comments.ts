import type { HclFile } from "../../hcl/file.ts";
import { lineStart } from "../../hcl/lines.ts";
import type { Range } from "../../hcl/syntax.ts";
import { lineEnd } from "./block-edits.ts";

/** The lines of a block or an argument with the comments directly above and beside it, less the last line end. */
export function withAttachedComments(file: HclFile, range: Range): Range {
  let start = lineStart(file.text, range.start);
  for (const comment of file.comments({ start: 0, end: start }).reverse()) {
    const above = lineStart(file.text, comment.start);
    const isAttached = /^[ \t]*\r?\n$/.test(file.text.slice(comment.end, start));
    if (!isAttached || file.text.slice(above, comment.start).trim() !== "") break;
    start = above;
  }
  return { start, end: lineEnd(file, range.end) };
}

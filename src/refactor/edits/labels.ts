import type { HclFile } from "../../hcl/file.ts";
import type { Block } from "../../hcl/syntax.ts";

/** Where a block's last label ends, before its closing quote. A comment may stand between it and the brace. */
export function lastLabelEnd(file: HclFile, block: Block): number {
  let end = block.open;
  for (const comment of file.comments({ start: block.start, end }).reverse()) {
    if (file.text.slice(comment.end, end).trim() === "") end = comment.start;
  }
  // In JSON's `"a": [{`, the label stands before the block's own range.
  while (/[\s:[]/.test(file.text[end - 1]!)) end -= 1;
  return file.text[end - 1] === '"' ? end - 1 : end;
}

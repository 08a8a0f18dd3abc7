/** Whether a file's text has `moved` blocks, and how many. It needs no parser, and so suits a commit hook. */
export function countMovedBlocks(text = ""): number {
  return text.match(/^[ \t\uFEFF]*moved\s*\{/gm)?.length ?? 0;
}

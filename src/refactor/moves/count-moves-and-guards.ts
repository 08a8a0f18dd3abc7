/** How many `moved` blocks and guards a file's text has. It needs no parser, and so suits a commit hook. */
export function countMovesAndGuards(text = ""): number {
  return text.match(/^[ \t\uFEFF]*(moved\s*\{|resource "terraform_data" "tfmod_guard)/gm)?.length ?? 0;
}

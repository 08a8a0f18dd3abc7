import type { HclFile } from "../../hcl/file.ts";
import type { Range } from "../../hcl/syntax.ts";
import { withAttachedComments } from "../edits/attached-comments.ts";
import { byPosition, removals } from "../edits/removals.ts";
import type { Addition, Edit, FileChange, Fix } from "../fix.ts";
import type { BlockMoves } from "../moves/block-moves.ts";
import { editedText } from "./text.ts";

/** Collects the parts of an extraction or an inlining. Deletions are joined last, and a file left blank is deleted. */
export class FixBuilder {
  readonly additions: Addition[] = [];
  readonly files: FileChange[] = [];
  private readonly edits = new Map<HclFile, Edit[]>();
  private readonly removed = new Map<HclFile, Range[]>();

  edit(edits: readonly Edit[]): void {
    for (const edit of edits) this.edits.getOrInsert(edit.file, []).push(edit);
  }

  remove(file: HclFile, extent: Range): void {
    this.removed.getOrInsert(file, []).push(extent);
  }

  build({ moves, edits: redirected, removed }: BlockMoves): Fix {
    this.edit(redirected);
    // The comments above a `moved` block stay, as they may speak of the blocks below too.
    for (const { file, range } of removed) {
      this.remove(file, { start: range.start, end: withAttachedComments(file, range).end });
    }
    const [edits, files]: [Edit[], FileChange[]] = [[], [...this.files]];
    for (const file of new Set([...this.edits.keys(), ...this.removed.keys()])) {
      const own = [...(this.edits.get(file) ?? []), ...removals(file, this.removed.get(file) ?? [])].sort(byPosition);
      const isBlank = editedText(file, { start: 0, end: file.text.length }, own).trim() === "";
      // A .tofu file may hide a .tf file, and a file that takes new blocks keeps its style.
      const isNeeded = file.path.endsWith(".tofu") || file.outline.some(({ type }) => type === "moved");
      if (isBlank && !isNeeded) files.push({ path: file.path, before: file.text, after: undefined });
      else edits.push(...own);
    }
    return { edits, additions: this.additions, files, state: moves };
  }
}

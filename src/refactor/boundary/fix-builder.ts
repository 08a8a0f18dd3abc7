import type { HclFile } from "../../hcl/file.ts";
import type { Range } from "../../hcl/syntax.ts";
import { withAttachedComments } from "../edits/attached-comments.ts";
import { byPosition, removals } from "../edits/removals.ts";
import type { Addition, Edit, FileChange, Fix, Move } from "../fix.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { Reversal } from "./moves.ts";
import { throwIfRefused } from "./refusal-error.ts";
import { editedText } from "./text.ts";

/** Collects the parts of an extraction or an inlining. Deletions are joined last, and a file left blank is deleted. */
export class FixBuilder {
  readonly additions: Addition[] = [];
  readonly files: FileChange[] = [];
  readonly state: Move[] = [];
  private readonly edits = new Map<HclFile, Edit[]>();
  private readonly removed = new Map<HclFile, Range[]>();

  edit(edits: readonly Edit[]): void {
    for (const edit of edits) this.edits.getOrInsert(edit.file, []).push(edit);
  }

  remove(file: HclFile, extent: Range): void {
    this.removed.getOrInsert(file, []).push(extent);
  }

  move(move: Move, implied: Move[] | Refusal, reversal: Reversal | undefined): void {
    if (isRefusal(implied)) return throwIfRefused(implied);
    this.state.push(move, ...implied);
    if (!reversal) return;
    this.edit(reversal.edits);
    // The comments above the block stay, as they may speak of the blocks below too.
    const { file, range } = reversal.removed;
    this.remove(file, { start: range.start, end: withAttachedComments(file, range).end });
  }

  build(): Fix {
    const [edits, files]: [Edit[], FileChange[]] = [[], [...this.files]];
    for (const file of new Set([...this.edits.keys(), ...this.removed.keys()])) {
      const own = [...(this.edits.get(file) ?? []), ...removals(file, this.removed.get(file) ?? [])].sort(byPosition);
      const isBlank = editedText(file, { start: 0, end: file.text.length }, own).trim() === "";
      // A .tofu file may hide a .tf file, and a file that takes new blocks keeps its style.
      const isNeeded = file.path.endsWith(".tofu") || file.outline.some(({ type }) => type === "moved");
      if (isBlank && !isNeeded) files.push({ path: file.path, before: file.text, after: undefined });
      else edits.push(...own);
    }
    return { edits, additions: this.additions, files, state: this.state };
  }
}

import type { HclFile } from "../../hcl/file.ts";
import type { Range } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { editedText, layOut } from "../boundary/text.ts";
import { withAttachedComments } from "../edits/attached-comments.ts";
import { byPosition } from "../edits/removals.ts";
import type { Edit } from "../fix.ts";

/** A top-level block that moves, or those of a `locals` block's values that do. */
export interface MovedCode {
  file: HclFile;
  extents: Range[];
  members: Declaration[];
  isWholeBlock: boolean;
}

/** In the order of the files, and of the blocks in each. */
export function movedCodeOf(members: Iterable<Declaration>): MovedCode[] {
  const sorted = [...members].sort(
    (a, b) => a.file.path.localeCompare(b.file.path, "en") || byPosition(a.range, b.range),
  );
  return [...Map.groupBy(sorted, ({ outline }) => outline).values()].map((own) => {
    const { file, outline, local, block } = own[0]!;
    const isWholeBlock = !local || own.length === block.attributes.length;
    const extents = (isWholeBlock ? [outline] : own.map(({ range }) => range)).map((range) =>
      withAttachedComments(file, range),
    );
    return { file, extents, members: own, isWholeBlock };
  });
}

/** `edits` are those of the code's file, sorted. */
export function movedText({ file, extents, isWholeBlock }: MovedCode, edits: readonly Edit[]): string {
  const parts = extents.map((extent, at) => {
    const isApart = at > 0 && /\n\s*\n/.test(file.text.slice(extents[at - 1]!.end, extent.start));
    return (isApart ? "\n" : "") + editedText(file, extent, edits);
  });
  return layOut(isWholeBlock ? parts.join("\n") : `locals {\n${parts.join("\n")}\n}`);
}

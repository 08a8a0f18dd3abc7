import type { Range } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Reference } from "../../terraform/config/references.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import { placeIn } from "../wording.ts";
import { RefusalError } from "./refusal-error.ts";

export function isDependency({ attribute, blocks, holder }: Reference): boolean {
  return attribute.name === "depends_on" && !holder.local && blocks.every(({ type }) => type === "data");
}

/** Puts other text in the place of a reference. A JSON `depends_on` holds its references in strings. */
export function replaceReference({ file }: Reference, range: Range, text: string): Edit {
  return replace(file, range, file.text[range.start] === '"' ? `"${text}"` : text);
}

/** A loop variable called `var`, `local` or `module` would capture a new reference. */
export function requireUnbound({ holder, file, node, bound }: Reference, root: string): void {
  if (!bound.has(root)) return;
  const why = `A loop variable at ${placeIn(holder.module, file, node)} hides ${root}.`;
  throw new RefusalError("shadowed-name", why, "Rename the loop variable, and run tfmod again.");
}

/** Whether a block is a data source, or a call that may hold one. */
export function mayHoldDataSource(block: Declaration): boolean {
  if (block.kind !== "module") return block.kind === "data";
  const child = ModulePath.startingAt(block.module).child(block);
  return (
    !child ||
    child.module.blocksOfKind("data").length > 0 ||
    child.module.declarations("module").some(mayHoldDataSource)
  );
}

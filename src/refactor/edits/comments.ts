import type { HclFile } from "../../hcl/file.ts";
import type { Attribute, Block, Range } from "../../hcl/syntax.ts";
import type { Edit } from "../fix.ts";

function attributeAround(file: HclFile, offset: number): Attribute | undefined {
  const holds = ({ start, end }: Range): boolean => start <= offset && offset < end;
  const search = (block: Block | undefined): Attribute | undefined =>
    block && (block.attributes.find(holds) ?? search(block.blocks.find(holds)));
  const outline = file.outline.find(holds);
  return outline && search(file.block(outline));
}

function droppedComments(edit: Edit): string[] {
  let rest = edit.text;
  return edit.file
    .comments(edit)
    .map((comment) => edit.file.slice(comment))
    .filter((comment) => {
      const before = rest;
      rest = rest.replace(comment, "");
      return rest === before;
    });
}

/** Edits that put the comments which these would drop above the arguments that they were in. */
export function rescuedComments<Owner>(edits: readonly { owner: Owner; edit: Edit }[]): { owner: Owner; edit: Edit }[] {
  const rescued = new Map<Attribute, { owner: Owner; edit: Edit }>();
  for (const { owner, edit } of edits) {
    const { file } = edit;
    for (const comment of droppedComments(edit)) {
      const attribute = attributeAround(file, edit.start);
      if (!attribute) continue;
      const { start } = attribute;
      const above = rescued.getOrInsertComputed(attribute, () => ({
        owner,
        edit: { file, start, end: start, text: "" },
      }));
      above.edit.text += `${comment}\n${file.indentAt(start)}`;
    }
  }
  return [...rescued.values()];
}

import path from "node:path";
import type { Addition, Edit, Fix } from "../codemod/codemod.ts";
import { appendBlocks, applyEdits } from "../hcl/edit.ts";
import { HclFile } from "../hcl/file.ts";
import { addTo, memo } from "../terraform/memo.ts";
import type { Project } from "../terraform/project.ts";
import type { FileChange } from "./outcome.ts";

export function pathsOf({ edits, additions = [] }: Fix): string[] {
  return [...new Set([...edits.map(({ file }) => file.path), ...additions.map((addition) => addition.path)])];
}

/** Leaves out what an earlier fix has. Within one fix a repeat is meant, as two closing parentheses are. */
function withoutShared<Part>(parts: Part[][], keyOf: (part: Part) => string): Part[] {
  const owners = new Map<string, Part[]>();
  return parts.flatMap((own) => own.filter((part) => memo(owners, keyOf(part), () => own) === own));
}

function keyOfEdit({ file, start, end, text }: Edit): string {
  return `${file.path}\0${start}\0${end}\0${text}`;
}

/** The fixes that can be made at once: each in turn, unless it edits where an earlier one makes another edit. */
export function disjoint(fixes: readonly Fix[]): Fix[] {
  const made = new Set<string>();
  const claims = new Map<string, Uint8Array>();
  // An insertion claims the character after it, so that two fixes never both add, say, a lifecycle block.
  const claimOf = ({ file, start, end }: Edit): Uint8Array =>
    memo(claims, file.path, () => new Uint8Array(file.text.length + 1)).subarray(start, Math.max(end, start + 1));
  return fixes.filter(({ edits }) => {
    if (edits.some((edit) => !made.has(keyOfEdit(edit)) && claimOf(edit).includes(1))) return false;
    for (const edit of edits) {
      made.add(keyOfEdit(edit));
      claimOf(edit).fill(1);
    }
    return true;
  });
}

/** The files after some disjoint fixes. */
export function rewrite(project: Project, fixes: readonly Fix[]): FileChange[] {
  const edits = new Map<string, Edit[]>();
  const additions = new Map<string, Addition[]>();
  const keyOfAddition = (addition: Addition): string => `${path.dirname(addition.path)}\0${addition.block}`;
  const [allEdits, allAdditions] = [fixes.map((fix) => fix.edits), fixes.map((fix) => fix.additions ?? [])];
  for (const edit of withoutShared(allEdits, keyOfEdit)) addTo(edits, edit.file.path, edit);
  for (const addition of withoutShared(allAdditions, keyOfAddition)) addTo(additions, addition.path, addition);

  return [...new Set([...edits.keys(), ...additions.keys()])].flatMap((name) => {
    const original = project.file(name);
    const [own, added = []] = [edits.get(name), additions.get(name)];
    const edited = original && own ? new HclFile(name, applyEdits(original, own)) : original;
    const blocks = added.map(({ block }) => block);
    const after = added[0] ? appendBlocks(edited, blocks, added[0].like) : edited?.text;
    return after === undefined || after === original?.text ? [] : [{ path: name, before: original?.text, after }];
  });
}

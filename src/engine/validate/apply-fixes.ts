import path from "node:path";
import { appendBlocks, applyEdits } from "../../hcl/edit.ts";
import { HclFile } from "../../hcl/file.ts";
import type { Addition, Edit, FileChange, Fix } from "../../refactor/fix.ts";
import { filesForState, writeStateChanges } from "../../refactor/moves/write.ts";
import type { Project } from "../../terraform/config/project.ts";

/** The files that blocks are added to. */
export function appendedPaths({ additions = [], state }: Fix): string[] {
  return [...additions.map((addition) => addition.path), ...filesForState(state)];
}

export function pathsOf(fix: Fix): string[] {
  const whole = fix.files?.map((change) => change.path) ?? [];
  return [...new Set([...fix.edits.map(({ file }) => file.path), ...whole, ...appendedPaths(fix)])];
}

/** Leaves out what an earlier fix has. Within one fix a repeat is meant, as two closing parentheses are. */
function withoutShared<Part>(parts: Part[][], keyOf: (part: Part) => string): Part[] {
  const owners = new Map<string, Part[]>();
  return parts.flatMap((own) => own.filter((part) => owners.getOrInsertComputed(keyOf(part), () => own) === own));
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
    claims
      .getOrInsertComputed(file.path, () => new Uint8Array(file.text.length + 1))
      .subarray(start, Math.max(end, start + 1));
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
export function applyFixes(project: Project, fixes: readonly Fix[]): FileChange[] {
  const edits = new Map<string, Edit[]>();
  const additions = new Map<string, Addition[]>();
  const whole = new Map(fixes.flatMap(({ files = [] }) => files.map((change) => [change.path, change.after])));
  const keyOfAddition = (addition: Addition): string => `${path.dirname(addition.path)}\0${addition.block}`;
  const [allEdits, allAdditions] = [fixes.map((fix) => fix.edits), fixes.map((fix) => fix.additions ?? [])];
  const state = writeStateChanges(project, fixes);
  for (const edit of withoutShared([...allEdits, state.edits], keyOfEdit))
    edits.getOrInsert(edit.file.path, []).push(edit);
  for (const addition of withoutShared([...allAdditions, state.additions], keyOfAddition)) {
    additions.getOrInsert(addition.path, []).push(addition);
  }

  return [...new Set([...edits.keys(), ...whole.keys(), ...additions.keys()])].flatMap((name) => {
    const original = project.file(name);
    const [own, added = []] = [edits.get(name), additions.get(name)];
    const edited = whole.has(name) ? whole.get(name) : original && own ? applyEdits(original, own) : original?.text;
    const blocks = added.map(({ block }) => block);
    const base = edited === undefined ? undefined : new HclFile(name, edited);
    const after = added[0] ? appendBlocks(base, blocks, added[0].like) : edited;
    return after === original?.text ? [] : [{ path: name, before: original?.text, after }];
  });
}

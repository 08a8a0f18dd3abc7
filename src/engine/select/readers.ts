import type { HclFile } from "../../hcl/file.ts";
import type { BlockOutline } from "../../hcl/syntax.ts";
import { WORD } from "../../hcl/tokens.ts";
import { mentioning } from "../../terraform/config/mentions.ts";
import { isOverrideFile } from "../../terraform/repository/file-kinds.ts";

const ASSIGNED = new RegExp(String.raw`(?<![\w\x80-\uffff-])${WORD}(?=\s*(?:=|/\*))`, "g");

const namesByLocals = new WeakMap<BlockOutline, string[]>();

/** The words by which a block's contents can be read. For `locals`, any word before a `=` may be one. */
function namesOf(file: HclFile, block: BlockOutline): string[] {
  if (block.type !== "locals") return block.labels.slice(-1);
  return namesByLocals.getOrInsertComputed(block, () => file.slice(block).match(ASSIGNED) ?? []);
}

function blocksOf(files: readonly HclFile[]): Map<BlockOutline, HclFile> {
  return new Map(files.flatMap((file) => file.outline.map((block) => [block, file] as const)));
}

/**
 * The blocks of some files, and those of their module that may read what they declare, however indirectly.
 * A search of the text finds the readers with no parser: too many, never too few.
 */
export function possibleReaders(named: readonly HclFile[], all: readonly HclFile[]): Map<BlockOutline, HclFile> {
  // JSON can spell a name with escapes, and an override file can add a reference to any block.
  if (all.some((file) => file.isJson || isOverrideFile(file.path))) return blocksOf(all);
  const reached = blocksOf(named);
  const others = all.filter((file) => !named.includes(file));
  const searched = new Set<string>();
  // The map grows as readers are found.
  for (const [block, file] of reached) {
    for (const name of namesOf(file, block)) {
      if (searched.has(name)) continue;
      searched.add(name);
      for (const other of others)
        for (const reader of mentioning(name, other, other.outline)) reached.set(reader, other);
    }
  }
  return reached;
}

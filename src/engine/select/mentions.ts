import { addTo } from "../../common/memo.ts";
import type { HclFile } from "../../hcl/file.ts";
import type { BlockOutline } from "../../hcl/syntax.ts";
import { isOverrideFile } from "../../terraform/repository/file-kinds.ts";

/** Anything beyond ASCII may be part of a name. A Unicode class would take milliseconds to compile. */
const WORD = String.raw`[\w\x80-\uffff-]+`;
const ASSIGNED = new RegExp(String.raw`(?<![\w\x80-\uffff-])${WORD}(?=\s*(?:=|/\*))`, "g");
/** The word after a dot, as a name stands in a reference, or a comment that hides it. */
const READ = new RegExp(String.raw`\.\s*(?:(${WORD})|/\*|(?:#|//)[^"\n]*\n)`, "g");

/** The words by which a block's contents can be read. For `locals`, any word before a `=` may be one. */
function namesOf(file: HclFile, block: BlockOutline): string[] {
  return block.type === "locals" ? (file.slice(block).match(ASSIGNED) ?? []) : block.labels.slice(-1);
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
  const unindexed = new Set(all.filter((file) => !named.includes(file)));
  const readers = new Map<string, [BlockOutline, HclFile][]>();

  const index = (file: HclFile): void => {
    unindexed.delete(file);
    for (const block of file.outline) {
      const words = new Set(Array.from(file.slice(block).matchAll(READ), ([, word]) => word));
      if (words.has(undefined)) reached.set(block, file);
      else for (const word of words) addTo(readers, word, [block, file]);
    }
  };

  // The map grows as readers are found.
  for (const [block, file] of reached) {
    for (const name of namesOf(file, block)) {
      for (const other of unindexed) if (other.text.includes(name)) index(other);
      for (const reader of readers.get(name) ?? []) reached.set(...reader);
      readers.delete(name);
    }
  }
  return reached;
}

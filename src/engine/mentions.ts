import type { HclFile } from "../hcl/file.ts";
import type { BlockOutline, Range } from "../hcl/syntax.ts";
import { addTo } from "../terraform/memo.ts";

/** The words by which a block's contents can be read. For `locals`, any word before a `=` may be one. */
function namesOf(file: HclFile, block: BlockOutline): string[] {
  if (block.type !== "locals") return block.labels.slice(-1);
  return file.slice(block).match(/[\p{ID_Continue}-]+(?=\s*(?:=|\/\*))/gu) ?? [];
}

/** The words that follow a dot, as a name does in a reference. `*` stands for any: a comment can hide the word. */
function wordsRead(file: HclFile, range: Range): Set<string> {
  if (file.isJson) return new Set("*");
  const found = file.slice(range).matchAll(/\.\s*(?:([\p{ID_Continue}-]+)|(?:\/\*|(?:#|\/\/)[^"\n]*\n))/gu);
  return new Set(Array.from(found, ([, word = "*"]) => word));
}

/**
 * The blocks of some files, and those of their module that may read what they declare, however indirectly.
 * It goes by text alone, so it needs no parser, and gives too many, never too few. The files must be in native syntax.
 */
export function possibleReaders(named: readonly HclFile[], all: readonly HclFile[]): Map<BlockOutline, HclFile> {
  const reached = new Map(named.flatMap((file) => file.outline.map((block) => [block, file] as const)));
  const others = all.filter((file) => !named.includes(file));
  const names = new Set<string>();
  const unindexed = new Map(others.map((file) => [file, wordsRead(file, { start: 0, end: file.text.length })]));
  const readers = new Map<string, [BlockOutline, HclFile][]>();

  const index = (file: HclFile): void => {
    unindexed.delete(file);
    for (const block of file.outline) {
      for (const word of wordsRead(file, block)) addTo(readers, word, [block, file]);
    }
  };

  for (const [block, file] of reached) {
    for (const name of ["*", ...namesOf(file, block)]) {
      if (names.has(name)) continue;
      names.add(name);
      for (const [other, words] of unindexed) if (words.has(name)) index(other);
      for (const reader of readers.get(name) ?? []) reached.set(...reader);
    }
  }
  return reached;
}

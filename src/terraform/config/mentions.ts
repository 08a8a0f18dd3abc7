import type { HclFile } from "../../hcl/file.ts";
import type { Range } from "../../hcl/syntax.ts";
import { WORD } from "../../hcl/tokens.ts";

/** The word after a dot, as a name stands in a reference, or a comment that hides that word. */
const AFTER_DOT = new RegExp(String.raw`\.\s*(?:(${WORD})|/[*/]|#)`, "g");

/** Positions in a list of ranges, by the words that follow a dot in them. */
type WordIndex = Map<string | undefined, number[]>;

const indexes = new WeakMap<readonly Range[], WordIndex>();

function indexWords(file: HclFile, ranges: readonly Range[]): WordIndex {
  const index: WordIndex = new Map();
  for (const [position, range] of ranges.entries()) {
    const words = new Set<string | undefined>();
    for (const match of file.slice(range).matchAll(AFTER_DOT)) words.add(match[1]);
    for (const word of words.has(undefined) ? [undefined] : words) index.getOrInsert(word, []).push(position);
  }
  return index;
}

/** Those of a file's blocks, or of a block's arguments, that may hold a name after a dot: too many, never too few. */
export function mentioning<Item extends Range>(name: string, file: HclFile, items: readonly Item[]): Item[] {
  if (!indexes.has(items) && !file.text.includes(name)) return [];
  const index = indexes.getOrInsertComputed(items, () => indexWords(file, items));
  const behindComment = index.get(undefined)?.filter((position) => file.slice(items[position]!).includes(name));
  return [...(index.get(name) ?? []), ...(behindComment ?? [])]
    .sort((a, b) => a - b)
    .map((position) => items[position]!);
}

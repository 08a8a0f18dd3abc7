import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Count, countOf } from "./count.ts";
import { type IndexLookup, indexLookupsOf } from "./index-lookups.ts";
import { lengthId } from "./lists.ts";
import { KEYS_BY_INDEX, KEYS_ITEMS_BY_INDEX } from "./position-keys.ts";

/** Matches every block that reads `count.index`, however it is spaced. */
export const READS_INDEX = /\bcount\s*(?:\.|\/[*/]|#)/;

/** Matches every block that reads `each` under a `for_each` whose keys may be positions. */
const MAY_FOLLOW_LOOP = /^(?=[^]*\beach\b)[^]*\bfor_each\s*=\s*(?!var\.[\w-]+\s*\n|toset\()/;

export const COUNTED_KINDS = ["resource", "data", "module"];

const countedByModule = new WeakMap<Module, Declaration[]>();

/** The blocks whose instances may be tied to positions, toggles aside. The others are told by their text, unparsed. */
function countedBlocks(module: Module): Declaration[] {
  return countedByModule.getOrInsertComputed(module, () => {
    const mayMatch = (pattern: RegExp, { file, text }: Declaration): boolean =>
      !module.project.isFiltered(file) || pattern.test(text);
    const blocks = COUNTED_KINDS.flatMap((kind) => module.blocksOfKind(kind));
    // A `for_each` may have the loop itself, or name a local or a block that has it.
    const hasPositionKeys =
      blocks.some((block) => mayMatch(KEYS_BY_INDEX, block)) ||
      module.blocksOfKind("locals").some((locals) => mayMatch(KEYS_ITEMS_BY_INDEX, locals));
    return blocks
      .filter((block) => mayMatch(READS_INDEX, block) || (hasPositionKeys && mayMatch(MAY_FOLLOW_LOOP, block)))
      .filter((block) => module.owner(block) === block && countOf(block)?.isToggle === false);
  });
}

const indexes = new WeakMap<Module, Map<string | Declaration, Declaration[]>>();

function indexByCollection(module: Module): Map<string | Declaration, Declaration[]> {
  const index = new Map<string | Declaration, Declaration[]>();
  for (const block of countedBlocks(module)) {
    for (const collection of new Set(indexLookupsOf(block).map((lookup) => lookup.block ?? lookup.collection.id)))
      index.getOrInsert(collection, []).push(block);
  }
  return index;
}

/** The other blocks that are sure to have a block's size, and have some such lookup. No other block is parsed whole. */
function inStepWith(block: Declaration, { sizeId }: Count, isWanted: (lookup: IndexLookup) => boolean): Declaration[] {
  return countedBlocks(block.module).filter(
    (other) => other !== block && countOf(other)?.sizeId === sizeId && indexLookupsOf(other).some(isWanted),
  );
}

/** The blocks of a block's size that index its instances. */
export function followersOf(block: Declaration, count: Count): Declaration[] {
  return inStepWith(block, count, (lookup) => lookup.block === block);
}

/** The blocks of a block's size that index a list whose length goes into that size. */
export function siblingsOf(block: Declaration, count: Count): Declaration[] {
  const isCounted = (lookup: IndexLookup): boolean =>
    !lookup.block && count.lengths.has(lengthId(block.module, lookup.collection.list));
  return count.lengths.size > 0 ? inStepWith(block, count, isCounted) : [];
}

/** The counted blocks that look up, by position, a collection with this ID or the instances of this block. */
export function blocksIndexing(module: Module, collection: string | Declaration): Declaration[] {
  return indexes.getOrInsertComputed(module, indexByCollection).get(collection) ?? [];
}

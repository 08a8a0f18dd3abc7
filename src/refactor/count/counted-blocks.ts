import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Count, countOf } from "./count.ts";
import { indexLookupsOf } from "./index-lookups.ts";
import { lengthId } from "./lists.ts";
import { KEYS_BY_INDEX, KEYS_ITEMS_BY_INDEX } from "./position-keys.ts";

/** Matches every block that reads `count.index`, however it is spaced. */
export const READS_INDEX = /\bcount\s*(?:\.|\/[*/]|#)/;

/** Matches every block that reads `each` under a `for_each` whose keys may be positions. */
const MAY_FOLLOW_LOOP = /^(?=[^]*\beach\b)[^]*\bfor_each\s*=\s*(?!var\.[\w-]+\s*\n|toset\()/;

export const COUNTED_KINDS = ["resource", "data", "module"];

/** The blocks whose instances may be tied to positions, toggles aside. The others are told by their text, unparsed. */
function countedBlocks(module: Module): Declaration[] {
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
}

/** Blocks by what they look up: another block, the ID of a collection, or the `lengthId` of one. */
type LookupIndex = Map<string | Declaration, Declaration[]>;

const indexes = new WeakMap<Module, Map<string | undefined, LookupIndex>>();
const countedByModule = new WeakMap<Module, Map<string | undefined, Declaration[]>>();

/** With a `sizeId`, only the blocks of that size, so that no other is parsed whole. */
function indexOf(module: Module, sizeId?: string): LookupIndex {
  return indexes.getOrInsert(module, new Map()).getOrInsertComputed(sizeId, () => {
    const index: LookupIndex = new Map();
    const bySize = countedByModule.getOrInsertComputed(module, () => {
      const all = countedBlocks(module);
      return Map.groupBy(all, (block) => countOf(block)?.sizeId).set(undefined, all);
    });
    for (const block of bySize.get(sizeId) ?? []) {
      const targets = indexLookupsOf(block).flatMap<string | Declaration>(
        (lookup) => lookup.block ?? [lookup.collection.id, lengthId(module, lookup.collection.list)],
      );
      for (const target of new Set(targets)) index.getOrInsert(target, []).push(block);
    }
    return index;
  });
}

/** The counted blocks that look up, by position, a collection with this ID or the instances of this block. */
export function blocksIndexing(module: Module, collection: string | Declaration): Declaration[] {
  return indexOf(module).get(collection) ?? [];
}

/** The blocks of a block's size that index its instances. */
export function followersOf(block: Declaration, { sizeId }: Count): Declaration[] {
  return indexOf(block.module, sizeId).get(block) ?? [];
}

/** The other blocks of a block's size that index a list whose length goes into that size. */
export function siblingsOf(block: Declaration, { sizeId, lengths }: Count): Declaration[] {
  return [...lengths].flatMap((id) => indexOf(block.module, sizeId).get(id) ?? []).filter((other) => other !== block);
}

import { addTo, memo } from "../../common/memo.ts";
import { isCall } from "../../hcl/access.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { throughLocals } from "../../terraform/graph/definitions.ts";
import { type Count, countOf } from "./count.ts";
import { collectionOf, indexLookupsOf } from "./index-lookups.ts";

/** Matches every block that reads `count.index`, however it is spaced. */
export const READS_INDEX = /\bcount\s*(?:\.|\/[*/]|#)/;

export const COUNTED_KINDS = ["resource", "data", "module"];

/** Whether a block's text leaves open that its instances are tied to positions. A `for_each` may name a local or a block. */
function mayBeNumbered({ text }: Declaration): boolean {
  return (
    READS_INDEX.test(text) || (/\bfor_each\s*=\s*(?!var\.[\w-]+\s*\n|toset\()/.test(text) && /\beach\b/.test(text))
  );
}

const indexes = new WeakMap<Module, Map<string | Declaration, Declaration[]>>();

function indexByCollection(module: Module): Map<string | Declaration, Declaration[]> {
  const index = new Map<string | Declaration, Declaration[]>();
  for (const block of COUNTED_KINDS.flatMap((kind) => module.blocksOfKind(kind))) {
    if (module.project.isFiltered(block.file) && !mayBeNumbered(block)) continue;
    if (module.owner(block) !== block || countOf(block)?.isToggle !== false) continue;
    for (const collection of new Set(indexLookupsOf(block).map((lookup) => lookup.block ?? lookup.collection.id)))
      addTo(index, collection, block);
  }
  return index;
}

/** The other blocks that index the list whose length a block counts. */
export function siblingsOf(block: Declaration, { size }: Count): Declaration[] {
  const { file, node } = throughLocals(block.module, size);
  const collection = isCall(node, "length") && collectionOf(block.module, { file, node: node.args[0] }, false).id;
  return collection ? blocksIndexing(block.module, collection).filter((other) => other !== block) : [];
}

/** The counted blocks that look up, by position, a collection with this ID or the instances of this block. */
export function blocksIndexing(module: Module, collection: string | Declaration): Declaration[] {
  return memo(indexes, module, () => indexByCollection(module)).get(collection) ?? [];
}

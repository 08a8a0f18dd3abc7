import { addTo, memo } from "../../common/memo.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Count, countOf } from "./count.ts";
import { collectionOf, indexLookupsOf } from "./index-lookups.ts";
import { isCall, throughLocals } from "./lists.ts";

/** Matches every block that reads `count.index`, however it is spaced. */
export const READS_INDEX = /\bcount\s*(?:\.|\/[*/]|#)/;

export const COUNTED_KINDS = ["resource", "data", "module"];

const indexes = new WeakMap<Module, Map<string | Declaration, Declaration[]>>();

function indexWalkers(module: Module): Map<string | Declaration, Declaration[]> {
  const index = new Map<string | Declaration, Declaration[]>();
  for (const block of COUNTED_KINDS.flatMap((kind) => module.blocksOfKind(kind))) {
    if (module.project.isFiltered(block.file) && !READS_INDEX.test(block.text)) continue;
    if (module.owner(block) !== block || countOf(block)?.isToggle !== false) continue;
    for (const walked of new Set(indexLookupsOf(block).map((pick) => pick.block ?? pick.collection.id)))
      addTo(index, walked, block);
  }
  return index;
}

/** The other blocks that walk the list whose length a block counts. */
export function siblingsOf(block: Declaration, { size }: Count): Declaration[] {
  const { file, node } = throughLocals(block.module, size);
  const walked = isCall(node, "length") && collectionOf(block.module, { file, node: node.args[0] }, false).id;
  return walked ? blocksIndexing(block.module, walked).filter((other) => other !== block) : [];
}

/** The counted blocks that look up, by position, a collection with this ID or the instances of this block. */
export function blocksIndexing(module: Module, walked: string | Declaration): Declaration[] {
  return memo(indexes, module, () => indexWalkers(module)).get(walked) ?? [];
}

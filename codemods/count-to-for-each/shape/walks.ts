import type { Expression } from "../../../src/hcl/syntax.ts";
import type { Declaration } from "../../../src/terraform/declaration.ts";
import { addTo } from "../../../src/terraform/memo.ts";
import { isPlacement } from "../keys/words.ts";
import { type Count, countOf } from "./count.ts";
import { isCall, lengthId, nameOf, throughLocals } from "./lists.ts";
import { feedOf, indexUses, type ItemPick, lookupBy, picksOf, type Place } from "./picks.ts";

/** Whether a conditional takes the item from this list or from another, so that neither names every instance. */
export function isOneOfTwo(block: Declaration, { place, collection }: ItemPick): boolean {
  const isIn = (branch: Expression, { parents, node }: Place): boolean => node === branch || parents.includes(branch);
  return place.parents.some((parent) => {
    if (parent.kind !== "conditional" || isIn(parent.condition, place)) return false;
    const other = isIn(parent.whenTrue, place) ? parent.whenFalse : parent.whenTrue;
    const rivals = picksOf(block).filter((pick) => isIn(other, pick.place));
    return rivals.length > 0 && rivals.every((pick) => pick.collection.id !== collection.id);
  });
}

/** Whether a lookup ties an instance to an item, rather than spreading replicas over the items. */
function isWalk(block: Declaration, count: Count, pick: ItemPick): boolean {
  const { collection, index, wraps, use, field } = pick;
  const leader = pick.block && countOf(pick.block);
  const isCounted = leader
    ? leader.sizeId === count.sizeId || [...leader.lengths].some((id) => count.lengths.has(id))
    : count.lengths.has(lengthId(block.module, collection.list));
  if (isCall(throughLocals(block.module, collection.list).node, "range") || isOneOfTwo(block, pick)) return false;
  if (isCounted) return index !== "computed";
  // So many servers, each put in the next subnet, are still so many servers.
  const isPlacedServer =
    !pick.block &&
    count.lengths.size === 0 &&
    /^subnet(work|_ids?)$/.test(feedOf(use, field.place)) &&
    indexUses(block).some((other) => !lookupBy(other));
  if (index !== "same" || isPlacedServer) return false;
  const isSpread =
    pick.block !== undefined ||
    pick.isIndirect ||
    isPlacement(nameOf(collection.list.node) ?? "") ||
    isPlacement(feedOf(use, field.place));
  return !wraps || !isSpread;
}

/** A block's picks, by the collection that they walk. */
export function walksOf(block: Declaration, count: Count): ItemPick[][] {
  const groups = new Map<string, ItemPick[]>();
  for (const pick of picksOf(block)) if (!pick.block) addTo(groups, pick.collection.id, pick);
  return [...groups.values()].filter((picks) => picks.some((pick) => isWalk(block, count, pick)));
}

/** The counted blocks whose instances a block pairs its own with. */
export function leadersOf(block: Declaration, count: Count): Declaration[] {
  const picked = picksOf(block).flatMap((pick) => (pick.block && isWalk(block, count, pick) ? [pick.block] : []));
  return [...new Set(picked)].sort((a, b) => Number(b === count.leader?.block) - Number(a === count.leader?.block));
}

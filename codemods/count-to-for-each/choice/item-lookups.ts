import { isCall } from "../../../src/hcl/access.ts";
import { stepOf } from "../../../src/hcl/steps.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { type Count, countOf, unlessEmpty } from "../../../src/refactor/count/count.ts";
import {
  destinationOf,
  feedOf,
  type IndexLookup,
  indexLookupsOf,
  indexUses,
} from "../../../src/refactor/count/index-lookups.ts";
import { basesOf, lengthId, nameOf } from "../../../src/refactor/count/lists.ts";
import { lookupBy, type NodePath, someNode } from "../../../src/refactor/count/node-path.ts";
import { isExclusive, isLengthOf, isPlacement, Rank, rankOf } from "../../../src/refactor/name-meanings.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { addressesIn } from "../../../src/terraform/config/references.ts";
import { throughLocals } from "../../../src/terraform/graph/definitions.ts";
import type { ModuleInstance } from "../../../src/terraform/instances/instance.ts";

/** Whether a conditional takes the item from this list or from another, so that neither names every instance. */
function isOneOfTwo(block: Declaration, { nodePath, collection }: IndexLookup): boolean {
  const isIn = (branch: Expression, { parents, node }: NodePath): boolean =>
    node === branch || parents.includes(branch);
  return nodePath.parents.some((parent) => {
    if (parent.kind !== "conditional" || isIn(parent.condition, nodePath)) return false;
    const other = isIn(parent.whenTrue, nodePath) ? parent.whenFalse : parent.whenTrue;
    const rivals = indexLookupsOf(block).filter((lookup) => isIn(other, lookup.nodePath));
    return rivals.length > 0 && rivals.every((lookup) => lookup.collection.id !== collection.id);
  });
}

/** Whether a list is only positions, or is made from them as in `[for i in range(n) : "web-${i}"]`. */
function isNumbering(module: Module, written: Located): boolean {
  const { file, node: whole } = throughLocals(module, written);
  const list = { file, node: unlessEmpty(whole)?.list ?? whole };
  const chain = [list, ...basesOf(module, list).map((basis) => basis.list)].map(
    (one) => throughLocals(module, one).node,
  );
  const range = chain.pop() as Expression;
  const looksUp = (node: Expression): boolean =>
    (node.kind === "index" && stepOf(node) === undefined) || isCall(node, "element", "slice");
  return isCall(range, "range") && !chain.some((node) => someNode(node, looksUp));
}

/** Whether a block's instances are told apart by their number, as in `name = "web-${count.index}"`. */
function isNumbered(block: Declaration): boolean {
  const lookups = indexLookupsOf(block);
  return indexUses(block).some(
    (use) =>
      !lookups.some((lookup) => lookup.use === use) &&
      use.parents.some((parent) => parent.kind === "template" || isCall(parent, "format")) &&
      rankOf(destinationOf(use, use)) >= Rank.neutral,
  );
}

/** Whether the count is a multiple of a length, and a lookup goes round the list as often. */
function cyclesThroughList(block: Declaration, count: Count, lookup: IndexLookup): boolean {
  const { node } = throughLocals(block.module, count.size);
  if ((!lookup.wraps && lookup.index === "same") || node.kind !== "binary" || node.operator !== "*") return false;
  // Before Terraform 0.12 a guard was written `var.enabled * length(list)`.
  return ![node.left, node.right].some((factor) => /create|enable/.test(nameOf(factor) ?? ""));
}

/** `[for name in var.names : aws_subnet.a[name].id]`, which is what a splat becomes. */
function listsInstances({ module }: Declaration, { collection }: IndexLookup): boolean {
  const { node } = throughLocals(module, collection.list);
  const read = node.kind === "for" ? addressesIn(node.value).map(({ address }) => module.declaration(address)) : [];
  return read.some((block) => block && !block.local && block.argument("for_each"));
}

function isPlaced({ collection, use, field }: IndexLookup): boolean {
  return isPlacement(nameOf(collection.list.node) ?? "") || isPlacement(feedOf(use, field.nodePath));
}

/** Whether a lookup into the counted list finds its item by arithmetic, so that the items do not name the instances. */
export function computesIndex(block: Declaration, count: Count, lookup: IndexLookup): boolean {
  if (lookup.block || !count.lengths.has(lengthId(block.module, lookup.collection.list))) return false;
  return (
    lookup.index === "computed" ||
    isOneOfTwo(block, lookup) ||
    (cyclesThroughList(block, count, lookup) && !isPlaced(lookup))
  );
}

/** Whether `element()` deals the items out to replicas, of which there may come to be more than items. */
function isSpread(block: Declaration, count: Count, lookup: IndexLookup): boolean {
  if (lookup.block !== undefined || listsInstances(block, lookup) || lookup.isIndirect || isPlaced(lookup)) return true;
  if (count.lengths.size > 0) return false;
  const isReplicas = (other: Declaration | undefined): boolean =>
    other !== undefined &&
    countOf(other)?.sizeId === count.sizeId &&
    isNumbered(other) &&
    indexLookupsOf(other).every(isPlaced);
  if (indexLookupsOf(block).some((other) => isReplicas(other.block))) return true;
  const names = [nameOf(lookup.collection.list.node) ?? "", feedOf(lookup.use, lookup.field.nodePath)];
  return isNumbered(block) && !names.some(isExclusive);
}

/** `count = var.subnet_count` beside `var.subnet_ids[count.index]`. */
function isNamedForLength({ size }: Count, { collection }: IndexLookup): boolean {
  return isLengthOf(nameOf(size.node) ?? "", nameOf(collection.list.node) ?? "");
}

/** Whether a lookup ties an instance to an item, rather than spreading replicas over the items. */
function identifiesInstance(block: Declaration, count: Count, lookup: IndexLookup): boolean {
  const { collection, index, wraps, use, field } = lookup;
  const leader = lookup.block && countOf(lookup.block);
  const isCounted = leader
    ? [...leader.lengths].some((id) => count.lengths.has(id))
    : count.lengths.has(lengthId(block.module, collection.list));
  if (leader?.sizeId === count.sizeId) return index !== "computed";
  if (isNumbering(block.module, collection.list) || isOneOfTwo(block, lookup)) return false;
  if (isCounted) return index !== "computed" && !cyclesThroughList(block, count, lookup);
  // The length of a list of IDs is often passed beside it, since it once had to be.
  if (index === "same" && isNamedForLength(count, lookup)) return true;
  // So many servers, each put in the next subnet, are still so many servers.
  const isPlacedServer =
    !lookup.block &&
    count.lengths.size === 0 &&
    /^subnet(work|_ids?)$/.test(feedOf(use, field.nodePath)) &&
    indexUses(block).some((other) => !lookupBy(other));
  return index === "same" && !isPlacedServer && !(wraps && isSpread(block, count, lookup));
}

const itemLookupsByBlock = new WeakMap<Declaration, IndexLookup[][]>();

/** The lookups that tie each of a block's instances to an item, grouped by the list that they index. */
export function itemLookupsOf(block: Declaration, count: Count): IndexLookup[][] {
  return itemLookupsByBlock.getOrInsertComputed(block, () => {
    const inLists = indexLookupsOf(block).filter((lookup) => !lookup.block);
    const groups = Map.groupBy(inLists, ({ collection }) => collection.id);
    return [...groups.values()].filter((lookups) => lookups.some((lookup) => identifiesInstance(block, count, lookup)));
  });
}

/** The counted blocks whose instances a block pairs its own with. */
export function leadersOf(block: Declaration, count: Count): Declaration[] {
  const indexed = indexLookupsOf(block).flatMap((lookup) =>
    lookup.block && identifiesInstance(block, count, lookup) ? [lookup.block] : [],
  );
  return [...new Set(indexed)].sort((a, b) => Number(b === count.leader?.block) - Number(a === count.leader?.block));
}

/** Whether a block is so many numbered replicas, and a module instance does not show how many. */
export function hasUnknownNumberOfReplicas(block: Declaration, instance: ModuleInstance): boolean {
  const count = countOf(block) as Count;
  if (count.lengths.size > 0 || instance.deployment?.state || !isNumbered(block)) return false;
  const size = instance.evaluate(count.size.node);
  return (
    size.kind === "unknown" && !size.split && !indexLookupsOf(block).some((lookup) => isNamedForLength(count, lookup))
  );
}

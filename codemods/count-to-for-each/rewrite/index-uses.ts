import { isCall } from "../../../src/hcl/access.ts";
import type { Step } from "../../../src/hcl/steps.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { countOf } from "../../../src/refactor/count/count.ts";
import { type IndexLookup, indexLookupsOf, indexUses, isOptional } from "../../../src/refactor/count/index-lookups.ts";
import { containsOperator, type IndexRole, roleOf } from "../../../src/refactor/count/index-roles.ts";
import { lengthId, sizeIdOf } from "../../../src/refactor/count/lists.ts";
import { isTrigger } from "../../../src/refactor/edits/block-references.ts";
import { haveSameKeys } from "../../../src/refactor/keys/key-source.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { isReadOnDestroy } from "../../../src/terraform/config/lifecycle.ts";
import { addressesIn, type Reference, referencesIn } from "../../../src/terraform/config/references.ts";
import { throughLocals } from "../../../src/terraform/graph/definitions.ts";
import type { KeyCode } from "./key-code.ts";
import { drawsFromPool } from "./numbers.ts";

/** What one `count.index` is for. */
export type IndexUse = { use: Reference } &
  /** A number of the item's own, which is pinned. */
  (
    | { kind: "number"; role: IndexRole }
    /** The position in the list as it is now. `isOwn` is set where that only finds the instance's own item or partner. */
    | { kind: "position"; role: IndexRole; isOwn: boolean; isSideBySide: boolean }
    /** The lookup of this instance's item, or of its key. */
    | { kind: "item" | "key"; lookup: IndexLookup; steps: Step[] }
    /** The lookup of the instance of another block that has this instance's key. */
    | { kind: "partner"; lookup: IndexLookup; steps: Step[]; partner: Declaration }
  );

/** A data source waits for the apply of a resource that it names, though not of one that it reads through a local. */
export function mayName(block: Declaration, other: Declaration): boolean {
  return (
    block.kind !== "data" ||
    other.kind !== "resource" ||
    referencesIn(block).some(({ address }) => address === other.address)
  );
}

/** Why a data source cannot take the code that its `for_each` would copy out of locals. */
export function deferralRefusal({ conversion: { block, count, source } }: KeyCode): Refusal | undefined {
  const copied =
    block.kind === "data" ? [source.selector.list, ...count.conditions.map(({ test }) => test), count.size] : [];
  const named = copied
    .flatMap(({ node }) => addressesIn(node))
    .flatMap(({ address }) => block.module.declaration(address) ?? []);
  const resource = named.find((other) => !mayName(block, other));
  const why = `for_each would name ${resource?.address}, and so put off reading it until apply`;
  return (
    resource &&
    refuse("deferred-read", why, "Put the list and its conditions in locals of their own, and count over those.")
  );
}

/** Whether a lookup fails the plan when the count passes the end of its list. */
function isStrict(lookup: IndexLookup): boolean {
  const { index, wraps, isPadded, use } = lookup;
  const isAlwaysRead =
    !isOptional(lookup) && use.bound.size === 0 && use.blocks.every(({ type }) => type !== "provisioner");
  return index === "same" && !wraps && !isPadded && isAlwaysRead && !use.parents.some((node) => isCall(node, "can"));
}

/** Whether the block plans with more instances than its list has items. */
export function mayExceed(code: KeyCode, seen = new Set<KeyCode>()): boolean {
  const { block, count, source, isLimited } = code.conversion;
  if (!isLimited || seen.has(code)) return isLimited;
  seen.add(code);
  const { module } = block;
  const listId = lengthId(module, source.selector.list);
  const size = throughLocals(module, count.size);
  const isLength = (node: Expression): boolean => sizeIdOf(module, { ...size, node }) === listId;
  if (isCall(size.node, "min") && size.node.args.some(isLength)) return false;
  const isBounded = (other: Declaration | undefined): boolean => {
    const peer = other && code.context.codes.get(other);
    return !!peer && haveSameKeys(source, peer.conversion.source) && !mayExceed(peer, seen);
  };
  const bounds = (lookup: IndexLookup): boolean =>
    isStrict(lookup) && (lookup.collection.id === source.selector.id || isBounded(lookup.block));
  // `element(aws_subnet.a[*].id, count.index)` fails unless `aws_subnet.a` is on, and then it has this block's size.
  const sharesBound = (lookup: IndexLookup): boolean =>
    isStrict({ ...lookup, wraps: false }) &&
    !!lookup.block &&
    countOf(lookup.block)?.sizeId === count.sizeId &&
    isBounded(lookup.block);
  return !isBounded(count.leader?.block) && !indexLookupsOf(block).some((one) => bounds(one) || sharesBound(one));
}

function asPartner(code: KeyCode, lookup: IndexLookup): IndexUse | undefined {
  const { block, source, count } = code.conversion;
  const { use, steps, block: partner, isPadded, wraps } = lookup;
  const other = partner && code.context.codes.get(partner)?.conversion;
  if (!partner || !other || !steps || isPadded || !haveSameKeys(source, other.source)) return undefined;
  // `element()` starts over where the other block has fewer instances, and a key would not.
  const mayWrap = wraps && (other.isLimited || code.mayExceed) && other.count.sizeId !== count.sizeId;
  return !mayWrap && mayName(block, partner) ? { kind: "partner", use, lookup, steps, partner } : undefined;
}

function asItem(code: KeyCode, lookup: IndexLookup): IndexUse | undefined {
  const { use, steps, collection, isPadded, isKey } = lookup;
  const isOwn = collection.id === code.conversion.source.selector.id && (!isPadded || code.hasStringItems);
  if (!steps || !isOwn || code.mayExceed) return undefined;
  return { kind: isKey || code.hasStringItems ? "key" : "item", use, lookup, steps };
}

function classify(code: KeyCode, use: Reference, lookups: readonly IndexLookup[]): IndexUse {
  const found = lookups.map((lookup) => asPartner(code, lookup) ?? asItem(code, lookup)).find(Boolean);
  if (found) return found;
  const { source } = code.conversion;
  const inOwnList = lookups.filter(
    ({ collection, block, index }) =>
      index !== "computed" &&
      (collection.id === source.selector.id ||
        haveSameKeys(source, block && code.context.codes.get(block)?.conversion.source)),
  );
  const role = roleOf(use);
  // Taken apart with `/` and `%`, only the position finds the parts of a combination.
  const isNumber = code.conversion.count.product
    ? role.kind === "number" && !["/", "%"].some((operator) => containsOperator(role.sum, operator))
    : role.kind === "number" || (role.kind === "lookup" && inOwnList.length === 0 && drawsFromPool(code, use, role));
  // `var.single ? 0 : count.index` may find another item.
  const isOwn = inOwnList.some(({ index, steps }) => index === "same" || steps !== undefined);
  if (isNumber) return { kind: "number", use, role };
  const isSideBySide = role.kind === "lookup" && role.isPlain && inOwnList.length === 0;
  return { kind: "position", use, role, isOwn, isSideBySide };
}

export function indexUsesOf(code: KeyCode): IndexUse[] {
  const { block } = code.conversion;
  const lookups = Map.groupBy(indexLookupsOf(block), ({ use }) => use);
  return indexUses(block).map((use) => classify(code, use, lookups.get(use) ?? []));
}

/** Why a use cannot be written with `each`. */
export function useRefusal({ kind, use }: IndexUse): Refusal | undefined {
  if (isReadOnDestroy(use)) {
    return refuse(
      "index-on-destroy",
      "a destroy provisioner reads count.index, and could only be given the key",
      "Have the provisioner read what it needs from self.",
    );
  }
  if (use.attribute.name === "actions" && use.blocks.at(-1)?.type === "action_trigger") {
    const why = "action_trigger takes count.index into an action, and accepts no lookup";
    return refuse("fixed-index-needed", why, "Convert the block and the action by hand, with the same keys.");
  }
  if (isTrigger(use) && kind !== "partner") {
    const why = "replace_triggered_by takes count.index into a block with other keys, and accepts no lookup";
    return refuse("fixed-index-needed", why, "Key the other block by the same list first.");
  }
  return undefined;
}

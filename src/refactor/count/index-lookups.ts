import { isCall, literalOf } from "../../hcl/access.ts";
import { type Step, stepOf } from "../../hcl/steps.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { NOTHING_BOUND, unwrap } from "../../hcl/walk.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Reference, referencesIn } from "../../terraform/config/references.ts";
import { declarationAt } from "../../terraform/graph/definitions.ts";
import { countOf } from "./count.ts";
import { basesOf, type Basis, canonical, lengthId, projectionOf, sizeIdOf } from "./lists.ts";
import {
  type IndexExpression,
  isArithmetic,
  lookupBy,
  type NodePath,
  parentOf,
  someNode,
  usesOfName,
  withWrappers,
} from "./node-path.ts";
import { givesItems, type PositionKeys, positionKeysOf } from "./position-keys.ts";
import type { Product } from "./product.ts";

/** A list, or a map in key order. */
export interface IndexedCollection {
  /** Equal for collections that are the same. */
  id: string;
  list: Located;
  isMap: boolean;
}

/** A lookup by position, such as `var.zones[count.index]`. An index into `var.disks[*].name` gives one for that list and one for `var.disks`. */
export interface IndexLookup {
  use: Reference;
  /** The lookup. */
  nodePath: NodePath;
  collection: IndexedCollection;
  /** The counted block that the collection is. */
  block?: Declaration;
  /** The lookup takes a map's key rather than its value. */
  isKey: boolean;
  /** From the item to the lookup's value. Not set where constant steps do not lead there, and the lookup must keep its index. */
  steps?: Step[];
  /** How the index relates to the position: the same, the same in some cases, or worked out from it. */
  index: "same" | "sometimes" | "computed";
  /** `element()`, which starts over at the end of the list. */
  wraps: boolean;
  /** The list has filler after it, as in `concat(var.names, [""])`. */
  isPadded: boolean;
  /** The code indexes another list, which is made from this collection. */
  isIndirect: boolean;
  /** The part of the item that is read, and where. */
  field: { steps: Step[]; nodePath: NodePath };
}

/** Each `count.index`, or each `each.key` where the keys are positions. */
export function indexUses(block: Declaration): Reference[] {
  const index = positionKeysOf(block) ? "each.key" : "count.index";
  return referencesIn(block).filter(({ address }) => address === index);
}

function fieldAt(nodePath: NodePath, steps: Step[]): IndexLookup["field"] {
  const inner = withWrappers(nodePath);
  const parent = parentOf(inner);
  const node = parent?.node;
  let step: ReturnType<typeof literalOf>;
  if (node && isCall(node, "lookup", "element"))
    step = node.args[0] === inner.node ? literalOf(node.args[1]) : undefined;
  else if (node && "source" in node && node.source === inner.node) step = stepOf(node);
  return parent && (typeof step === "string" || typeof step === "number")
    ? fieldAt(parent, [...steps, step])
    : { steps, nodePath };
}

/** Whether an expression means the same outside the block. */
export function standsAlone(list: Expression, use: Pick<Reference, "bound">): boolean {
  return !someNode(list, (node, parents, bound) => {
    if (node.kind === "splat-item") return !parents.some(({ kind }) => kind === "splat");
    if (node.kind !== "variable" || bound.has(node.name)) return false;
    return use.bound.has(node.name) || ["count", "each", "self"].includes(node.name);
  });
}

export function collectionOf(module: Module, list: Located, isMap: boolean): IndexedCollection {
  const id = canonical(module, list);
  return { id: isMap ? `keys(${id})` : id, list, isMap };
}

/** The lookup whose index holds a `count.index`. `modulus` is the `length(list)` in `count.index % length(list)`. */
function enclosingLookup(
  use: Reference,
): (IndexExpression & Pick<IndexLookup, "index"> & { modulus?: Expression }) | undefined {
  let index: IndexLookup["index"] = "same";
  let modulus: Expression | undefined;
  for (let inner = withWrappers(use); ;) {
    const lookup = lookupBy(inner);
    if (lookup) return { ...lookup, index, modulus };
    const outer = parentOf(inner);
    if (!outer || !isArithmetic(outer.node)) return undefined;
    const { node } = outer;
    const isBranch = node.kind === "conditional" && node.condition !== inner.node;
    const isModulo =
      node.kind === "binary" &&
      node.operator === "%" &&
      node.left === inner.node &&
      isCall(unwrap(node.right), "length");
    modulus = index === "same" && isModulo ? unwrap(node.right) : undefined;
    index = index !== "computed" && (isBranch || isModulo) ? "sometimes" : "computed";
    inner = withWrappers(outer);
  }
}

function lookupsAt(module: Module, use: Reference, lookup = enclosingLookup(use)): IndexLookup[] {
  // `lookup()` takes only maps, and in a map by number no entry moves.
  if (!lookup || isCall(lookup.nodePath.node, "lookup") || !standsAlone(lookup.list, use)) return [];
  const { index, modulus } = lookup;

  const written = unwrap(lookup.list);
  const isPadded = isCall(written, "concat") && written.args.length === 2 && isFiller(written.args[1]);
  const list = { file: use.file, node: isPadded ? unwrap(written.args[0]) : written };
  // An index modulo the list's own length is `element()`, spelled out.
  const isOwnLength = !!modulus && sizeIdOf(module, { ...list, node: modulus }) === lengthId(module, list);
  const bases = basesOf(module, list);
  const named = declarationAt(module, list.node);
  const block = named && positionKeysOf(named) ? named : projectionOf(module, list)?.block;
  // Items that are spelled out inside a local would have to be copied, and the copy would miss the next edit.
  const unspelled = bases.filter((basis) => !["tuple", "object"].includes(basis.list.node.kind));
  const candidates: Basis[] =
    block || bases[0]?.part ? [bases.at(-1) ?? { list, steps: [] }] : [{ list, steps: [] }, ...unspelled];

  return candidates.map((basis, distance) => {
    const collection = collectionOf(module, basis.list, basis.part !== undefined);
    let [nodePath, isKey] = [lookup.nodePath, basis.part === "keys"];
    const entry = isKey && basis.steps?.length === 0 ? lookupBy(nodePath) : undefined;
    if (
      entry &&
      !entry.wraps &&
      standsAlone(entry.list, use) &&
      collectionOf(module, { ...list, node: entry.list }, true).id === collection.id
    ) {
      [nodePath, isKey] = [entry.nodePath, false];
    }
    const steps = index === "same" || isOwnLength ? basis.steps : undefined;
    const field = fieldAt(nodePath, basis.steps ?? []);
    const isIndirect = distance > 0 || basis.steps === undefined || (basis.part !== undefined && bases.length > 1);
    return {
      use,
      nodePath,
      collection,
      block,
      isKey,
      steps,
      index,
      wraps: lookup.wraps || isOwnLength,
      isPadded,
      isIndirect,
      field,
    };
  });
}

function isFiller(node: Expression | undefined): boolean {
  return node?.kind === "tuple" && node.items.every((item) => literalOf(item) === "");
}

const lookupsByBlock = new WeakMap<Declaration, IndexLookup[]>();

/** Where the keys are positions, `each.value` is a lookup in the loop's list, or in the block that is followed. */
function valueLookups(block: Declaration, { loop, leader }: PositionKeys): IndexLookup[] {
  const list = leader ? (block.argument("for_each") as Located).node : loop.node.collection;
  const file = leader ? block.file : loop.file;
  const lookupsOf = (use: Reference, nodePath: NodePath): IndexLookup[] => {
    const lookup = { nodePath, list, wraps: false, index: "same" as const };
    return lookupsAt(block.module, { ...use, file, bound: NOTHING_BOUND }, lookup).map((one) => ({ ...one, use }));
  };
  const uses = referencesIn(block).filter(({ address }) => address === "each.value");
  if (leader || givesItems(loop)) return uses.flatMap((use) => lookupsOf(use, use));
  // With `i => { name = user }`, the item is read where the value is built.
  return uses
    .slice(0, 1)
    .flatMap((use) => usesOfName(loop.node.value, loop.node.valueName).flatMap((read) => lookupsOf(use, read)));
}

/** Each part of a combination is a lookup in the list of them all. Only other blocks are still indexed as written. */
function productLookups(block: Declaration, { list, parts }: Product, written: IndexLookup[]): IndexLookup[] {
  const collection = collectionOf(block.module, list, false);
  const flags = { isKey: false, wraps: false, isPadded: false, isIndirect: false };
  const own = parts.map(({ use, nodePath, name }): IndexLookup => {
    return { ...flags, use, nodePath, collection, steps: [name], index: "same", field: fieldAt(nodePath, [name]) };
  });
  return [
    ...own,
    ...written.filter(
      (lookup) => lookup.block && lookup.index === "same" && !own.some(({ use }) => use === lookup.use),
    ),
  ];
}

export function indexLookupsOf(block: Declaration): IndexLookup[] {
  return lookupsByBlock.getOrInsertComputed(block, () => {
    const written = indexUses(block).flatMap((use) => lookupsAt(block.module, use));
    const [keys, count] = [positionKeysOf(block), countOf(block)];
    if (keys) return [...valueLookups(block, keys), ...written];
    return count?.product && !count.leader ? productLookups(block, count.product, written) : written;
  });
}

/** The name of the argument or object attribute that a value goes into. */
export function destinationOf(use: Reference, nodePath: NodePath): string {
  for (let inner = nodePath, parent = parentOf(inner); parent; inner = parent, parent = parentOf(parent)) {
    const entry =
      parent.node.kind === "object" ? parent.node.entries.find(({ value }) => value === inner.node) : undefined;
    const name = literalOf(entry?.key);
    if (typeof name === "string") return name;
  }
  return use.attribute.name;
}

/** Whether a lookup is only tried, or made under a condition, so that its list may be shorter. */
export function isOptional({ nodePath }: Pick<IndexLookup, "nodePath">): boolean {
  return nodePath.parents.some((parent) => parent.kind === "conditional" || isCall(parent, "try"));
}

/** What a value is used as: a secret, the key of a map, or else the argument that it goes into. */
export function feedOf(use: Reference, nodePath: NodePath): string {
  if (nodePath.parents.some((parent) => isCall(parent, "sensitive"))) return "secret";
  return lookupBy(nodePath)?.wraps === false ? "key" : destinationOf(use, nodePath);
}

import { isSequence } from "../../../src/evaluate/value.ts";
import { isCall, literalOf } from "../../../src/hcl/access.ts";
import type { Step } from "../../../src/hcl/steps.ts";
import type { Expression, For } from "../../../src/hcl/syntax.ts";
import { collectionOf, standsAlone } from "../../../src/refactor/count/index-lookups.ts";
import { roleIn } from "../../../src/refactor/count/index-roles.ts";
import { lengthId, measuredList, nameOf } from "../../../src/refactor/count/lists.ts";
import { lookupBy, type NodePath, someNode, usesOfName } from "../../../src/refactor/count/node-path.ts";
import { positionKeysOf } from "../../../src/refactor/count/position-keys.ts";
import { evaluateEverywhere } from "../../../src/refactor/keys/evaluations.ts";
import { type KeySelector, pathInto, selectKeys } from "../../../src/refactor/keys/items/selector.ts";
import { isUsedAsSecret } from "../../../src/refactor/keys/secrets.ts";
import { isCredential, isIndexName } from "../../../src/refactor/name-meanings.ts";
import { type Declaration, isRepeated, type Located } from "../../../src/terraform/config/declaration.ts";
import { Module } from "../../../src/terraform/config/module.ts";
import { referencesIn } from "../../../src/terraform/config/references.ts";
import { pathsTo } from "../../../src/terraform/deployments/callers.ts";
import { throughLocals } from "../../../src/terraform/graph/definitions.ts";
import { nodeAt } from "../../../src/terraform/graph/graph.ts";
import { EACH, scopedIn } from "../../../src/terraform/graph/scope.ts";
import { trace } from "../../../src/terraform/graph/trace.ts";
import { ModuleInstance } from "../../../src/terraform/instances/instance.ts";
import type { KnownOrder } from "./known-orders.ts";
import { termsOf } from "./numbers.ts";

/** A loop that makes items from their positions, as `[for i, zone in var.zones : cidrsubnet(var.cidr, 8, i)]` does. */
export interface IndexLoop {
  /** The block or local that holds the loop. */
  holder: Declaration;
  loop: Located<For>;
  /** The list whose positions the loop counts: its collection, or the list in `range(length(list))`. */
  list: Located;
  /** Each use of the index as a number, with the arithmetic around it. */
  numbers: { node: Expression; terms: Expression[] }[];
  /** The index is also used as a position. */
  keepsIndex: boolean;
  /** An item's values depend on its position in a way that no pin mends, as with `var.ranges[i]`. */
  readsPosition: boolean;
  /** The list reads nothing that a loop or a repeated block around it binds. */
  standsAlone: boolean;
  /** A condition or a count may keep the loop from being evaluated, and its list may then be null. */
  mayBeSkipped: boolean;
}

/** The list in `range(length(list))`. */
function rangedList(module: Module, collection: Located): Located | undefined {
  const { file, node } = throughLocals(module, collection);
  return isCall(node, "range") && node.args.length === 1
    ? measuredList(module, { file, node: node.args[0] })
    : undefined;
}

function mayBeSkipped(holder: Declaration, loop: For): boolean {
  const values = holder.local ? [holder.local.value] : holder.block.attributes.map(({ value }) => value);
  const mayPassOver = (node: Expression): boolean =>
    ["conditional", "for"].includes(node.kind) || isCall(node, "try", "can");
  const isAlwaysRead = values.some((value) =>
    someNode(value, (node, parents) => node === loop && !parents.some(mayPassOver)),
  );
  return !isAlwaysRead || (!holder.local && isRepeated(holder) && holder.argument("for_each")?.node !== loop);
}

/** What a block reads the `n` of `{ zone = zone, n = i }` for. It is a number if nothing else is looked up by it. */
function carriedAs(index: NodePath, module: Module, reader: Declaration): "number" | "position" | undefined {
  const holder = index.parents.at(-1);
  const entry = holder?.kind === "object" ? holder.entries.find(({ value }) => value === index.node) : undefined;
  const name = literalOf(entry?.key);
  if (typeof name !== "string") return undefined;
  const readsIn = (block: Declaration): NodePath[] =>
    (block.text.includes(`.${name}`) ? referencesIn(block) : []).flatMap(({ parents }) =>
      parents.flatMap((node, at) =>
        node.kind === "attribute" && node.name === name ? { node, parents: parents.slice(0, at) } : [],
      ),
    );
  const reads = readsIn(reader);
  if (reads.length === 0) return undefined;
  const mention = new RegExp(`\\.${RegExp.escape(name)}(?![\\w-])`, "g");
  const mentions = module.files.flatMap(({ text }) => text.match(mention) ?? []).length;
  const isOnlyReader = reader.module === module && new Set(reads.map(({ node }) => node)).size === mentions;
  return isOnlyReader && reads.every((read) => roleIn(read).kind === "number") ? "number" : "position";
}

/** The collections from which an index chooses, as in `local.ranges[var.zones[count.index]]`. */
export function collectionsKeyedBy({ node, parents }: NodePath): Expression[] {
  return [...parents, node].flatMap((key, at) => lookupBy({ node: key, parents: parents.slice(0, at) })?.list ?? []);
}

function indexLoop(
  holder: Declaration,
  loop: Located<For>,
  bound: ReadonlySet<string>,
  reader: Declaration,
): IndexLoop | undefined {
  const { file, node } = loop;
  const ranged = rangedList(holder.module, { file, node: node.collection });
  const [name, list] = ranged ? [node.valueName, ranged] : [node.keyName, { file, node: node.collection }];
  const isOwnLoop = positionKeysOf(reader)?.loop.node === node;
  // The filter of a block's own loop chooses the instances, and is no part of their values.
  const parts = [node.key ?? [], node.value, (!isOwnLoop && node.condition) || []].flat();
  const uses = parts.flatMap((part) => usesOfName(part, name));
  const isIndex = isOwnLoop || !!ranged || isIndexName(name ?? "");
  const listId = lengthId(holder.module, list);
  const purposeOf = (use: NodePath): "number" | "position" | undefined => {
    const role = roleIn(use);
    if (node.key !== undefined && (use.parents[0] ?? use.node) === node.key) return undefined;
    if (role.kind === "number" && !use.parents.every(({ kind }) => ["object", "tuple"].includes(kind))) return "number";
    if (!isIndex) return undefined;
    if (role.kind === "number") return carriedAs(use, holder.module, reader) ?? (isOwnLoop ? "position" : undefined);
    const isOwn = role.kind === "lookup" && lengthId(holder.module, { file, node: role.list }) === listId;
    return isOwn ? undefined : "position";
  };
  const purposes = uses.map(purposeOf);
  const numbers = uses.flatMap((use, at) => {
    const role = roleIn(use);
    return purposes[at] === "number" && role.kind === "number" ? { node: use.node, terms: termsOf(role.sum, use) } : [];
  });
  const readsPosition = purposes.includes("position");
  return numbers.length > 0 || readsPosition
    ? {
        holder,
        loop,
        list,
        numbers,
        keepsIndex: !!ranged || numbers.length < uses.length,
        readsPosition,
        standsAlone: standsAlone(list.node, { bound }),
        mayBeSkipped: mayBeSkipped(holder, node),
      }
    : undefined;
}

/** The loops, in the block's module or above it, that make the items of these lists from positions. */
export function indexLoopsBehind(block: Declaration, lists: readonly Located[]): IndexLoop[] {
  const loops = new Map<For, IndexLoop | undefined>();
  const keys = positionKeysOf(block);
  if (keys && !keys.leader) loops.set(keys.loop.node, indexLoop(block, keys.loop, new Set(), block));
  const origins = pathsTo(block.module).flatMap((path) =>
    lists.flatMap((list) => trace(scopedIn(nodeAt(path, block), list), [EACH])),
  );
  for (const { scoped } of origins) {
    for (const { loop, collection } of scoped.bindings.values()) {
      if (!loop || loops.has(loop)) continue;
      const bound = new Set(collection.bindings.keys());
      loops.set(loop, indexLoop(collection.owner.declaration, { file: collection.file, node: loop }, bound, block));
    }
  }
  return [...loops.values()].filter((loop) => loop !== undefined);
}

/** The order of a loop's list in every deployment, if the items are distinct names or have them. A map's keys are no positions. */
export function loopOrders({
  holder,
  list,
}: IndexLoop): { selector: KeySelector; orders: KnownOrder[] } | "map" | undefined {
  const isMap = (instance: ModuleInstance): boolean =>
    ["map", "object", "set"].includes(instance.evaluate(list.node).kind);
  const itemsAre = (instance: ModuleInstance, steps: Step[]): boolean => {
    const value = instance.evaluate(list.node);
    return isSequence(value) && value.items.every((item) => pathInto(item, steps).kind === "string");
  };
  // The pinned items are written into the code, as keys are.
  const mayPin = (keys: string[], instance: ModuleInstance): boolean =>
    new Set(keys).size === keys.length &&
    !isCredential(nameOf(list.node) ?? "") &&
    !isUsedAsSecret({ current: keys, applied: keys }, instance);
  for (const steps of [[], ["name"]]) {
    const selector = { ...collectionOf(holder.module, list, false), fields: [steps] };
    const found = evaluateEverywhere(holder.module, (instance) =>
      isMap(instance) ? [] : selectKeys(selector, instance),
    ).toArray();
    if (found.length > 0 && found.every(({ instance }) => instance && isMap(instance))) return "map";
    const orders = found.flatMap(({ instance, calls, result }) =>
      instance && Array.isArray(result) && mayPin(result, instance) && itemsAre(instance, steps)
        ? { instance, depth: calls.length, keys: result }
        : [],
    );
    if (orders.length === found.length) return { selector, orders };
  }
  return undefined;
}

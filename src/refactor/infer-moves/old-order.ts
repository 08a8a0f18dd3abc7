import { toText } from "../../evaluate/convert.ts";
import { iterate } from "../../evaluate/order.ts";
import { isCollection, isMapping, isSequence, string, type Value } from "../../evaluate/value.ts";
import type { Call, Expression, For } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import { declarationAt, MAX_DEPTH } from "../../terraform/graph/definitions.ts";
import type { Bindings, ModuleInstance } from "../../terraform/instances/instance.ts";
import type { BlockSite } from "./configuration.ts";

/** The keys of a collection, in each order that `count` may have walked them in. Empty where the code shows none. */
type Orders = string[][];

interface Place {
  instance: ModuleInstance;
  bindings?: Bindings;
  depth: number;
}

function textsOf(values: readonly Value[]): Orders {
  const texts = values.map(toText);
  return texts.every((text) => text !== undefined) ? [texts] : [];
}

/** A list as it is written; a set or a map as `tolist` or `keys` gives it. */
function naturalOrder(value: Value): Orders {
  return isCollection(value) ? textsOf(iterate(value).map((pair) => pair[isMapping(value) ? 0 : 1])) : [];
}

function keysOfLoop(loop: For, place: Place): Orders {
  const { instance, bindings = [] } = place;
  const collection = instance.evaluate(loop.collection, place.bindings);
  if (!isCollection(collection) || !loop.key) return [];
  const walks = isMapping(collection)
    ? ordersOf(loop.collection, place).map((keys) => keys.map((key) => [string(key), collection.entries.get(key)]))
    : [iterate(collection)];
  return walks.flatMap((pairs) =>
    textsOf(
      pairs.flatMap(([key, item]) => {
        const inner = new Map(bindings);
        if (key && loop.keyName) inner.set(loop.keyName, key);
        if (item) inner.set(loop.valueName, item);
        const test = loop.condition && instance.evaluate(loop.condition, inner);
        return test?.kind === "bool" && !test.value ? [] : [instance.evaluate(loop.key as Expression, inner)];
      }),
    ),
  );
}

function keysOfCall({ name, args, expand }: Call, place: Place): Orders | undefined {
  const valueOf = (node: Expression): Value => place.instance.evaluate(node, place.bindings);
  const [first] = args;
  if (!first || expand) return undefined;
  if (name === "zipmap") return naturalOrder(valueOf(first));
  if (["toset", "tomap", "nonsensitive"].includes(name)) return ordersOf(first, place);
  if (name !== "try" && name !== "coalesce") return undefined;
  const chosen = args.find((argument) => isCollection(valueOf(argument)));
  return chosen && ordersOf(chosen, place);
}

/** `module.a.ids`, where the call has one instance. */
function keysOfOutput(node: Expression, { instance, depth }: Place): Orders {
  if (node.kind !== "attribute") return [];
  const source = unwrap(node.source);
  const call = declarationAt(instance.module, source.kind === "index" ? source.source : source);
  const children = call?.kind === "module" ? instance.children(call) : [];
  const child = Array.isArray(children) && children.length === 1 ? children[0] : undefined;
  const output = child?.module.declaration(`output.${node.name}`)?.value;
  return child && output ? ordersOf(output.node, { instance: child, depth }) : [];
}

/**
 * A named map or set is as likely to be older than the `for_each`, and then `count` walked it in sorted order, as it
 * is to have been made from the old list.
 */
function keysOfName(node: Expression, place: Place, sorted: Orders): Orders {
  const { instance, depth } = place;
  const named = declarationAt(instance.module, node);
  const repeated = named?.argument("for_each");
  if (repeated && !named?.local) return ordersOf(repeated.node, { instance, depth });
  if (named?.local && named.value) return [...sorted, ...ordersOf(named.value.node, { instance, depth })];
  const { caller } = instance;
  const given = named?.kind === "variable" ? caller?.call.argument(named.name) : undefined;
  const source = caller && given ? ordersOf(given.node, { ...caller, depth }) : keysOfOutput(node, place);
  return [...sorted, ...source];
}

function ordersOf(expression: Expression, outer: Place): Orders {
  const node = unwrap(expression);
  const place = { ...outer, depth: outer.depth + 1 };
  const value = place.instance.evaluate(node, place.bindings);
  if (place.depth > MAX_DEPTH) return [];
  if (node.kind === "conditional") {
    const test = place.instance.evaluate(node.condition, place.bindings);
    return test.kind === "bool" ? ordersOf(test.value ? node.whenTrue : node.whenFalse, place) : [];
  }
  if (isSequence(value) && value.kind !== "set") return naturalOrder(value);
  if (node.kind === "for") return keysOfLoop(node, place);
  if (node.kind === "call") return keysOfCall(node, place) ?? naturalOrder(value);
  return keysOfName(node, place, naturalOrder(value));
}

/** The orders in which `count` may have had the keys of a block's `for_each`: that of the list or loop behind it. */
export function oldOrdersOf({ instance, block }: BlockSite): Orders {
  const forEach = block.argument("for_each");
  // A map that is spelled out in place of a count says nothing about positions.
  if (!forEach || unwrap(forEach.node).kind === "object") return [];
  const orders = ordersOf(forEach.node, { instance, depth: 0 });
  const distinct = new Map(orders.map((keys) => [JSON.stringify(keys), keys]));
  return [...distinct.values()].filter((keys) => new Set(keys).size === keys.length);
}

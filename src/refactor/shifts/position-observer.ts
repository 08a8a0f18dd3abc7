import { convert, toText } from "../../evaluate/convert.ts";
import { blockedBy } from "../../evaluate/inspect.ts";
import { sortedEntries } from "../../evaluate/order.ts";
import { NUMBER } from "../../evaluate/typing.ts";
import {
  isCollection,
  isMapping,
  isSequence,
  membersOf,
  NULL,
  number,
  type Sequence,
  tuple,
  type Value,
  withMarksOf,
} from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import type { Expression, GetAttribute, Index } from "../../hcl/syntax.ts";
import { indexText } from "../../terraform/address/address.ts";
import { addressAt } from "../../terraform/config/references.ts";
import { argumentsOf } from "../../terraform/instances/arguments.ts";
import type { InstanceObserver } from "../../terraform/instances/instance.ts";
import {
  fingerprintOf,
  isEmptySequence,
  itemsInOrder,
  itemsNumbered,
  lookedUp,
  type PositionRead,
  readsIn,
  withAddress,
  withReads,
  withTerm,
} from "./traces.ts";

/** Functions whose result is one part of a collection, or says nothing of the other parts. */
const SELECTING = new Set(["lookup", "one", "try", "can", "coalesce", "contains", "nonsensitive", "sensitive"]);

/** No list of zones or subnets is longer, and each item of an unknown one costs a term. */
const MAX_UNKNOWN_ITEMS = 64;

function ownReads(value: Value): readonly PositionRead[] {
  return isCollection(value) ? [] : readsIn(value);
}

function isPosition(value: Value): boolean {
  return ownReads(value).some(({ use }) => use === "number");
}

/** The reads that a position was itself looked up with, as in `var.ports[var.slots[i]]`. */
function lookupsBehind(value: Value): PositionRead[] {
  return ownReads(value).filter(({ use }) => use === "lookup" || use === "limit");
}

function integerOf(value: Value | undefined): number {
  const converted = value && convert(value, NUMBER);
  return converted?.kind === "number" ? converted.value : NaN;
}

/** A value that is worked out from all of its operands. */
function computed(value: Value, operation: string, operands: readonly Value[]): Value {
  const isSelected = isCollection(value) || SELECTING.has(operation);
  const reads = operands.flatMap(isSelected ? ownReads : readsIn);
  const isArithmetic = value.kind === "number" || operation === "cidrsubnet" || operation === "cidrhost";
  const hasPosition = reads.some(({ use }) => use === "number");
  const kept = reads.flatMap((read): PositionRead[] => {
    if (read.use !== "length") return [read];
    return isArithmetic ? [hasPosition ? { ...read, use: "offset" } : read] : [];
  });
  return withReads(withTerm(value, operation, operands), kept);
}

/** `list[key]`, `element(list, key)` or `lookup(map, key)`. */
function indexed(value: Value, operands: readonly Value[]): Value {
  const [list = NULL, key = NULL] = operands;
  if (!isCollection(list) || key.kind === "unknown") return computed(value, "lookup", operands);
  if (!isPosition(key)) return withReads(value, lookupsBehind(key));
  const { length } = itemsInOrder(list);
  const position = isSequence(list)
    ? (integerOf(key) + length) % length
    : sortedEntries(list).findIndex(([name]) => name === toText(key));
  const read = ownReads(key).find((one) => one.use === "number" && one.list);
  return withReads(position >= 0 ? lookedUp(value, list, position, read) : value, lookupsBehind(key));
}

/** Notes which item an index finds that is no item's position. */
function atFixedIndex(value: Value, [list = NULL, key]: readonly Value[], use: "constant" | "lookup"): Value {
  if (!isSequence(list) || key?.kind !== "number" || isPosition(key)) return value;
  const position = (key.value + list.items.length) % list.items.length;
  return withReads(value, [{ use, list, position, isFixed: true }]);
}

/** Matches `var.zones[0]` and `var.disks[0].name`. */
function hasLiteralIndex(node: Expression): boolean {
  if (node.kind === "attribute") return hasLiteralIndex(node.source);
  return node.kind === "index" && typeof literalOf(node.key) === "number";
}

/** `list[key]`. In `aws_subnet.a[var.zones[0]]`, the order of the zones chooses the instance. */
function bracketed(expression: Index, value: Value, operands: readonly Value[]): Value {
  const [list = NULL, key = NULL] = operands;
  if (list.kind === "unknown" && list.attribute) return value;
  const found = indexed(value, operands);
  if (hasLiteralIndex(expression)) return atFixedIndex(found, operands, "constant");
  const constants = hasLiteralIndex(expression.key) ? ownReads(key).filter(({ use }) => use === "constant") : [];
  return withReads(
    found,
    constants.map((read) => ({ ...read, use: "lookup" })),
  );
}

function sliced(value: Value, operands: readonly Value[]): Value {
  const [list = NULL, from = NULL, to] = operands;
  const [start, end] = [integerOf(from), integerOf(to)];
  // `slice(data.aws_availability_zones.all.names, 0, 3)` has three items, whatever they are.
  if (list.kind === "unknown" && !list.split && end >= start && end - start <= MAX_UNKNOWN_ITEMS) {
    const item = (position: number): Value => computed(blockedBy(list), "lookup", [list, number(position)]);
    return withMarksOf(tuple(Array.from({ length: end - start }, (_, offset) => item(start + offset))), list);
  }
  if (!isSequence(list) || !isSequence(value) || !isPosition(from)) return computed(value, "slice", operands);
  return { ...value, items: value.items.map((item, offset) => lookedUp(item, list, start + offset)) };
}

function ranged(value: Sequence, operands: readonly Value[]): Value {
  const items = value.items.map((item, position) => withReads(item, [{ use: "number", position }]));
  const limits = operands.flatMap(ownReads).filter(({ use }) => use === "number");
  return withReads(
    { ...value, items },
    limits.map((read) => ({ ...read, use: "limit" })),
  );
}

function zipped(value: Value, operands: readonly Value[]): Value {
  const [keys = NULL, values = NULL] = operands;
  if (!isMapping(value) || !isSequence(keys) || !isSequence(values)) return computed(value, "zipmap", operands);
  const positions = new Map(keys.items.map((key, position) => [toText(key), position]));
  const entries = [...value.entries].map(
    ([name, member]) => [name, lookedUp(member, values, positions.get(name) ?? 0)] as const,
  );
  return { ...value, entries: new Map(entries) };
}

/** `matchkeys(values, keys, [key])` finds the value at the key's position. Several matches belong to no one item. */
function matched(value: Sequence, [values = NULL, keys = NULL, wanted = NULL]: readonly Value[]): Value {
  if (!isSequence(values) || !isSequence(keys) || !isSequence(wanted)) return value;
  if (value.items.length !== 1 || wanted.items.length !== 1) return value;
  const position = keys.items.map(fingerprintOf).indexOf(fingerprintOf(wanted.items[0] ?? NULL));
  return lookedUp(value, values, position, { use: "number", position, list: keys });
}

function called(name: string, value: Value, operands: readonly Value[]): Value {
  const [list = NULL] = operands;
  if (name === "element") return atFixedIndex(indexed(value, operands), operands, "lookup");
  if (name === "lookup") return indexed(value, operands);
  if (name === "slice") return sliced(value, operands);
  if (name === "zipmap") return zipped(value, operands);
  if (name === "matchkeys" && isSequence(value)) return matched(value, operands);
  if (name === "formatlist" && isSequence(value)) {
    const partsAt = (at: number): Value[] => operands.map((one) => (isSequence(one) ? (one.items[at] ?? NULL) : one));
    return { ...value, items: value.items.map((item, at) => computed(item, "format", partsAt(at))) };
  }
  if (name === "range" && isSequence(value)) return ranged(value, operands);
  if ((name === "index" || name === "length") && value.kind === "number" && isCollection(list)) {
    const read: PositionRead = { use: name === "index" ? "number" : "length", position: value.value, list };
    return withReads(value, [read, ...operands.flatMap(lookupsBehind)]);
  }
  return computed(value, name, operands);
}

function attribute(expression: GetAttribute, value: Value, source: Value): Value {
  if (value.kind === "number" && addressAt(expression) === "count.index")
    return withReads(value, [{ use: "number", position: value.value }]);
  if (source.kind !== "unknown") return value;
  return source.attribute ? withReads(value, readsIn(source)) : computed(value, expression.name, [source]);
}

function isNothing(value: Value): boolean {
  return isCollection(value) ? membersOf(value).length === 0 : toText(value) === "0";
}

function chosen(value: Value, operands: readonly Value[]): Value {
  const [condition = NULL, whenTrue = NULL, whenFalse = NULL] = operands;
  if (condition.kind !== "unknown") {
    const branch = toText(condition) === "true";
    return withReads(
      value,
      readsIn(condition).map((read) => ({ ...read, branch })),
    );
  }
  // Under `var.enabled ? length(local.zones) : 0`, only a deployment that has the instances can come to harm.
  const enabled = isNothing(whenFalse) ? whenTrue : isNothing(whenTrue) ? whenFalse : undefined;
  return enabled && !condition.split ? withMarksOf(enabled, value) : computed(value, "if", operands);
}

/** Notes on each value the positions in lists that it is worked out from. */
export const positionObserver: InstanceObserver = {
  result(expression: Expression, value: Value, operands: readonly Value[]): Value {
    const [first = NULL] = operands;
    switch (expression.kind) {
      case "attribute":
        return attribute(expression, value, first);
      case "index":
        return bracketed(expression, value, operands);
      case "call":
        return called(expression.name, value, operands);
      case "conditional":
        return chosen(value, operands);
      case "unary":
      case "binary":
        return computed(value, expression.operator, operands);
      case "template":
        return expression.passthrough ? value : computed(value, "template", operands);
      case "template-if":
      case "template-for":
      case "for":
      case "splat":
        if (isEmptySequence(value) && isEmptySequence(first)) return withReads(value, readsIn(first));
        return isCollection(value) ? value : computed(value, expression.kind, operands);
      default:
        return value;
    }
  },

  loopKey: (list, key) =>
    key.kind === "number" && list.kind !== "set" ? withReads(key, [{ use: "number", position: key.value, list }]) : key,

  // Both `{ for i, x in list : i => x }` and `[for i, x in list : x if i == count.index]` choose `x` by its position.
  loopValue: (list, position, value, selectors) =>
    withReads(
      selectors.some(isPosition) ? lookedUp(value, list, position) : value,
      selectors.flatMap((selector) => [...lookupsBehind(selector), ...itemsNumbered(ownReads(selector))]),
    ),

  instance(value, module, block, { key, bindings }): Value {
    // A data source is read again on each plan, so its result follows its arguments and not its address.
    if (block.kind === "data" && key !== undefined && value.kind === "unknown")
      return computed(value, block.address, [argumentsOf(block, module, bindings)]);
    return withAddress(value, module.address + block.address + indexText(key), block.kind === "resource");
  },
};

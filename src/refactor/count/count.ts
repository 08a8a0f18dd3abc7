import { isCall, literalOf } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap, walk } from "../../hcl/walk.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { localValue, MAX_DEPTH, throughLocals } from "../../terraform/graph/definitions.ts";
import { canonical, lengthId, measuredList, projectionOf, sizeIdOf } from "./lists.ts";
import { equivalentCount, positionKeysOf } from "./position-keys.ts";
import { type Product, productOf } from "./product.ts";

/** A condition under which a block has any instances. */
export interface CountCondition {
  test: Located;
  /** `can`: that the expression evaluates, from `try(n, 0)`. `positive`: that the number is above zero. */
  sense: "true" | "false" | "can" | "positive";
}

/** A `count`, taken apart. */
export interface Count {
  /** Outermost first. An outer condition may protect an inner one. */
  conditions: CountCondition[];
  /** The number of instances when every condition holds. */
  size: Located;
  /** Equal for sizes that are sure to be equal. */
  sizeId: string;
  /** The `lengthId` of each list whose length goes into the size. */
  lengths: Set<string>;
  /** The block in `count = var.enabled ? length(aws_subnet.a) : 0`, with the conditions around its length. */
  leader?: { block: Declaration; conditions: CountCondition[] };
  isToggle: boolean;
  product?: Product;
}

type ConditionalSize = Pick<Count, "conditions" | "size">;

function numberAt(module: Module, located: Located): number | undefined {
  const literal = literalOf(throughLocals(module, located).node);
  return typeof literal === "number" || (typeof literal === "string" && /^\d+$/.test(literal))
    ? Number(literal)
    : undefined;
}

function isEmptyList(node: Expression): boolean {
  const inner = unwrap(node);
  return inner.kind === "tuple" && inner.items.length === 0;
}

/** The list in `cond ? list : []`, and when it is taken. */
export function unlessEmpty(
  node: Expression,
): { list: Expression; test: Expression; sense: CountCondition["sense"] } | undefined {
  if (node.kind !== "conditional") return undefined;
  if (isEmptyList(node.whenFalse)) return { list: node.whenTrue, test: node.condition, sense: "true" };
  return isEmptyList(node.whenTrue) ? { list: node.whenFalse, test: node.condition, sense: "false" } : undefined;
}

function splitConditions(module: Module, start: Located, depth = 0): ConditionalSize {
  const { file, node } = throughLocals(module, start);
  const at = (inner: Expression): Located => ({ file, node: inner });
  const behind = (conditions: CountCondition[], inner: Expression): ConditionalSize => {
    const rest = splitConditions(module, at(inner), depth + 1);
    // `on ? local.n : 0`, where the local is `on ? length(list) : 0`.
    const isNew = ({ test, sense }: CountCondition): boolean =>
      !conditions.some((outer) => outer.sense === sense && canonical(module, outer.test) === canonical(module, test));
    return { conditions: [...conditions, ...rest.conditions.filter(isNew)], size: rest.size };
  };
  const isZero = (inner: Expression | undefined): boolean => inner !== undefined && numberAt(module, at(inner)) === 0;
  const whole = { conditions: [], size: { file: start.file, node: unwrap(start.node) } };
  if (depth > MAX_DEPTH) return whole;

  if (node.kind === "conditional") {
    if (isZero(node.whenFalse)) return behind([{ test: at(node.condition), sense: "true" }], node.whenTrue);
    if (isZero(node.whenTrue)) return behind([{ test: at(node.condition), sense: "false" }], node.whenFalse);
  }
  if (isCall(node, "try") && node.args.length === 2 && isZero(node.args[1])) {
    return behind([{ test: at(node.args[0]), sense: "can" }], node.args[0]);
  }
  if (node.kind === "binary" && node.operator === "*") {
    for (const [factor, other] of [
      [node.left, node.right],
      [node.right, node.left],
    ] as const) {
      const toggle = splitConditions(module, at(factor), depth + 1);
      if (numberAt(module, toggle.size) === 1) return behind(toggle.conditions, other);
    }
  }
  const conditional = isCall(node, "length") ? unlessEmpty(unwrap(node.args[0])) : undefined;
  if (node.kind !== "call" || !conditional) return whole;
  // The size keeps the text `length(cond ? list : [])`, and is compared with other sizes as `length(list)`.
  return {
    conditions: [{ test: at(conditional.test), sense: conditional.sense }],
    size: at({ ...node, args: [conditional.list] }),
  };
}

/** The list in `try(list, [])`, `coalesce(list, [])` or `lookup(map, "list", [])`. */
function withoutFallback(node: Expression): Expression | undefined {
  if (!isCall(node, "try", "coalesce", "lookup") || !isEmptyList(node.args.at(-1) as Expression)) return undefined;
  const [source, key, ...rest] = node.args;
  if (node.name !== "lookup") return rest.length === 0 ? source : undefined;
  return key && rest.length === 1 ? { kind: "index", source, key, start: node.start, end: node.end } : undefined;
}

/** In `length(try(var.a.list, []))` the list may be missing, so a size above zero is a condition for reading it. */
function splitFallback(module: Module, split: ConditionalSize): ConditionalSize {
  const { file, node } = throughLocals(module, split.size);
  if (!isCall(node, "length")) return split;
  const list = withoutFallback(unwrap(node.args[0]));
  if (!list || projectionOf(module, { file, node: list })) return split;
  // Where items are looked up through the fallback too, it is the list, for every block that counts it.
  const whole = file.slice(node.args[0]);
  if (module.files.some(({ text }) => text.includes(`${whole}[`) || text.includes(`element(${whole}`))) return split;
  return {
    conditions: [...split.conditions, { test: split.size, sense: "positive" }],
    size: { file, node: { ...node, args: [list] } },
  };
}

function lengthsIn(
  module: Module,
  { file, node }: Located,
  found = new Set<string>(),
  seen = new Set<Expression>(),
): Set<string> {
  if (seen.has(node)) return found;
  seen.add(node);
  walk(node, (inner) => {
    if (isCall(inner, "length")) found.add(lengthId(module, { file, node: inner.args[0] }));
    const value = inner.kind === "attribute" && localValue(module, inner);
    if (value) lengthsIn(module, value, found, seen);
    return isCall(inner, "length") ? false : undefined;
  });
  return found;
}

function isAtMostOne(module: Module, size: Located, depth = 0): boolean {
  const { file, node } = throughLocals(module, size);
  const list = isCall(node, "length") ? throughLocals(module, { file, node: node.args[0] }).node : undefined;
  // `cond ? [x] : []` is a toggle, written as a list.
  const optional = list && unlessEmpty(list)?.list;
  if (optional?.kind === "tuple") return optional.items.length <= 1;
  if (node.kind !== "conditional" || depth > MAX_DEPTH) return (numberAt(module, size) ?? Infinity) <= 1;
  return [node.whenTrue, node.whenFalse].every((branch) => isAtMostOne(module, { file, node: branch }, depth + 1));
}

const counts = new WeakMap<Declaration, Count | undefined>();

/** A block's `count`, or what stands for it where the keys of its `for_each` are positions. */
export function countExpression(block: Declaration): Located | undefined {
  const written = block.argument("count");
  const keys = written ? undefined : positionKeysOf(block);
  return keys ? equivalentCount(keys) : written;
}

/** Nothing for a block whose instances are not numbered. */
export function countOf(block: Declaration): Count | undefined {
  return counts.getOrInsertComputed(block, () => {
    // Ends the recursion for a block whose count reads the block itself.
    counts.set(block, undefined);
    const { module } = block;
    const written = countExpression(block);
    if (!written) return undefined;
    const keys = positionKeysOf(block);
    const { conditions, size } = keys
      ? { conditions: [keys.condition ?? []].flat(), size: equivalentCount({ loop: keys.loop }) }
      : splitFallback(module, splitConditions(module, written));
    const list = measuredList(module, size);
    const leader = list && projectionOf(module, list)?.block;
    const inherited = leader?.argument("count")?.file.isJson === false ? countOf(leader) : undefined;
    if (leader && inherited)
      return {
        ...inherited,
        conditions: [...conditions, ...inherited.conditions],
        leader: { block: leader, conditions },
      };
    const product = productOf(block, size);
    return {
      conditions,
      size,
      sizeId: sizeIdOf(module, size),
      product,
      lengths: product ? new Set([lengthId(module, product.list)]) : lengthsIn(module, size),
      isToggle: [size, written].some((one) => isAtMostOne(module, one)),
    };
  });
}

/** Whether a number is made only of lengths and constants, so that it is never null or below zero. */
export function isLengthLike(module: Module, size: Located, depth = 0): boolean {
  const { file, node } = throughLocals(module, size);
  const parts =
    node.kind === "conditional" ? [node.whenTrue, node.whenFalse] : isCall(node, "max", "min") ? node.args : [];
  if (parts.length === 0 || depth > MAX_DEPTH) return isCall(node, "length") || numberAt(module, size) !== undefined;
  return parts.every((part) => isLengthLike(module, { file, node: part }, depth + 1));
}

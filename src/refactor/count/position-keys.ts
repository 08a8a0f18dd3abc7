import { getIndex } from "../../evaluate/access.ts";
import { number, object, string } from "../../evaluate/value.ts";
import { isCall } from "../../hcl/access.ts";
import type { Expression, For } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { declarationAt, MAX_DEPTH, throughLocals } from "../../terraform/graph/definitions.ts";
import type { Bindings, ModuleInstance } from "../../terraform/instances/instance.ts";
import { countBindings } from "../../terraform/instances/repetitions.ts";
import { typeConstraintOf } from "../../terraform/instances/variables.ts";
import type { CountCondition } from "./count.ts";

/** Matches every block that holds a loop which may be keyed by its index. */
export const KEYS_BY_INDEX = /\bfor\s+([\w-]+)\s*,[^]*?(?<![\w.-])\1[\s)}"]*=>/;

/** The same for a loop whose values are its items, `{ for i, x in xs : i => x }`. A comment may hide either name. */
export const KEYS_ITEMS_BY_INDEX =
  /\bfor\s+([\w-]+)\s*,\s*(?:[#/]|([\w-]+)\s[^]*?(?<![\w.-])\1[\s)}"]*=>[\s("${]*(?:[#/]|\2(?![\w.[-])))/;

/** `for_each = { for i, name in var.names : i => name }`, whose instances shift just as those of `count` do. */
export interface PositionKeys {
  loop: Located<For>;
  /** From `condition ? { for ... } : {}`. */
  condition?: CountCondition;
  /** Set for `for_each = aws_subnet.a`, where that block has the loop. */
  leader?: Declaration;
}

const MAKES_LIST = ["flatten", "concat", "distinct", "compact", "tolist", "sort", "slice", "split", "keys", "values"];

/** Whether the text shows a collection to be a list. The same loop over a map or a set keeps good keys. */
function isList(module: Module, located: Located, depth = 0): boolean {
  const { file, node } = throughLocals(module, located);
  if (node.kind === "conditional" && depth < MAX_DEPTH)
    return [node.whenTrue, node.whenFalse].every((branch) => isList(module, { file, node: branch }, depth + 1));
  if (node.kind === "for") return !node.key;
  if (["tuple", "splat"].includes(node.kind) || isCall(node, ...MAKES_LIST, "csvdecode", "cidrsubnets")) return true;
  const named = declarationAt(module, node);
  if (named?.kind !== "variable") return !!named && !named.local && named.argument("count") !== undefined;
  // A type can run to hundreds of lines, and its first word is enough.
  if (/^type\s*=\s*(map|set|object)\(/.test(named.argumentText("type") ?? "")) return false;
  const type = typeConstraintOf(named)?.kind;
  return type === "any" ? named.argument("default")?.node.kind === "tuple" : type === "list" || type === "tuple";
}

function isName(expression: Expression | undefined, name: string | undefined): boolean {
  const node = expression && unwrap(expression);
  return node?.kind === "variable" && node.name === name;
}

/** `i => user`, where `each.value` is the item, as opposed to `i => { name = user }`. */
export function givesItems({ node }: Located<For>): boolean {
  return isName(node.value, node.valueName);
}

function loopAt(module: Module, located: Located): Located<For> | undefined {
  const { file, node } = throughLocals(module, located);
  if (node.kind !== "for" || !node.key || node.grouped) return undefined;
  const key = isCall(node.key, "tostring") ? node.key.args[0] : node.key;
  return isName(key, node.keyName) && isList(module, { file, node: node.collection }) ? { file, node } : undefined;
}

function isEmptyMap(node: Expression): boolean {
  return node.kind === "object" && node.entries.length === 0;
}

/** The loop in a `for_each`, or in a local, if its keys are positions. */
export function positionKeysAt(module: Module, written: Located): PositionKeys | undefined {
  const { file, node } = throughLocals(module, written);
  if (node.kind !== "conditional") {
    const loop = loopAt(module, written);
    return loop && { loop };
  }
  const sense = isEmptyMap(node.whenFalse) ? "true" : "false";
  const [taken, other] = sense === "true" ? [node.whenTrue, node.whenFalse] : [node.whenFalse, node.whenTrue];
  const loop = isEmptyMap(other) ? loopAt(module, { file, node: taken }) : undefined;
  return loop && { loop, condition: { test: { file, node: node.condition }, sense } };
}

const keysByBlock = new WeakMap<Declaration, PositionKeys | undefined>();

export function positionKeysOf(block: Declaration): PositionKeys | undefined {
  return keysByBlock.getOrInsertComputed(block, () => {
    // Ends the recursion for a block whose for_each reads the block itself.
    keysByBlock.set(block, undefined);
    const written = block.local ? undefined : block.argument("for_each");
    if (!written || written.file.isJson) return undefined;
    const leader = declarationAt(block.module, written.node);
    const inherited = leader && positionKeysOf(leader);
    if (inherited) return { ...inherited, leader };
    const keys = positionKeysAt(block.module, written);
    if (!keys || givesItems(keys.loop)) return keys;
    // A value that is built in a local would have to be copied, and the copy would miss the next edit.
    const { file, node } = keys.loop;
    return file === written.file && node.start >= written.node.start && node.end <= written.node.end ? keys : undefined;
  });
}

/** The `count` that would give as many instances, a filter aside. Its nodes are for evaluation, and have no text. */
export function equivalentCount({ loop, condition }: PositionKeys): Located {
  const { start, end } = loop.node;
  const size: Expression = { kind: "call", name: "length", args: [loop.node.collection], expand: false, start, end };
  if (!condition) return { file: loop.file, node: size };
  const zero: Expression = { kind: "literal", value: 0, start, end };
  const [whenTrue, whenFalse] = condition.sense === "true" ? [size, zero] : [zero, size];
  return {
    file: loop.file,
    node: { kind: "conditional", condition: condition.test.node, whenTrue, whenFalse, start, end },
  };
}

/** The `count`, or the `each`, of a block's instance at a position. */
export function bindingsAt(block: Declaration, instance: ModuleInstance, position: number): Bindings {
  const keys = positionKeysOf(block);
  if (!keys || keys.leader) return countBindings(position);
  const { collection, keyName = "", valueName, value: body } = keys.loop.node;
  const item = getIndex(instance.evaluate(collection), number(position));
  const value = instance.evaluate(body, new Map([[valueName, item]]).set(keyName, number(position)));
  return new Map([["each", object(Object.entries({ key: string(String(position)), value }))]]);
}

/** The key that a block's instance at a position has before the fix. */
export function keyOfPosition(block: Declaration, position: number): string | number {
  return positionKeysOf(block) ? String(position) : position;
}

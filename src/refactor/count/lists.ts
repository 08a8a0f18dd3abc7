import { isCall, literalOf } from "../../hcl/access.ts";
import { type Step, stepOf, stepsFrom, stepsText } from "../../hcl/steps.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { children, unwrap } from "../../hcl/walk.ts";
import { type Declaration, isRepeated, type Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressAt, addressesIn } from "../../terraform/config/references.ts";
import { declarationAt, MAX_DEPTH, throughLocals } from "../../terraform/graph/definitions.ts";
import { typeConstraintOf } from "../../terraform/instances/variables.ts";

/** Text that two expressions share when they differ only in spelling, or in locals that stand for other names. */
export function canonical(module: Module, located: Located): string {
  const resolved = throughLocals(module, located);
  const isAlias = stepsFrom(({ kind }) => kind === "variable", resolved.node) !== undefined;
  const { file, node } = isAlias ? resolved : { ...located, node: unwrap(located.node) };
  const address = addressAt(node);
  if (address) return address;
  const step = stepOf(node);
  if (step !== undefined && "source" in node) return canonical(module, { file, node: node.source }) + stepsText([step]);
  const details = Object.entries(node).filter(
    ([name, value]) => typeof value !== "object" && !/^(start|end)$/.test(name),
  );
  const parts = children(node).map((child) => canonical(module, { file, node: child }));
  return `${JSON.stringify(details.map(([, value]) => value as unknown))}(${parts.join(",")})`;
}

/** A list that another is made from, item by item, as `var.disks` is for `var.disks[*].name`. */
export interface Basis {
  list: Located;
  /** The list stands for this map's keys or values, in key order. */
  part?: "keys" | "values";
  /** From an item of the basis to the item made from it, where that takes only constant steps. */
  steps?: Step[];
}

export function isKeyedBlock(module: Module, node: Expression): boolean {
  const block = declarationAt(module, node);
  return block !== undefined && !block.local && block.argument("for_each") !== undefined;
}

/** Whether an expression names a block that has `count` or `for_each`. */
export function readsRepeatedBlock(module: Module, node: Expression): boolean {
  return addressesIn(node).some(({ address }) => {
    const block = module.declaration(address);
    return block !== undefined && !block.local && isRepeated(block);
  });
}

/** Whether an expression is plainly a string or a number. */
function isOneValue(module: Module, located: Located): boolean {
  const { node } = throughLocals(module, located);
  if (node.kind === "template" || node.kind === "literal" || addressAt(node) === "terraform.workspace") return true;
  const variable = addressAt(node)?.startsWith("var.") ? declarationAt(module, node) : undefined;
  const type = variable && typeConstraintOf(variable)?.kind;
  return type === "any"
    ? typeof literalOf(variable?.argument("default")?.node) === "string"
    : type === "string" || type === "number";
}

/** The list in `tolist(list)`, `flatten(list)` or `flatten([list])`, which leave a list of strings as it is. */
export function wrappedList(node: Expression): Expression | undefined {
  if (!isCall(node, "tolist", "flatten") || node.args.length > 1) return undefined;
  const argument = unwrap(node.args[0]);
  return node.name === "flatten" && argument.kind === "tuple" && argument.items.length === 1
    ? argument.items[0]
    : argument;
}

/** Whether steps into an instance end at an attribute that is always a string. */
export function leadsToString(steps: readonly Step[] | undefined): boolean {
  return ["id", "arn", "name"].includes(String(steps?.at(-1)));
}

function directBasis(module: Module, located: Located): Basis | undefined {
  const { file, node } = throughLocals(module, located);
  const at = (inner: Expression): Located => ({ file, node: unwrap(inner) });
  if (node.kind === "splat")
    return { list: at(node.source), steps: stepsFrom(({ kind }) => kind === "splat-item", node.each) };
  if (node.kind === "for" && !node.key && !node.condition) {
    const steps = stepsFrom((root) => root.kind === "variable" && root.name === node.valueName, node.value);
    return { list: at(node.collection), steps, part: isKeyedBlock(module, node.collection) ? "values" : undefined };
  }
  return node.kind === "call" ? basisOfCall(module, node, at) : undefined;
}

function basisOfCall(module: Module, node: Expression, at: (inner: Expression) => Located): Basis | undefined {
  if (isCall(node, "keys", "values"))
    return { list: at(node.args[0]), part: node.name as "keys" | "values", steps: [] };
  if (isCall(node, "formatlist")) {
    const [only, other] = node.args.slice(1).filter((argument) => !isOneValue(module, at(argument)));
    return only && !other ? { list: at(only) } : undefined;
  }
  if (isCall(node, "try")) {
    // One attribute of every instance is always there, so the fallback is never taken.
    const tried = directBasis(module, at(node.args[0]));
    return tried?.steps?.length === 1 && declarationAt(module, tried.list.node)?.kind === "resource"
      ? tried
      : undefined;
  }
  const only = isCall(node, "sort") ? node.args[0] : wrappedList(node);
  const inner = only && directBasis(module, at(only));
  if (!inner) return undefined;
  // `sort` leaves a list as it is only when it is already sorted, and `flatten` when it holds plain strings.
  const isUnchanged = isCall(node, "sort")
    ? inner.part === "keys" && inner.steps?.length === 0
    : inner.part === "keys" || leadsToString(inner.steps);
  return isUnchanged ? inner : undefined;
}

/** The lists that a list is made from item by item, nearest first. A map or a counted block ends the chain. */
export function basesOf(module: Module, list: Located): Basis[] {
  const bases: Basis[] = [];
  let current: Basis = { list, steps: [] };
  while (!current.part && bases.length < MAX_DEPTH) {
    const next = directBasis(module, current.list);
    if (!next) break;
    current = { ...next, steps: next.steps && current.steps && [...next.steps, ...current.steps] };
    bases.push(current);
  }
  return bases;
}

/** The counted block whose instances a list is made from, one item each. */
export function projectionOf(module: Module, list: Located): { block: Declaration; steps?: Step[] } | undefined {
  const { list: last, steps, part } = basesOf(module, list).at(-1) ?? { list, steps: [] };
  const block = part ? undefined : declarationAt(module, throughLocals(module, last).node);
  return block && !block.local && block.argument("count") ? { block, steps } : undefined;
}

/** Text that lists share when they are sure to be equally long. */
export function lengthId(module: Module, list: Located): string {
  let current = list;
  for (let depth = 0; depth < MAX_DEPTH; depth += 1) {
    const { file, node } = throughLocals(module, current);
    const argument = isCall(node, "sort", "tolist", "reverse") ? node.args[0] : undefined;
    const next = argument ? { file, node: argument } : directBasis(module, current)?.list;
    if (!next) break;
    current = next;
  }
  return `length(${canonical(module, current)})`;
}

/** The list in `length(list)`. */
export function measuredList(module: Module, size: Located): Located | undefined {
  const { file, node } = throughLocals(module, size);
  return isCall(node, "length") ? { file, node: node.args[0] } : undefined;
}

/** Text that numbers share when they are sure to be equal. For a list's length, that is its `lengthId`. */
export function sizeIdOf(module: Module, size: Located): string {
  const list = measuredList(module, size);
  return list ? lengthId(module, list) : canonical(module, size);
}

/** The last name in an expression such as `var.zones` or `distinct(local.zones)`. */
export function nameOf(expression: Expression): string | undefined {
  const node = unwrap(expression);
  const step = stepOf(node);
  if (typeof step === "string") return step;
  if (node.kind === "splat") return nameOf(node.each) ?? nameOf(node.source);
  if (node.kind === "conditional") return nameOf(node.whenTrue) ?? nameOf(node.whenFalse);
  if (node.kind === "call") return node.args.map(nameOf).find((name) => name !== undefined);
  return node.kind === "index" ? nameOf(node.source) : undefined;
}

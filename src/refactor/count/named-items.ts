import { stepsFrom } from "../../hcl/steps.ts";
import type { Expression, Tuple } from "../../hcl/syntax.ts";
import { literalOf } from "../../hcl/access.ts";
import { isRepeated, type Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressAt, addressesIn } from "../../terraform/config/references.ts";
import { isToggle } from "../../terraform/deployments/block-instances.ts";
import { COUNTED_KINDS } from "./counted-blocks.ts";

/** `[aws_iam_policy.read.arn, aws_iam_policy.write.arn]`, where the names of the blocks say which item is which. */
export interface NamedItems {
  list: Located<Tuple>;
  /** One for each item. A constant string is its own name. */
  names: string[];
}

function nameOfItem(module: Module, item: Expression): string | undefined {
  const literal = literalOf(item);
  if (typeof literal === "string") return literal;
  const address = addressesIn(item)[0]?.address;
  const block = address === undefined ? undefined : module.declaration(address);
  const isOneObject = block && COUNTED_KINDS.includes(block.kind) && (!isRepeated(block) || isToggle(block));
  return isOneObject && stepsFrom((node) => addressAt(node) === address, item)?.length ? block.name : undefined;
}

/** Nothing unless the list is written out, and each item has a name of its own. */
export function namedItemsOf(module: Module, { file, node }: Located): NamedItems | undefined {
  if (node.kind !== "tuple" || file.isJson) return undefined;
  const names = node.items.flatMap((item) => nameOfItem(module, item) ?? []);
  return new Set(names).size === node.items.length ? { list: { file, node }, names } : undefined;
}

/** The same list, with its name in place of each item that has one. */
export function listOfNames(module: Module, { file, node }: Located): Located {
  if (node.kind !== "tuple") return { file, node };
  const items = node.items.map((item): Expression => {
    const value = nameOfItem(module, item);
    return value === undefined ? item : { kind: "literal", value, start: item.start, end: item.end };
  });
  return { file, node: { ...node, items } };
}

import { type Expression, type For } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { declarationAt, MAX_DEPTH, throughLocals } from "../../terraform/graph/definitions.ts";
import { typeConstraintOf } from "../../terraform/instances/variables.ts";
import { itemName } from "./item-name.ts";
import { isKeyedBlock } from "./lists.ts";
import { usesOfName } from "./node-path.ts";
import { positionKeysOf } from "./position-keys.ts";

/** A loop that makes a list of a map's entries. It has a name for the key, even if the code gives none. */
export type MapLoop = Located<For & { keyName: string }>;

/** Whether the text shows a value to be a map whose keys are names. Those of `{ for i, x in list : i => x }` are not. */
function isMapByName(module: Module, located: Located, depth = 0): boolean {
  const { file, node } = throughLocals(module, located);
  const isMap = (inner: Expression): boolean =>
    depth < MAX_DEPTH && isMapByName(module, { file, node: inner }, depth + 1);
  if (node.kind === "object") return true;
  if (node.kind === "conditional") return isMap(node.whenTrue) && isMap(node.whenFalse);
  if (node.kind === "for") {
    if (!node.key) return false;
    return usesOfName(node.key, node.keyName).length === 0 || isMap(node.collection);
  }
  const declaration = declarationAt(module, node);
  if (declaration?.kind === "variable") return typeConstraintOf(declaration)?.kind === "map";
  return !!declaration && isKeyedBlock(module, node) && !positionKeysOf(declaration);
}

/** The loop in `[for domain, record in local.records : record if CONDITION]`. Each item has its entry's key. */
export function mapLoopOf(module: Module, list: Located): MapLoop | undefined {
  const { file, node } = throughLocals(module, list);
  if (node.kind !== "for" || node.key || !isMapByName(module, { file, node: unwrap(node.collection) }))
    return undefined;
  return { file, node: { ...node, keyName: node.keyName ?? itemName("keys", file.slice(node)) } };
}

/** The same loop, giving each item's key. */
export function keysOfLoop({ file, node }: MapLoop): Located {
  const { start, end } = node.value;
  return { file, node: { ...node, value: { kind: "variable", name: node.keyName, start, end } } };
}

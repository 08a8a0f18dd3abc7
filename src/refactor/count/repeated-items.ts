import { isCall } from "../../hcl/access.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import { HclFile } from "../../hcl/file.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { throughLocals } from "../../terraform/graph/definitions.ts";
import { unlessEmpty } from "./count.ts";
import { readsRepeatedBlock } from "./lists.ts";
import { usesOfName } from "./node-path.ts";

/** `flatten([for zone in var.zones : [for n in range(var.per_zone) : zone]])`, which holds each item so many times. */
interface RepeatedItems {
  /** The list whose items are repeated. */
  items: Located;
  /** The same loops, giving `"${zone}|${n}"`. The text is not in any file. */
  keys: Located;
}

export function repeatedItemsOf(module: Module, list: Located): RepeatedItems | undefined {
  const { file, node } = throughLocals(module, list);
  const flat = unwrap(unlessEmpty(node)?.list ?? node);
  const outer = isCall(flat, "flatten") ? unwrap(flat.args[0]) : undefined;
  const inner = outer?.kind === "for" && !outer.key ? unwrap(outer.value) : undefined;
  if (outer?.kind !== "for" || inner?.kind !== "for" || inner.key || inner.keyName) return undefined;
  const { collection, value, valueName } = inner;
  if (!isCall(unwrap(collection), "range") || usesOfName(value, valueName).length > 0) return undefined;
  // The text of the keys is not rewritten along with the blocks that it names.
  if (readsRepeatedBlock(module, node)) return undefined;
  const key = `"\${${file.slice(value)}}|\${${valueName}}"`;
  const code = file.text.slice(node.start, value.start) + key + file.text.slice(value.end, node.end);
  const text = /\n/.test(code) && node !== flat ? `(${code})` : code;
  return {
    items: { file, node: outer.collection },
    keys: { file: new HclFile(file.path, text), node: parseExpression(text, file.path) },
  };
}

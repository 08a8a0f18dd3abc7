import type { Address } from "../../terraform/address/address.ts";
import type { ModulePath } from "../../terraform/config/module-path.ts";
import { type GraphNode, nodeAt } from "../../terraform/graph/graph.ts";

/** The calls and the resource that an address leads through, as far as the code declares them. */
export function blocksAlong(path: ModulePath | undefined, [step, ...rest]: Address): GraphNode[] {
  const block = step && path?.module.declaration(step.block);
  if (!path || !block) return [];
  return [nodeAt(path, block), ...(rest.length > 0 ? blocksAlong(path.child(block), rest) : [])];
}

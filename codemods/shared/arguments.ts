import { toText } from "../../src/evaluate/convert.ts";
import { literalOf } from "../../src/hcl/access.ts";
import { valuesInDeployments } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";

/** Whether some instance of a block, in some deployment, may have another value than this for an argument. */
export function mayDiffer(block: GraphNode, argument: string, text: string): boolean {
  const written = block.declaration.argument(argument)?.node;
  if (!written || literalOf(written) !== undefined) return String(literalOf(written)) !== text;
  return valuesInDeployments(block, written).some(({ value }) => toText(value) !== text);
}

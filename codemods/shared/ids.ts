import { ignoresChanges } from "../../src/terraform/config/lifecycle.ts";
import { isToggle } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { EACH, SOME } from "../../src/terraform/graph/scope.ts";
import { type Origin, traceArgument } from "../../src/terraform/graph/trace.ts";

/** Attributes that repeat an argument. Code reads IDs through them in order to wait for routes, or to look subnets up. */
const PASS_THROUGH: Record<string, [attribute: string, argument: string]> = {
  aws_route_table_association: ["subnet_id", "subnet_id"],
  "data.aws_subnet": ["id", "id"],
  terraform_data: ["output", "input"],
  time_sleep: ["triggers", "triggers"],
};

export function beforePassThrough(origin: Origin, visited: readonly GraphNode[] = []): Origin[] {
  const { block, steps, keys, hops } = origin;
  const [attribute, argument] = PASS_THROUGH[block?.declaration.address.replace(/\.[^.]*$/, "") ?? ""] ?? [];
  if (!block || !argument || steps[0] !== attribute || visited.includes(block)) return [origin];
  const own = isToggle(block.declaration) ? keys.slice(0, -1) : keys;
  return traceArgument(block, argument, steps.slice(1))
    .flatMap((behind) => beforePassThrough(behind, [...visited, block]))
    .map((behind) => ({
      ...behind,
      // Each instance of the block in between has a subnet of its own.
      keys: behind.keys.flatMap((key) => (key === SOME && own.length > 0 ? own : [key])),
      hops: [...hops, ...behind.hops],
    }));
}

/** Where the IDs in an argument come from. `subnet_id` is one ID, and `subnet_ids` or `subnets` a collection of IDs. */
export function idsIn(block: GraphNode, argument: string): Origin[] {
  return traceArgument(block, argument, argument.endsWith("s") || argument === "vpc_zone_identifier" ? [EACH] : []);
}

/** The IDs in the arguments that a table lists for a resource, unless the resource ignores changes to an argument. */
export function idsHeldBy(holder: GraphNode, argumentsByType: Record<string, string[]>): Origin[] {
  const { declaration } = holder;
  return (argumentsByType[declaration.type ?? ""] ?? []).flatMap((argument) => {
    const origins = idsIn(holder, argument);
    return origins.length > 0 && ignoresChanges(declaration, argument) ? [] : origins;
  });
}

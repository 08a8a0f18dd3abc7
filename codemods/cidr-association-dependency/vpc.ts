import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import type { TraceStep } from "../../src/terraform/graph/scope.ts";
import { mayMatch, type Origin, traceArgument } from "../../src/terraform/graph/trace.ts";

/** A VPC, by where its ID comes from. The hops are how that ID reaches the block that was asked about. */
export interface Vpc extends Pick<Origin, "block" | "keys" | "steps"> {
  /** An ID that is written out. */
  id?: string;
  hops: Origin["hops"];
}

/** The argument that an attribute repeats: an association's `vpc_id` is the one that it was given. */
function repeatedArgument({ block, steps }: Origin): string | undefined {
  const type = block?.declaration.type;
  if (type === undefined || steps.length !== 1) return undefined;
  const isLookup = type === "aws_vpc" && block?.declaration.kind === "data";
  return steps[0] === (isLookup ? "id" : "vpc_id") ? steps[0] : undefined;
}

/** The VPCs that a subnet or an association may be in. */
export function vpcsOf(node: GraphNode, argument = "vpc_id", visited: readonly GraphNode[] = []): Vpc[] {
  if (callsPublic(node, "vpc")) return [{ block: node, keys: [], steps: ["vpc_id"], hops: [] }];
  return traceArgument(node, argument).flatMap((origin): Vpc[] => {
    const { block, scoped, hops } = origin;
    if (!block) {
      const id = scoped.node.kind === "literal" ? scoped.node.value : undefined;
      return typeof id === "string" && id !== "" ? [{ ...origin, id, hops }] : [];
    }
    const repeated = visited.includes(block) ? undefined : repeatedArgument(origin);
    const behind = repeated ? vpcsOf(block, repeated, [...visited, block]) : [];
    return [{ ...origin, hops }, ...behind.map((vpc) => ({ ...vpc, hops: [...hops, ...vpc.hops] }))];
  });
}

export function mayBeSame(a: Vpc, b: Vpc): boolean {
  const agree = (x: readonly TraceStep[], y: readonly TraceStep[]): boolean =>
    // Calls on the way add keys at the front, so the two are compared from the end.
    x.toReversed().every((step, at) => at >= y.length || mayMatch(step, y.at(-1 - at)));
  const isSameSource = a.block === b.block && a.id === b.id && a.steps.length === b.steps.length;
  return isSameSource && agree(a.steps, b.steps) && agree(a.keys, b.keys);
}

/** Those of the VPCs that a block may be in. */
export function sharedWith(block: GraphNode, vpcs: readonly Vpc[]): Vpc[] {
  const own = vpcsOf(block);
  return vpcs.filter((vpc) => own.some((other) => mayBeSame(vpc, other)));
}

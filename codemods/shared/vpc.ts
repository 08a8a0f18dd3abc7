import { callsWith } from "../../src/codemod/search.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import type { TraceStep } from "../../src/terraform/graph/scope.ts";
import { mayMatch, type Origin, traceArgument } from "../../src/terraform/graph/trace.ts";
import { mayDiffer } from "./arguments.ts";
import { beforePassThrough, idsIn } from "./ids.ts";

/** A VPC, by where its ID comes from. The hops are how that ID reaches the block that was asked about. */
export interface Vpc extends Pick<Origin, "block" | "keys" | "steps" | "hops"> {
  /** An ID that is written out. */
  id?: string;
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
      return typeof id === "string" && id !== "" ? [{ ...origin, id }] : [];
    }
    const repeated = visited.includes(block) ? undefined : repeatedArgument(origin);
    const behind = repeated ? vpcsOf(block, repeated, [...visited, block]) : [];
    return [origin, ...behind.map((vpc) => ({ ...vpc, hops: [...hops, ...vpc.hops] }))];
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

/** The arguments that place a resource in its subnets, by the resource's type. */
export const PLACEMENT: Record<string, string[]> = {
  aws_alb: ["subnets", "subnet_mapping.subnet_id"],
  aws_eip: ["instance", "network_interface"],
  aws_eip_association: ["instance_id", "network_interface_id"],
  aws_eks_cluster: ["vpc_config.subnet_ids"],
  aws_elb: ["subnets"],
  aws_instance: [
    "subnet_id",
    "network_interface.network_interface_id",
    "primary_network_interface.network_interface_id",
  ],
  aws_lb: ["subnets", "subnet_mapping.subnet_id"],
  aws_nat_gateway: ["subnet_id"],
  aws_network_interface: ["subnet_id"],
};

/** The inputs of the public EKS module that the cluster's subnets come from. */
export const EKS_SUBNETS = ["subnet_ids", "control_plane_subnet_ids"];

/** The VPCs that a resource lies in, by way of its subnets. An Elastic IP lies where its instance or interface does. */
export function vpcsAround(node: GraphNode, visited: readonly GraphNode[] = []): Vpc[] {
  const { kind, type = "" } = node.declaration;
  if (visited.includes(node) || kind === "data") return [];
  if (type === "aws_subnet" || callsPublic(node, "vpc")) return vpcsOf(node);
  const names = callsPublic(node, "eks") ? EKS_SUBNETS : (PLACEMENT[type] ?? []);
  const origins = names.flatMap((name) => idsIn(node, name)).flatMap((origin) => beforePassThrough(origin));
  const around = origins.flatMap(({ block, hops, keys }) =>
    (block ? vpcsAround(block, [...visited, node]) : []).map((vpc) => ({
      ...vpc,
      keys: vpc.block === block ? keys : vpc.keys,
      hops: [...hops, ...vpc.hops],
    })),
  );
  // A regional NAT gateway has a VPC and no subnet.
  return type === "aws_nat_gateway" ? [...around, ...vpcsOf(node)] : around;
}

export const GATEWAY_TYPES = ["aws_internet_gateway", "aws_internet_gateway_attachment"];
export const PUBLIC_VPC = callsWith(/terraform-aws-modules\/(terraform-aws-)?vpc/);

/** Whether a block may attach an internet gateway to a VPC. The public VPC module does so for its public subnets. */
export function isGateway(node: GraphNode): boolean {
  if (!callsPublic(node, "vpc")) return GATEWAY_TYPES.includes(node.declaration.type ?? "");
  return publicTiersOf(node).includes("public") && mayDiffer(node, "create_igw", "false");
}

/** The kinds of subnet that a call of the public VPC module asks for. */
export function publicTiersOf({ declaration }: GraphNode): string[] {
  return ["public", "private", "intra", "database", "elasticache", "redshift", "outpost"].filter(
    (tier) => declaration.argument(`${tier}_subnets`) ?? declaration.argument(`${tier}_subnet_ipv6_prefixes`),
  );
}

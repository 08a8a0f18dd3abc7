import { addTo } from "../../src/common/memo.ts";
import { getAttribute } from "../../src/evaluate/access.ts";
import { toText } from "../../src/evaluate/convert.ts";
import { isMapping, type Value } from "../../src/evaluate/value.ts";
import { literalOf } from "../../src/hcl/access.ts";
import { ignoresChanges } from "../../src/terraform/config/lifecycle.ts";
import { isToggle, valuesInDeployments } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import { EACH, SOME, type TraceStep } from "../../src/terraform/graph/scope.ts";
import { type Origin, traceArgument } from "../../src/terraform/graph/trace.ts";

/** Resources that let go of a subnet in an update. Those that are replaced are destroyed first, which is right. */
export const HOLDERS: Record<string, string[]> = {
  aws_alb: ["subnets", "subnet_mapping.subnet_id"],
  aws_autoscaling_group: ["vpc_zone_identifier"],
  aws_db_subnet_group: ["subnet_ids"],
  aws_ec2_transit_gateway_vpc_attachment: ["subnet_ids"],
  aws_ecs_service: ["network_configuration.subnets"],
  aws_eks_cluster: ["vpc_config.subnet_ids"],
  aws_elasticache_subnet_group: ["subnet_ids"],
  aws_lambda_function: ["vpc_config.subnet_ids"],
  aws_lb: ["subnets", "subnet_mapping.subnet_id"],
  aws_networkfirewall_firewall: ["subnet_mapping.subnet_id"],
  aws_route53_resolver_endpoint: ["ip_address.subnet_id"],
  aws_vpc_endpoint: ["subnet_ids", "subnet_configuration.subnet_id"],
};

/** The public VPC module's subnet outputs, and the inputs through which its endpoints submodule takes subnets. */
const PUBLIC = {
  output: /^(public|private|intra|database|elasticache|redshift|outpost)_subnet(s|_objects)$/,
  inputs: [
    ["subnet_ids", EACH],
    ["endpoints", EACH, "subnet_ids", EACH],
    ["endpoints", EACH, "subnet_configurations", EACH, "subnet_id"],
  ] satisfies [string, ...TraceStep[]][],
};

/** A repeated `aws_subnet`, or one tier of the public VPC module. */
interface Subnets {
  block: GraphNode;
  /** The public module's output for the tier. */
  output?: string;
}

export interface HeldSubnets extends Subnets {
  holder: GraphNode;
  hops: Origin["hops"];
}

/** The subnets that an ID comes from, with the instance keys that select among those subnets. */
export function subnetsAt({ block, steps, keys }: Origin): (Subnets & { keys: readonly TraceStep[] }) | undefined {
  if (!block) return undefined;
  const { declaration } = block;
  if (declaration.kind === "resource") {
    const isId = declaration.type === "aws_subnet" && steps.length === 1 && steps[0] === "id";
    return isId ? { block, keys: isToggle(declaration) ? keys.slice(0, -1) : keys } : undefined;
  }
  const [name, item, ...rest] = steps;
  const [, tier, form] = PUBLIC.output.exec(String(name)) ?? [];
  const isId = item !== undefined && rest.map(String).join() === (form === "s" ? "" : "id");
  if (!tier || !isId || !callsPublic(block, "vpc")) return undefined;
  const isUsed = declaration.argument(`${tier}_subnets`) ?? declaration.argument(`${tier}_subnet_ipv6_prefixes`);
  return isUsed && { block, output: `${tier}_subnets`, keys: [...keys, item] };
}

/** Attributes that repeat an argument. Code reads IDs through them in order to wait for routes, or to look subnets up. */
const PASS_THROUGH: Record<string, [attribute: string, argument: string]> = {
  aws_route_table_association: ["subnet_id", "subnet_id"],
  "data.aws_subnet": ["id", "id"],
  terraform_data: ["output", "input"],
  time_sleep: ["triggers", "triggers"],
};

function beforePassThrough(origin: Origin, visited: readonly GraphNode[] = []): Origin[] {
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

/** Whether a call of the public endpoints module may make an interface endpoint. A gateway is in no subnet. */
function mayMakeInterfaces(call: GraphNode): boolean {
  const valuesOf = (name: string): Value[] =>
    valuesInDeployments(call, call.declaration.argument(name)?.node).map(({ value }) => value);
  const isAlways = (values: Value[], test: (value: Value) => boolean): boolean =>
    values.length > 0 && values.every(test);
  const isGateway = (endpoint: Value): boolean => toText(getAttribute(endpoint, "service_type")) === "Gateway";
  return (
    !isAlways(valuesOf("create"), (value) => toText(value) === "false") &&
    !isAlways(valuesOf("endpoints"), (all) => isMapping(all) && [...all.entries.values()].every(isGateway))
  );
}

function originsOfIds(holder: GraphNode): Origin[] {
  const { declaration } = holder;
  if (callsPublic(holder, "endpoints")) {
    return PUBLIC.inputs.flatMap(([name, ...steps]) => traceArgument(holder, name, steps));
  }
  return (HOLDERS[declaration.type ?? ""] ?? [])
    .filter((argument) => !ignoresChanges(declaration, argument))
    .flatMap((argument) => traceArgument(holder, argument, argument.endsWith("_id") ? [] : [EACH]));
}

/** Of the load balancers, only the application kind changes its subnets in place. */
function isUpdatedInPlace(holder: GraphNode): boolean {
  const kind = holder.declaration.argument("load_balancer_type")?.node;
  if (!kind || literalOf(kind) !== undefined) return (literalOf(kind) ?? "application") === "application";
  return valuesInDeployments(holder, kind).some(
    ({ value }) => value.kind !== "string" || value.value === "application",
  );
}

/** The subnets of which a resource holds several. One that holds a single subnet goes when that subnet does. */
export function subnetsHeldBy(holder: GraphNode): HeldSubnets[] {
  const groups = new Map<string, (HeldSubnets & { keys: readonly TraceStep[] })[]>();
  const blocks: GraphNode[] = [];
  for (const origin of originsOfIds(holder).flatMap((one) => beforePassThrough(one))) {
    const subnets = subnetsAt(origin);
    if (!subnets) continue;
    blocks.push(subnets.block);
    addTo(groups, `${blocks.indexOf(subnets.block)} ${subnets.output}`, { ...subnets, holder, hops: origin.hops });
  }
  const holds = [...groups.values()].flatMap((group) => {
    const instances = new Set(group.map(({ keys }) => keys.map(String).join()));
    return instances.size > 1 || group.some(({ keys }) => keys.includes(EACH)) ? group.slice(0, 1) : [];
  });
  const isHolder = callsPublic(holder, "endpoints") ? mayMakeInterfaces : isUpdatedInPlace;
  return holds.length > 0 && isHolder(holder) ? holds : [];
}

import { getAttribute } from "../../src/evaluate/access.ts";
import { toText } from "../../src/evaluate/convert.ts";
import { isMapping, type Value } from "../../src/evaluate/value.ts";
import { isToggle, valuesInDeployments } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import { EACH, type TraceStep } from "../../src/terraform/graph/scope.ts";
import { type Origin, traceArgument } from "../../src/terraform/graph/trace.ts";
import { mayDiffer } from "../shared/arguments.ts";
import { beforePassThrough, idsHeldBy } from "../shared/ids.ts";
import { publicTiersOf } from "../shared/vpc.ts";

/** Resources that let go of a subnet in an update. Those that are replaced are destroyed first, which is right. */
export const HOLDERS: Record<string, string[]> = {
  aws_alb: ["subnets", "subnet_mapping.subnet_id"],
  aws_autoscaling_group: ["vpc_zone_identifier"],
  aws_db_subnet_group: ["subnet_ids"],
  aws_dms_replication_subnet_group: ["subnet_ids"],
  aws_docdb_subnet_group: ["subnet_ids"],
  aws_ec2_transit_gateway_vpc_attachment: ["subnet_ids"],
  aws_ecs_service: ["network_configuration.subnets"],
  aws_eks_cluster: ["vpc_config.subnet_ids"],
  aws_elasticache_subnet_group: ["subnet_ids"],
  aws_elb: ["subnets"],
  aws_lambda_function: ["vpc_config.subnet_ids"],
  aws_lb: ["subnets", "subnet_mapping.subnet_id"],
  aws_memorydb_subnet_group: ["subnet_ids"],
  aws_neptune_subnet_group: ["subnet_ids"],
  aws_networkfirewall_firewall: ["subnet_mapping.subnet_id"],
  aws_redshift_subnet_group: ["subnet_ids"],
  aws_redshiftserverless_workgroup: ["subnet_ids"],
  aws_route53_resolver_endpoint: ["ip_address.subnet_id"],
  aws_transfer_server: ["endpoint_details.subnet_ids"],
  aws_vpc_endpoint: ["subnet_ids", "subnet_configuration.subnet_id"],
};

/** The public VPC module's subnet outputs, and the inputs through which its endpoints submodule takes subnets. */
const PUBLIC = {
  output: /^([a-z]+)_subnet(s|_objects)$/,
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
  /** The instance keys that select among them. */
  keys: readonly TraceStep[];
}

export interface HeldSubnets extends Subnets {
  holder: GraphNode;
  hops: Origin["hops"];
}

/** The subnets that an ID comes from. */
function subnetsAt({ block, steps, keys }: Origin): Subnets | undefined {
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
  return publicTiersOf(block).includes(tier) ? { block, output: `${tier}_subnets`, keys: [...keys, item] } : undefined;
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

/** The subnets of which a resource holds several. One that holds a single subnet goes when that subnet does. */
export function subnetsHeldBy(holder: GraphNode): HeldSubnets[] {
  const isEndpoints = callsPublic(holder, "endpoints");
  const origins = isEndpoints
    ? PUBLIC.inputs.flatMap(([name, ...steps]) => traceArgument(holder, name, steps))
    : idsHeldBy(holder, HOLDERS);
  const held = origins
    .flatMap((origin) => beforePassThrough(origin))
    .flatMap((origin) => {
      const subnets = subnetsAt(origin);
      return subnets ? [{ ...subnets, holder, hops: origin.hops }] : [];
    });
  const holds = held.filter((hold) => {
    const group = held.filter(({ block, output }) => block === hold.block && output === hold.output);
    const instances = new Set(group.map(({ keys }) => keys.map(String).join()));
    return hold === group[0] && (instances.size > 1 || group.some(({ keys }) => keys.includes(EACH)));
  });
  const isHolder = isEndpoints ? mayMakeInterfaces : isUpdatedInPlace;
  return holds.length > 0 && isHolder(holder) ? holds : [];
}

/** A network load balancer is replaced when it loses a subnet. The other kinds are updated. */
function isUpdatedInPlace(holder: GraphNode): boolean {
  return mayDiffer(holder, "load_balancer_type", "network");
}

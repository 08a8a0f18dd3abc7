import { resourcesUnder } from "../../src/codemod/search.ts";
import { mayCoexist } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { mayDependOn } from "../../src/terraform/graph/possible-dependents.ts";
import type { Origin } from "../../src/terraform/graph/trace.ts";
import { idsHeldBy, idsIn } from "../shared/ids.ts";

/**
 * Resources that let go of a security group in an update. Those that are replaced, such as `aws_security_group_rule`,
 * are destroyed before the group, which is right.
 */
export const GROUP_HOLDERS: Record<string, string[]> = {
  aws_alb: ["security_groups"],
  aws_db_instance: ["vpc_security_group_ids"],
  aws_db_proxy: ["vpc_security_group_ids"],
  aws_dms_replication_instance: ["vpc_security_group_ids"],
  aws_docdb_cluster: ["vpc_security_group_ids"],
  aws_ec2_client_vpn_endpoint: ["security_group_ids"],
  aws_ecs_service: ["network_configuration.security_groups"],
  aws_efs_mount_target: ["security_groups"],
  aws_eks_cluster: ["vpc_config.security_group_ids"],
  aws_elasticache_cluster: ["security_group_ids"],
  aws_elasticache_replication_group: ["security_group_ids"],
  aws_elb: ["security_groups"],
  aws_instance: ["vpc_security_group_ids"],
  aws_lambda_function: ["vpc_config.security_group_ids"],
  aws_lb: ["security_groups"],
  aws_memorydb_cluster: ["security_group_ids"],
  aws_neptune_cluster: ["vpc_security_group_ids"],
  aws_network_interface: ["security_groups"],
  aws_opensearch_domain: ["vpc_options.security_group_ids"],
  aws_rds_cluster: ["vpc_security_group_ids"],
  aws_redshift_cluster: ["vpc_security_group_ids"],
  aws_redshiftserverless_workgroup: ["security_group_ids"],
  aws_security_group: ["ingress.security_groups", "egress.security_groups"],
  aws_transfer_server: ["endpoint_details.security_group_ids"],
  aws_vpc_endpoint: ["security_group_ids"],
  aws_vpc_security_group_egress_rule: ["referenced_security_group_id"],
  aws_vpc_security_group_ingress_rule: ["referenced_security_group_id"],
};

const RULES = ["aws_security_group_rule", "aws_vpc_security_group_ingress_rule", "aws_vpc_security_group_egress_rule"];

function isIdOf(group: GraphNode): (origin: Origin) => boolean {
  return ({ block, steps }) => block === group && steps[0] === "id";
}

function isRuleOf(group: GraphNode, resource: GraphNode): boolean {
  return idsIn(resource, "security_group_id").some(isIdOf(group));
}

/** Whether a group has rules that are resources of their own. */
export function hasRules(group: GraphNode): boolean {
  return resourcesUnder(group.path.top, RULES)
    .filter(mayDependOn(group))
    .some((rule) => isRuleOf(group, rule));
}

/** The resources under a group's root that hold the group. A rule of the group itself is replaced with it. */
export function resourcesHolding(group: GraphNode): GraphNode[] {
  const { top } = group.path;
  return resourcesUnder(top, Object.keys(GROUP_HOLDERS))
    .filter(mayDependOn(group))
    .filter((holder) => idsHeldBy(holder, GROUP_HOLDERS).some(isIdOf(group)))
    .filter((holder) => !isRuleOf(group, holder) && mayCoexist(top, [group, holder]));
}

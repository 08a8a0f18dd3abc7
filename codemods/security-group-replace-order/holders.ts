import { resourcesOfType, search } from "../../src/codemod/search.ts";
import { referencesTo } from "../../src/terraform/config/references.ts";
import { mayCoexist } from "../../src/terraform/deployments/block-instances.ts";
import { type GraphNode, nodeAt } from "../../src/terraform/graph/graph.ts";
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

/** The resources under a group's root that hold the group. */
export function resourcesHolding(group: GraphNode): GraphNode[] {
  const { path, declaration } = group;
  const isGroup = ({ block, steps }: Origin): boolean => block === group && steps[0] === "id";
  // A rule of the group that names the group itself is replaced with it.
  const isOwnRule = (holder: GraphNode): boolean => idsIn(holder, "security_group_id").some(isGroup);
  const readers = referencesTo(path.module, declaration.address).map(({ holder }) => holder.module.owner(holder));
  // Where only resources name the group, no other block can get its ID, and so none need be parsed.
  const candidates = readers.every(({ kind }) => kind === "resource")
    ? [...new Set(readers)].map((reader) => nodeAt(path, reader))
    : search(path.top, resourcesOfType(Object.keys(GROUP_HOLDERS)));
  return candidates.filter(
    (holder) =>
      idsHeldBy(holder, GROUP_HOLDERS).some(isGroup) && !isOwnRule(holder) && mayCoexist(path.top, [group, holder]),
  );
}

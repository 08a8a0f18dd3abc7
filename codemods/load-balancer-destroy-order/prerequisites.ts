import { dependencyListAt } from "../../src/codemod/dependency-site.ts";
import { anyOf, resourcesOfType, resourcesUnder, search } from "../../src/codemod/search.ts";
import { literalOf } from "../../src/hcl/access.ts";
import { sourceOf } from "../../src/terraform/config/call-source.ts";
import { hasState } from "../../src/terraform/config/declaration.ts";
import {
  argumentFor,
  dependenciesOf,
  type GraphNode,
  isUnreadCall,
  nodesReadBy,
  upstreamOf,
} from "../../src/terraform/graph/graph.ts";
import { EACH } from "../../src/terraform/graph/scope.ts";
import { traceArgument } from "../../src/terraform/graph/trace.ts";
import { clustersOf, isOfKind, mayBeOn, vpcsUpstreamOf } from "./controller.ts";
import { flatten, instancesInDeployments, partialArguments } from "./partial-value.ts";
import { WORKLOADS } from "./workloads.ts";

const NODES = ["aws_eks_node_group", "aws_eks_fargate_profile", "aws_autoscaling_group"];
const NODES_MODULE = /\/\/modules\/(eks-managed-node-group|self-managed-node-group|fargate-profile)\b/;
const CLUSTER_PARTS = [...NODES, "aws_eks_addon", "aws_eks_access_policy_association"];
/** The add-ons without which a pod has no network or no credentials. */
const VITAL_ADDON = /^(vpc-cni|coredns|kube-proxy|eks-pod-identity-agent)$/;
const ROUTES = ["aws_route", "aws_route_table_association", "aws_default_route_table"];
const POLICIES = ["aws_iam_role_policy", "aws_iam_role_policy_attachment", "aws_iam_policy_attachment"];
/** The inputs with which the public IAM and pod identity modules give the controller its policy. */
const POLICY_FLAG = /attach_(aws_lb|load_balancer)_controller_policy/;
/** What gives the controller's pods their role. */
const IDENTITIES = ["aws_eks_pod_identity_association", "kubernetes_service_account", "kubernetes_service_account_v1"];
const ROLE = { type: "aws_iam_role", outputs: /(^|role_)arn$/ };
const ACCOUNT_NAME = /(load.?balancer|lb).?controller/;

/** What must still be there while the controller removes a load balancer. */
export interface Prerequisites {
  controller: GraphNode;
  /** The controller's cluster and VPC. Where a module holds one, the nodes or routes are in there too. */
  clustersAndVpcs: GraphNode[];
  /** The controller's service account, IAM policies, nodes and routes to the AWS API. */
  parts: GraphNode[];
}

/** What a node waits for, less what this codemod adds. Otherwise one fix would make prerequisites of an app's own blocks. */
function inputsBeforeFix(node: GraphNode): GraphNode[] {
  const { path, declaration } = node;
  if (Object.hasOwn(WORKLOADS, declaration.type ?? "")) return [];
  const given = argumentFor(node);
  const value = given && dependencyListAt(given.node)?.items[0];
  return value && path.parent ? nodesReadBy(path.parent, value) : dependenciesOf(node);
}

function belongsTo(node: GraphNode, owners: readonly GraphNode[]): boolean {
  return upstreamOf([node], inputsBeforeFix).some((read) => owners.includes(read));
}

function namesAccount(identity: GraphNode): boolean {
  return instancesInDeployments(identity)
    .map((at) => flatten(partialArguments(identity.declaration, at)))
    .some((values) => ACCOUNT_NAME.test(values.get("service_account") ?? values.get("metadata.0.name") ?? ""));
}

function isClusterPart(node: GraphNode): boolean {
  const { declaration } = node;
  if (declaration.kind === "module") return isUnreadCall(node) && NODES_MODULE.test(sourceOf(declaration) ?? "");
  const addon = literalOf(declaration.argument("addon_name")?.node);
  return CLUSTER_PARTS.includes(declaration.type ?? "") && (addon === undefined || VITAL_ADDON.test(String(addon)));
}

/** The IAM roles, and the unreadable modules that hand one out, which these blocks read. */
function rolesOf(readers: readonly GraphNode[]): GraphNode[] {
  const inputsOf = (node: GraphNode): GraphNode[] => {
    const { declaration } = node;
    const passesOn = !hasState(declaration) || readers.includes(node) || IDENTITIES.includes(declaration.type ?? "");
    return passesOn ? dependenciesOf(node) : [];
  };
  const rolesReadBy = (node: GraphNode): GraphNode[] => inputsOf(node).filter((input) => isOfKind(input, node, ROLE));
  return [...new Set(upstreamOf(readers, inputsOf).flatMap(rolesReadBy))];
}

export function prerequisitesOf(controller: GraphNode): Prerequisites {
  const { top } = controller.path;
  const clusters = clustersOf([controller]);
  const vpcs = vpcsUpstreamOf(clusters);
  const mayBeInCluster = (node: GraphNode): boolean => {
    const own = clustersOf([node]);
    return own.length === 0 || own.some((cluster) => clusters.includes(cluster));
  };
  const identities = resourcesUnder(top, IDENTITIES).filter((node) => namesAccount(node) && mayBeInCluster(node));
  const roles = rolesOf([controller, ...identities]);
  const policyModules = search(top, POLICY_FLAG).filter(
    (node) => mayBeOn(node, POLICY_FLAG.exec(node.declaration.text)?.[0] ?? "") && mayBeInCluster(node),
  );
  const policies = resourcesUnder(top, POLICIES).filter((node) =>
    [...traceArgument(node, "role"), ...traceArgument(node, "roles", [EACH])].some(
      ({ block }) => block && roles.includes(block),
    ),
  );
  const nodes = search(top, anyOf(resourcesOfType(CLUSTER_PARTS), NODES_MODULE));
  const parts = [
    ...policyModules,
    ...roles.filter(isUnreadCall),
    ...resourcesUnder(top, ROUTES).filter((node) => belongsTo(node, vpcs)),
    ...nodes.filter((node) => isClusterPart(node) && belongsTo(node, clusters)),
    ...identities,
    ...policies,
  ];
  return { controller, clustersAndVpcs: [...clusters, ...vpcs], parts };
}

import { search } from "../../src/codemod/surroundings.ts";
import { sourceOf } from "../../src/terraform/calls.ts";
import { dependenciesOf, type GraphNode, upstreamOf } from "../../src/terraform/graph.ts";
import { callsPublic } from "../../src/terraform/public-modules.ts";
import { partsRead, providersOf } from "../../src/terraform/waits.ts";
import { UNKNOWN } from "./sketch.ts";
import { readersOf } from "./workloads.ts";

export const CONTROLLER = /aws.load.balancer.controller/;

/** What keeps the controller running and in reach of AWS, by the kind of block that it belongs to. */
const ATTACHMENTS = {
  cluster: /^aws_eks_(node_group|fargate_profile|addon|pod_identity_association|access_policy_association)$/,
  vpc: /^aws_(route|route_table_association)$/,
  role: /^aws_iam_role_policy(_attachment)?$/,
};
const ATTACHMENT_TEXT = /"?aws_(eks_|route|iam_role_policy)\w*(?![\w.])/;
/** The inputs with which the public IAM and pod identity modules give the controller its policy. */
const POLICY_FLAG = /attach_(aws_lb|load_balancer)_controller_policy/;

export function isAddons({ declaration }: GraphNode): boolean {
  return declaration.kind === "module" && /eks-blueprints-addons/.test(sourceOf(declaration) ?? "");
}

function isOpaque({ path, declaration, isStart }: GraphNode): boolean {
  return declaration.kind === "module" && !isStart && !path.child(declaration);
}

/** Whether an argument is true, or not known, in some deployment. */
export function mayBeOn(node: GraphNode, flag: string): boolean {
  if (!node.declaration.argument(flag)) return false;
  return readersOf(node).some((read) => read(flag).some((value) => value === "true" || value === UNKNOWN));
}

export function installsChart(node: GraphNode, chart: RegExp): boolean {
  if (node.declaration.type !== "helm_release" && !(isOpaque(node) && node.declaration.argument("chart"))) return false;
  return readersOf(node).some((read) => chart.test(String(read("chart")[0])));
}

export function isController(node: GraphNode): boolean {
  if (isAddons(node)) return mayBeOn(node, "enable_aws_load_balancer_controller");
  return installsChart(node, /(^|\/)aws-load-balancer-controller(-[\d.]+\.tgz)?$/);
}

function inputsOf(node: GraphNode): GraphNode[] {
  return [...dependenciesOf(node), ...providersOf(node)];
}

/** The blocks upstream that are of a type, or are unreadable modules whose outputs show that they hold one. */
function upstreamOfKind(
  starts: readonly GraphNode[],
  kind: { type: string; outputs: RegExp; module: "eks" | "vpc" },
): GraphNode[] {
  const found = new Set<GraphNode>();
  const follow = (node: GraphNode): GraphNode[] =>
    inputsOf(node).filter((input) => {
      const parts = isOpaque(input) ? partsRead(node, input) : [];
      const isOne =
        (input.declaration.kind === "resource" && input.declaration.type === kind.type) ||
        (!input.isStart && callsPublic(input, kind.module)) ||
        (parts !== "whole" && [...parts].some((output) => kind.outputs.test(output)));
      if (isOne) found.add(input);
      return !isOne;
    });
  Array.from(upstreamOf(starts, follow));
  return [...found];
}

/** The clusters in this state that a node is configured for. */
export function clustersOf(starts: readonly GraphNode[]): GraphNode[] {
  const outputs = /cluster_(name|id|endpoint)$/;
  return upstreamOfKind(starts, { type: "aws_eks_cluster", outputs, module: "eks" });
}

/** What must still be there while the controller removes a load balancer: itself, its role, its nodes, its way out. */
export function supportsOf(controller: GraphNode): GraphNode[] {
  const { top } = controller.path;
  const clusters = clustersOf([controller]);
  const vpcs = upstreamOfKind(clusters, { type: "aws_vpc", outputs: /vpc_id|subnet/, module: "vpc" });
  const pastValues = (node: GraphNode): GraphNode[] =>
    node === controller || !/^(resource|module)$/.test(node.declaration.kind) ? dependenciesOf(node) : [];
  const roles = [...upstreamOf([controller], pastValues)].filter(
    ({ declaration }) => declaration.type === "aws_iam_role",
  );
  const owners = { cluster: clusters, vpc: vpcs, role: roles };
  const attachments = search(top, ATTACHMENT_TEXT).filter((node) =>
    Object.entries(ATTACHMENTS).some(
      ([kind, types]) =>
        types.test(node.declaration.type ?? "") &&
        [...upstreamOf([node])].some((read) => owners[kind as keyof typeof owners].includes(read)),
    ),
  );
  const policies = search(top, POLICY_FLAG).filter((node) => {
    const own = clustersOf([node]);
    const flag = POLICY_FLAG.exec(node.declaration.text)?.[0] ?? "";
    return mayBeOn(node, flag) && (own.length === 0 || own.some((cluster) => clusters.includes(cluster)));
  });
  return [controller, ...clusters, ...vpcs, ...policies, ...attachments];
}

import { literalOf } from "../../src/hcl/access.ts";
import { sourceOf } from "../../src/terraform/config/calls.ts";
import { dependenciesOf, type GraphNode, isUnreadCall, upstreamOf } from "../../src/terraform/graph/graph.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import { partsRead, providersOf } from "../../src/terraform/graph/waits.ts";
import { PLACEHOLDER } from "./partial-value.ts";
import { readersOf } from "./workloads.ts";

/** The chart's name may come from a local or a caller, so any chart that is not written out can be the controller. */
export const CONTROLLER =
  /^(?:module\b|resource\s*(?:\/\*|"?helm_release))[^]*?(?:aws.load.balancer.controller|\bchart\s*=\s*(?!\s|"[^"$%]*"))/;
const FLAG = "enable_aws_load_balancer_controller";

/** The add-ons module or a copy of it, but not a wrapper that only shares its name. */
export function isAddons({ path, declaration }: GraphNode): boolean {
  if (declaration.kind !== "module" || !/eks-blueprints-addons/.test(sourceOf(declaration) ?? "")) return false;
  const child = path.child(declaration);
  return !child || child.module.declaration(`var.${FLAG}`) !== undefined;
}

/** Whether an argument is true, or not known, in some deployment. */
export function mayBeOn(node: GraphNode, flag: string): boolean {
  if (!node.declaration.argument(flag)) return false;
  return readersOf(node).some((read) => read(flag).some((value) => value === "true" || value === PLACEHOLDER));
}

export function installsChart(node: GraphNode, chart: RegExp): boolean {
  const written =
    (node.declaration.type === "helm_release" || isUnreadCall(node)) && node.declaration.argument("chart");
  if (!written) return false;
  const name = literalOf(written.node);
  if (name !== undefined && !chart.test(String(name))) return false;
  return readersOf(node).some((read) => chart.test(String(read("chart")[0])));
}

export function isController(node: GraphNode): boolean {
  if (isAddons(node)) return mayBeOn(node, FLAG);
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
      const parts = isUnreadCall(input) ? partsRead(node, input) : [];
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

/** The VPCs in this state that clusters are built in. */
export function vpcsUpstreamOf(clusters: readonly GraphNode[]): GraphNode[] {
  return upstreamOfKind(clusters, { type: "aws_vpc", outputs: /vpc_id|subnet/, module: "vpc" });
}

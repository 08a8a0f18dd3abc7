import { literalOf } from "../../src/hcl/access.ts";
import { sourceOf } from "../../src/terraform/config/call-source.ts";
import { dependenciesOf, type GraphNode, isUnreadCall, upstreamOf } from "../../src/terraform/graph/graph.ts";
import { callsPublic, type PublicModule } from "../../src/terraform/graph/public-modules.ts";
import { partsRead, providersOf } from "../../src/terraform/graph/waits.ts";
import { PLACEHOLDER } from "./partial-value.ts";
import { valuesOf } from "./workloads.ts";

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
  return valuesOf(node, flag).some((value) => value === "true" || value === PLACEHOLDER);
}

export function installsChart(node: GraphNode, chart: RegExp): boolean {
  const written =
    (node.declaration.type === "helm_release" || isUnreadCall(node)) && node.declaration.argument("chart");
  if (!written) return false;
  const name = literalOf(written.node);
  if (name !== undefined && !chart.test(String(name))) return false;
  return valuesOf(node, "chart").some((value) => chart.test(String(value)));
}

export function isController(node: GraphNode): boolean {
  if (isAddons(node)) return mayBeOn(node, FLAG);
  return installsChart(node, /(^|\/)aws-load-balancer-controller(-[\d.]+\.tgz)?$/);
}

function inputsOf(node: GraphNode): GraphNode[] {
  return [...dependenciesOf(node), ...providersOf(node)];
}

/** What shows a node to be an object of some kind, or to hold one. */
interface Kind {
  type: string;
  /** The outputs by which a module that cannot be read shows that it holds one. */
  outputs: RegExp;
  module?: PublicModule;
}

/** Whether a node is of a kind, going by what another reads of it. */
export function isOfKind(node: GraphNode, reader: GraphNode, { type, outputs, module }: Kind): boolean {
  if (!isUnreadCall(node)) return node.declaration.kind === "resource" && node.declaration.type === type;
  const parts = partsRead(reader, node);
  return (
    (!!module && callsPublic(node, module)) || (parts !== "whole" && parts.values().some((name) => outputs.test(name)))
  );
}

/** The nearest blocks of a kind that some nodes wait for. */
function upstreamOfKind(starts: readonly GraphNode[], kind: Kind): GraphNode[] {
  const readers = upstreamOf(starts, (node) => inputsOf(node).filter((input) => !isOfKind(input, node, kind)));
  return [...new Set(readers.flatMap((node) => inputsOf(node).filter((input) => isOfKind(input, node, kind))))];
}

/** The clusters in this state that a node is configured for. */
export function clustersOf(starts: readonly GraphNode[]): GraphNode[] {
  return upstreamOfKind(starts, { type: "aws_eks_cluster", outputs: /cluster_(name|id|endpoint)$/, module: "eks" });
}

/** The VPCs in this state that clusters are built in. */
export function vpcsUpstreamOf(clusters: readonly GraphNode[]): GraphNode[] {
  return upstreamOfKind(clusters, { type: "aws_vpc", outputs: /vpc_id|subnet/, module: "vpc" });
}

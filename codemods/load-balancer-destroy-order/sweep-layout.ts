import { type DependencySite, inputSiteOf } from "../../src/codemod/dependency-site.ts";
import { localNameOf, nearestNameOf } from "../../src/codemod/ordering.ts";
import { anyOf, resourcesOfType, search } from "../../src/codemod/search.ts";
import { deferredRead, dependsOnModuleBehind } from "../../src/codemod/updates.ts";
import { parseExpression } from "../../src/hcl/expression-text.ts";
import { type Refusal, refuse } from "../../src/refactor/refusal.ts";
import { addressFrom } from "../../src/refactor/wording.ts";
import type { Declaration, Located } from "../../src/terraform/config/declaration.ts";
import type { ModulePath } from "../../src/terraform/config/module-path.ts";
import type { Module } from "../../src/terraform/config/module.ts";
import { isToggle, mayCoexist } from "../../src/terraform/deployments/block-instances.ts";
import { pathsTo } from "../../src/terraform/deployments/callers.ts";
import { type GraphNode, nodeAt, nodesReadBy, reaches } from "../../src/terraform/graph/graph.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import { argumentExpressions, type ScopedExpression } from "../../src/terraform/graph/scope.ts";
import { traceUnchanged } from "../../src/terraform/graph/trace.ts";
import { providersOf } from "../../src/terraform/graph/waits.ts";
import { isThirdParty, partsWithFlag } from "../shared/create-before-destroy.ts";
import { type ExportedValue, gatewayIdOf, narrowDependency, onlyInstanceOf, outputGiving } from "../shared/outputs.ts";
import { whyNoTerraformData } from "../shared/terraform-data.ts";
import {
  EKS_SUBNETS,
  GATEWAY_TYPES,
  isGateway,
  PUBLIC_VPC,
  publicTiersOf,
  sharedWith,
  type Vpc,
  vpcsAround,
} from "../shared/vpc.ts";

/** Where a cluster's sweep goes, and the expressions that it is made of. */
export interface SweepLayout {
  /** The innermost module that holds both the cluster and its VPC. */
  path: ModulePath;
  /** The cluster, or the call in that module that leads to it. */
  cluster: Declaration;
  name: Located;
  vpcArn: string;
  /** The subnets and the internet gateway. */
  dependsOn: string[];
  /** Where the cluster comes to depend on the sweep. */
  site: DependencySite;
  /** The cluster has `create_before_destroy`, which will spread through the sweep. */
  spreadsFlag: boolean;
}

/** Why there can be no sweep. The report gives the next step, which is the same for every cause. */
export function noSweep(why: string): Refusal {
  return refuse("outside-state", why, "");
}

/** Whether a block has at most one instance for each instance of the module at `path`. */
function isSingleBelow(path: ModulePath, { path: own, declaration }: GraphNode, skipped = 0): boolean {
  return [...own.calls, declaration].slice(path.calls.length + skipped).every(onlyInstanceOf);
}

/** The expression in the module at `path` that is exactly the cluster's name. */
function nameOf(cluster: GraphNode, path: ModulePath): Located | undefined {
  // Version 21 of the public module renamed `cluster_name` to `name`.
  const argument = cluster.declaration.argument("cluster_name") ? "cluster_name" : "name";
  const [name] = argumentExpressions(cluster, argument);
  const isAtPath = ({ owner }: ScopedExpression): boolean => owner.path === path;
  return name && [name, ...traceUnchanged(name, isAtPath)].find(isAtPath);
}

function siteOf(cluster: GraphNode, path: ModulePath, vpcs: readonly Vpc[]): DependencySite | undefined {
  if (cluster.path !== path) {
    const inputs = vpcs.flatMap(({ hops }) => hops.flatMap(({ node, steps }) => inputSiteOf(node, steps) ?? []));
    return inputs.find(({ block }) => block.path === path && cluster.path.calls.includes(block.declaration));
  }
  const name = EKS_SUBNETS.find((one) => cluster.declaration.argument(one));
  return { block: cluster, argument: name === undefined ? undefined : { name, steps: [] } };
}

function arnOf(vpc: GraphNode, path: ModulePath): string | undefined {
  const target = localNameOf(vpc, path);
  if (!target || !isSingleBelow(path, vpc)) return undefined;
  const name = outputGiving(nodeAt(path, target), { block: vpc, name: callsPublic(vpc, "vpc") ? "vpc_arn" : "arn" });
  const reference = name && `${onlyInstanceOf(target)}.${name}`;
  return reference && isToggle(target) ? `try(${reference}, null)` : reference;
}

/** The subnets and the internet gateway of a VPC, none of which can be deleted while a load balancer is left. */
function blockedIn(vpc: Vpc, top: Module): ExportedValue[] {
  const found = search(top, anyOf(resourcesOfType(["aws_subnet", ...GATEWAY_TYPES]), PUBLIC_VPC));
  return found.flatMap((block) => {
    const isSubnet = block.declaration.type === "aws_subnet";
    const tiers = callsPublic(block, "vpc") ? publicTiersOf(block) : [];
    const values = [
      ...(isSubnet ? [{ block, name: "id" }] : tiers.map((tier) => ({ block, name: `${tier}_subnets` }))),
      ...(isGateway(block) ? [gatewayIdOf(block)] : []),
    ];
    return values.length > 0 && sharedWith(block, [vpc]).length > 0 && mayCoexist(top, [block]) ? values : [];
  });
}

function hasSameProvider(a: GraphNode, b: GraphNode): boolean {
  const [ours, theirs] = [a, b].map((node) => providersOf(node).find(({ declaration }) => declaration.name === "aws"));
  return ours === theirs;
}

/** What makes a cluster unfit for a sweep in the module at `path`, whatever the sweep would hold. */
function whyUnfit(cluster: GraphNode, vpc: GraphNode, path: ModulePath, local: Declaration): string | undefined {
  if (isThirdParty(path.module)) return "the cluster and its VPC are in a published module";
  if (whyNoTerraformData(path)) return "terraform_data needs Terraform 1.4, which required_version rules out";
  if (!hasSameProvider(cluster, vpc)) return "the cluster and its VPC have different providers, and perhaps accounts";
  const isCounted = local.argument("count") && !isToggle(local);
  return isCounted || !isSingleBelow(path, cluster, 1) ? `${local.address} makes several clusters` : undefined;
}

/** What the sweep would do to the plan besides its own creation. */
function whyHarmful({ path, cluster, name, site }: SweepLayout, dependsOn: readonly string[]): string | undefined {
  const meta = ["count", "for_each"].flatMap((one) => cluster.argument(one) ?? []);
  const read = [...[name, ...meta].map(({ node }) => node), ...dependsOn.map((text) => parseExpression(text, "tfmod"))];
  for (const at of new Set([path, ...pathsTo(path.module)])) {
    const child = site.argument && at.child(cluster);
    const variable = child?.module.declaration(`var.${site.argument?.name}`);
    const waiting = child && variable ? nodeAt(child, variable) : nodeAt(at, cluster);
    const starts = read.flatMap((node) => nodesReadBy(at, node));
    if (reaches(starts, (node) => node === waiting))
      return `the VPC reads from ${cluster.address}, which would make a cycle`;
    const deferred = deferredRead(at, (source) => dependsOnModuleBehind(source, waiting));
    if (deferred) {
      return `the depends_on of ${addressFrom(at.top, deferred)} would put off data sources until the sweep is created, which can replace resources`;
    }
  }
  return undefined;
}

export function layOutSweep(cluster: GraphNode): SweepLayout | Refusal {
  const vpcs = vpcsAround(cluster).filter(({ block }) => block && isVpc(block));
  const [vpc] = vpcs;
  if (!vpc?.block || vpcs.some(({ block }) => block !== vpc.block)) {
    return noSweep("the cluster's subnets do not lead to one VPC that this code creates");
  }
  const { path, declaration: local } = nearestNameOf(cluster, vpc.block.path);
  const unfit = whyUnfit(cluster, vpc.block, path, local);
  if (unfit) return noSweep(unfit);
  const [name, site, vpcArn] = [nameOf(cluster, path), siteOf(cluster, path, vpcs), arnOf(vpc.block, path)];
  if (!name) return noSweep(`no argument of ${local.address} is the cluster's name`);
  if (!site) return noSweep(`no argument of ${local.address} can carry a dependency to the cluster`);
  if (!vpcArn) return noSweep(`${localNameOf(vpc.block, path)?.address} does not give the ARN of a single VPC`);

  const spreadsFlag = partsWithFlag(cluster) !== undefined;
  const dependsOn = dependenciesOn(blockedIn(vpc, path.top), path, spreadsFlag);
  if (!Array.isArray(dependsOn)) return dependsOn;
  const layout = { path, cluster: local, name, vpcArn, dependsOn, site, spreadsFlag };
  const harm = whyHarmful(layout, [vpcArn, ...dependsOn]);
  return harm ? noSweep(harm) : layout;
}

function isVpc(block: GraphNode): boolean {
  return (block.declaration.kind === "resource" && block.declaration.type === "aws_vpc") || callsPublic(block, "vpc");
}

function dependenciesOn(values: readonly ExportedValue[], path: ModulePath, spreadsFlag: boolean): string[] | Refusal {
  const references = new Set<string>();
  for (const value of values) {
    const whole = spreadsFlag ? undefined : localNameOf(value.block, path)?.address;
    const reference = narrowDependency(path, value) ?? whole;
    if (!reference) return noSweep(`no output gives the IDs of ${addressFrom(path.top, value.block)}`);
    references.add(reference);
  }
  return [...references];
}

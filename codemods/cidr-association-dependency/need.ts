import { library } from "../../src/evaluate/functions/libraries.ts";
import { isSequence, unknown, type Value } from "../../src/evaluate/value.ts";
import type { GraphNode } from "../../src/terraform/graph.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import { casesOf, isToggle, occurrencesOf, type Sample, samplesOf } from "../../src/terraform/occurrences.ts";
import { argumentSites, type Site, within } from "../../src/terraform/sites.ts";
import { type Origin, trace } from "../../src/terraform/trace.ts";
import { awaitedBy, includesPart } from "../../src/terraform/waits.ts";
import type { Vpc } from "./vpc.ts";

/** How many nested `cidrsubnet` calls are looked through. */
const MAX_DIVISIONS = 8;

/** Whether a subnet lies in the range of an association that it does not wait for. */
type Need = "certain" | "possible" | undefined;

/** The same name serves on the VPC, the association and the subnet. */
function rangeArgument(association: GraphNode): string {
  return association.declaration.type?.includes("ipv6") ? "ipv6_cidr_block" : "cidr_block";
}

/** Each range that an association adds, keyed by the part of the block that one must wait for. */
function rangesOf(root: ModuleInstance, association: GraphNode): Sample[] {
  const { declaration } = association;
  if (declaration.kind === "module") {
    return samplesOf(root, association, declaration.argument("secondary_cidr_blocks")?.node).flatMap((sample) =>
      (isSequence(sample.value) ? sample.value.items : [sample.value])
        .filter(({ kind }) => kind !== "null")
        .map((value) => ({ ...sample, key: "vpc_secondary_cidr_blocks", value })),
    );
  }
  const written = declaration.argument(rangeArgument(association));
  const allocated = unknown({ kind: "computed", subject: declaration.address });
  const samples = written
    ? samplesOf(root, association, written.node)
    : occurrencesOf(root, association).map((one) => ({ ...one, value: allocated }));
  return isToggle(declaration) ? samples.map((sample) => ({ ...sample, key: 0 })) : samples;
}

/** Nothing if either is not a known range. */
function contains(outer: Value | undefined, inner: Value): boolean | undefined {
  if (outer?.kind !== "string" || inner.kind !== "string") return undefined;
  const ip = library("ipaddr.js");
  if (!ip.isValidCIDR(outer.value) || !ip.isValidCIDR(inner.value)) return undefined;
  const [[network, bits], [address, length]] = [ip.parseCIDR(outer.value), ip.parseCIDR(inner.value)];
  return network.kind() === address.kind() && length >= bits && address.match(network, bits);
}

/** The expressions that give a VPC its primary range. */
function primarySites(vpcs: readonly Vpc[], argument: string): Site[] {
  const name = (block: GraphNode): string =>
    block.declaration.kind === "module" ? argument.replace("_block", "") : argument;
  const owners = vpcs.flatMap(({ block }) =>
    block && (block.declaration.kind === "module" || block.declaration.type === "aws_vpc") ? [block] : [],
  );
  return [...new Set(owners)].flatMap((block) => argumentSites(block, name(block)));
}

/** Whether the code takes a range out of the VPC's own, or out of an association that it thereby waits for. */
function isCarvedSafely(site: Site, vpcs: readonly Vpc[], primaries: readonly Origin[], depth = 0): boolean {
  const pathOf = ({ keys, steps }: Origin): string => [...keys, ...steps].map(String).join();
  return trace(site).every((origin) => {
    const { block, site: source, steps } = origin;
    const isSame = (other: Origin): boolean =>
      (block ? other.block === block : other.site.node === source.node) && pathOf(other) === pathOf(origin);
    if (primaries.some(isSame)) return true;
    if (block) {
      const isOwner = vpcs.some((vpc) => vpc.block === block) || block.declaration.type?.endsWith("_association");
      return isOwner && /^(vpc_)?(ipv6_)?cidr(_block)?$/.test(String(steps[0]));
    }
    const whole = source.node.kind === "call" && /^cidrsubnets?$/.test(source.node.name) && source.node.args[0];
    return whole && depth < MAX_DIVISIONS && isCarvedSafely(within(source, whole), vpcs, primaries, depth + 1);
  });
}

export function needOf(subnet: GraphNode, association: GraphNode, vpcs: readonly Vpc[]): Need {
  const argument = rangeArgument(association);
  const [written] = argumentSites(subnet, argument);
  const awaited = written && awaitedBy([subnet]).get(association);
  if (!written || awaited === "whole") return undefined;
  const primaries = primarySites(vpcs, argument);
  const subnetsIn = (root: ModuleInstance): Sample[] => samplesOf(root, subnet, written.node);
  let isPossible = false;
  for (const root of casesOf(subnet.path.top, (root) => [...rangesOf(root, association), ...subnetsIn(root)])) {
    const ranges = rangesOf(root, association).filter(({ key }) => !includesPart(awaited, key));
    if (ranges.length === 0) continue;
    const own = primaries.flatMap(({ owner, node }) => samplesOf(root, owner, node));
    for (const { value } of subnetsIn(root)) {
      if (value.kind === "null" || (value.kind === "string" && value.value === "")) continue;
      const answers = ranges.map((range) => contains(range.value, value));
      if (answers.includes(true)) return "certain";
      const isPrimary = own.length > 0 && own.every((primary) => contains(primary.value, value));
      isPossible ||= answers.includes(undefined) && !isPrimary;
    }
  }
  const origins = primaries.flatMap((site) => trace(site));
  return isPossible && !isCarvedSafely(written, vpcs, origins) ? "possible" : undefined;
}

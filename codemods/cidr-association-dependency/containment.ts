import { library } from "../../src/evaluate/functions/libraries.ts";
import { isSequence, unknown, type Value } from "../../src/evaluate/value.ts";
import {
  blockInstancesOf,
  casesOf,
  type InstanceValue,
  isToggle,
  mayCoexist,
  valuesInInstances,
} from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { argumentExpressions, type ScopedExpression } from "../../src/terraform/graph/scope.ts";
import { includesPart, partsAwaited } from "../../src/terraform/graph/waits.ts";
import type { ModuleInstance } from "../../src/terraform/instances/instance.ts";
import type { Vpc } from "../shared/vpc.ts";
import { isPartOfOtherRange } from "./range-origin.ts";

/** Whether a subnet lies in the range of an association that it does not wait for. */
type Containment = "certain" | "possible" | undefined;

/** The argument that holds a range, which has one name on the VPC, the association and the subnet. */
function rangeArgument(association: GraphNode): string {
  return association.declaration.type?.includes("ipv6") ? "ipv6_cidr_block" : "cidr_block";
}

/** Each range that an association adds, keyed by the part of the block that one must wait for. */
function rangesOf(root: ModuleInstance, association: GraphNode): InstanceValue[] {
  const { declaration } = association;
  if (declaration.kind === "module") {
    return valuesInInstances(root, association, declaration.argument("secondary_cidr_blocks")?.node).flatMap((sample) =>
      (isSequence(sample.value) ? sample.value.items : [sample.value])
        .filter(({ kind }) => kind !== "null")
        .map((value) => ({ ...sample, key: "vpc_secondary_cidr_blocks", value })),
    );
  }
  const written = declaration.argument(rangeArgument(association));
  const allocated = unknown({ kind: "computed", subject: declaration.address });
  const samples = written
    ? valuesInInstances(root, association, written.node)
    : blockInstancesOf(root, association).map((one) => ({ ...one, value: allocated }));
  return isToggle(declaration) ? samples.map((sample) => ({ ...sample, key: 0 })) : samples;
}

/** Whether one CIDR range lies within another. Nothing if either range is not known. */
function contains(outer: Value | undefined, inner: Value): boolean | undefined {
  if (outer?.kind !== "string" || inner.kind !== "string") return undefined;
  const ip = library("ipaddr.js");
  if (!ip.isValidCIDR(outer.value) || !ip.isValidCIDR(inner.value)) return undefined;
  const [[network, bits], [address, length]] = [ip.parseCIDR(outer.value), ip.parseCIDR(inner.value)];
  return network.kind() === address.kind() && length >= bits && address.match(network, bits);
}

/** The expressions that give a VPC its primary range. */
function primaryRanges(vpcs: readonly Vpc[], argument: string): ScopedExpression[] {
  const name = (block: GraphNode): string =>
    block.declaration.kind === "module" ? argument.replace("_block", "") : argument;
  const owners = vpcs.flatMap(({ block }) =>
    block && (block.declaration.kind === "module" || block.declaration.type === "aws_vpc") ? [block] : [],
  );
  return [...new Set(owners)].flatMap((block) => argumentExpressions(block, name(block)));
}

/** `""` and `null` leave a subnet without a range of that family. */
function isRange({ value }: InstanceValue): boolean {
  return value.kind !== "null" && !(value.kind === "string" && value.value === "");
}

/** Whether the subnet lies in a range of the association. `siblings` are the VPC's other associations. */
export function containmentOf(
  subnet: GraphNode,
  association: GraphNode,
  vpcs: readonly Vpc[],
  siblings: () => GraphNode[],
): Containment {
  const argument = rangeArgument(association);
  const [written] = argumentExpressions(subnet, argument);
  const pool = subnet.declaration.argument(argument === "cidr_block" ? "ipv4_ipam_pool_id" : "ipv6_ipam_pool_id");
  const awaited = (written ?? pool) && partsAwaited([subnet], association);
  if (!(written ?? pool) || awaited === "whole") return undefined;
  // IPAM may take the range from any of the VPC's.
  if (!written) return mayCoexist(subnet.path.top, [subnet, association]) ? "possible" : undefined;
  const primaries = primaryRanges(vpcs, argument);
  const subnetsIn = (root: ModuleInstance): InstanceValue[] => valuesInInstances(root, subnet, written.node);
  let isPossible = false;
  for (const root of casesOf(subnet.path.top, (root) => [...rangesOf(root, association), ...subnetsIn(root)])) {
    const ranges = rangesOf(root, association).filter(({ key }) => !includesPart(awaited, key));
    if (ranges.length === 0) continue;
    const own = primaries.flatMap(({ owner, node }) => valuesInInstances(root, owner, node));
    for (const { value } of subnetsIn(root).filter(isRange)) {
      const answers = ranges.map((range) => contains(range.value, value));
      if (answers.includes(true)) return "certain";
      const isPrimary = own.length > 0 && own.every((primary) => contains(primary.value, value));
      isPossible ||= answers.includes(undefined) && !isPrimary;
    }
  }
  if (!isPossible) return undefined;
  const argumentOf = (block: GraphNode): ScopedExpression[] => argumentExpressions(block, argument);
  const others = [...primaries, ...siblings().flatMap(argumentOf)];
  return isPartOfOtherRange(written, vpcs, argumentOf(association), others) ? undefined : "possible";
}

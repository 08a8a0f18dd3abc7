import { literalOf } from "../../src/hcl/access.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { type GraphNode, isManaged } from "../../src/terraform/graph/graph.ts";
import { awaitedBy, includesPart, type Parts } from "../../src/terraform/graph/waits.ts";
import { partsWithFlag, setsFlag } from "../shared/create-before-destroy.ts";

/** Types of which a second object can be created while the first exists, whatever their arguments. */
const MAY_OVERLAP =
  /^(aws_(vpc|default_vpc|eip|ec2_managed_prefix_list|vpc_ipv[46]_cidr_block_association)|random_\w+|time_\w+)$/;
/** The outputs of a module that cannot be read which are taken to come from its VPC alone. */
const VPC_OUTPUT = /^vpc_(id|cidr_block|ipv6_cidr_block)$/;

export function isGroup({ kind, type }: Declaration): boolean {
  return kind === "resource" && type === "aws_security_group";
}

/** Whether AWS makes up a group's name, from `name_prefix` or from nothing, so that a second group can exist. */
export function hasGeneratedName(group: Declaration): boolean {
  const name = group.argument("name");
  return !name || literalOf(name.node) === null;
}

/** A dependency that would take `create_before_destroy` from a group, and whose own replacement might then fail. */
export function harmedBySpread(group: GraphNode): GraphNode | undefined {
  return [...awaitedBy([group])].find(([node, parts]) => mayFailWithFlag(node, parts))?.[0];
}

/** Whether the flag would be new to some parts of a block, and might make their replacement fail. */
function mayFailWithFlag(node: GraphNode, parts: Parts): boolean {
  const { declaration } = node;
  if (!isManaged(node)) return false;
  if (declaration.kind === "module") {
    if (parts === "whole") return partsWithFlag(node) !== "whole";
    return [...parts].some((output) => !VPC_OUTPUT.test(output) && !includesPart(partsWithFlag(node), output));
  }
  const mayOverlap = isGroup(declaration) ? hasGeneratedName(declaration) : MAY_OVERLAP.test(declaration.type ?? "");
  // The flag spreads even to a resource that sets it to false.
  return (!mayOverlap || setsFlag(declaration)) && !partsWithFlag(node);
}

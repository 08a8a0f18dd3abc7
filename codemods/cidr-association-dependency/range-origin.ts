import { sourceOf } from "../../src/terraform/config/call-source.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { argumentExpressions, type ScopedExpression, within } from "../../src/terraform/graph/scope.ts";
import { type Origin, trace } from "../../src/terraform/graph/trace.ts";
import { mayBeSame, type Vpc, vpcsOf } from "../shared/vpc.ts";

/** How many nested divisions of a range are looked through. */
const MAX_DIVISIONS = 8;

function isAmong(origin: Origin, others: readonly Origin[]): boolean {
  const { block, scoped } = origin;
  const pathOf = ({ keys, steps }: Origin): string => [...keys, ...steps].map(String).join();
  return others.some(
    (other) =>
      (block ? other.block === block : other.scoped.node === scoped.node && other.scoped.owner === scoped.owner) &&
      pathOf(other) === pathOf(origin),
  );
}

/** The range that another is cut from: `var.cidr`, in `cidrsubnet(var.cidr, 4, 1)`. */
function parentRangeOf({ block, scoped }: Origin): ScopedExpression | undefined {
  if (block) {
    const isSubnetsModule =
      block.declaration.kind === "module" && /hashicorp\/subnets\/cidr$/.test(sourceOf(block.declaration) ?? "");
    return isSubnetsModule ? argumentExpressions(block, "base_cidr_block")[0] : undefined;
  }
  const parent =
    scoped.node.kind === "call" && /^cidrsubnets?$/.test(scoped.node.name) ? scoped.node.args[0] : undefined;
  return parent && within(scoped, parent);
}

/** Whether a block is one of the VPCs, a lookup of one, or an association, which its reader thereby waits for. */
function ownsRange(block: GraphNode, vpcs: readonly Vpc[]): boolean {
  const { kind, type } = block.declaration;
  const lookedUp = kind === "data" && type === "aws_vpc" ? vpcsOf(block, "id") : [];
  const isVpc = vpcs.some((vpc) => vpc.block === block || lookedUp.some((other) => mayBeSame(vpc, other)));
  return isVpc || type?.endsWith("_association") === true;
}

/** Whether the code cuts a range out of the VPC's `others`, which cannot overlap the association's `own`. */
export function isPartOfOtherRange(
  range: ScopedExpression,
  vpcs: readonly Vpc[],
  own: ScopedExpression[],
  others: ScopedExpression[],
): boolean {
  const [inside, outside] = [own.flatMap((scoped) => trace(scoped)), others.flatMap((scoped) => trace(scoped))];
  const isElsewhere = (scoped: ScopedExpression, depth: number): boolean =>
    trace(scoped).every((origin) => {
      const { block, steps } = origin;
      if (isAmong(origin, inside)) return false;
      if (isAmong(origin, outside)) return true;
      if (block && /^(vpc_)?(ipv6_)?cidr(_block)?$/.test(String(steps[0]))) return ownsRange(block, vpcs);
      const parent = parentRangeOf(origin);
      return parent !== undefined && depth < MAX_DIVISIONS && isElsewhere(parent, depth + 1);
    });
  return isElsewhere(range, 0);
}

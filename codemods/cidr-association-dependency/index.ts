import { defineCodemod } from "../../src/codemod/codemod.ts";
import type { DependencySite } from "../../src/codemod/dependency-site.ts";
import { dependenciesAlong, type Order, Ordering } from "../../src/codemod/ordering.ts";
import { anyOf, callsWith, ChosenBlocks, resourcesOfType, resourcesUnder } from "../../src/codemod/search.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import { addressFrom, listed } from "../../src/refactor/wording.ts";
import { type Declaration, isRepeated } from "../../src/terraform/config/declaration.ts";
import { ignoresChanges } from "../../src/terraform/config/lifecycle.ts";
import { type GraphNode, reaches } from "../../src/terraform/graph/graph.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import { sharedWith, vpcsOf } from "../shared/vpc.ts";
import { containmentOf } from "./containment.ts";

const ASSOCIATION_TYPES = ["aws_vpc_ipv4_cidr_block_association", "aws_vpc_ipv6_cidr_block_association"];
const ASSOCIATIONS = anyOf(resourcesOfType(ASSOCIATION_TYPES), callsWith(/secondary_cidr_blocks/));

export default defineCodemod({
  id: "cidr-association-dependency",
  summary: "A subnet races its VPC's secondary CIDR association",
  trigger: anyOf(resourcesOfType(["aws_subnet"]), ASSOCIATIONS),
  run(blocks: readonly Declaration[], context: Context): Report[] {
    const chosenBlocks = new ChosenBlocks(blocks, context);
    const ordering = new Ordering(context);
    const refused = new Map<Declaration, Report>();
    chosenBlocks.forEachRoot(ASSOCIATIONS, (found, top) => {
      const subnets = resourcesUnder(top, ["aws_subnet"]);
      const associations = found.filter(isAssociation);
      for (const prerequisite of associations) {
        for (const dependent of subnets.filter((subnet) => chosenBlocks.covers([subnet, prerequisite]))) {
          const refusal = context.attempt(() => order(dependent, prerequisite, associations, ordering));
          const block = dependent.declaration;
          if (refusal) refused.set(block, { block, message: describe(block, [{ dependent, prerequisite }]), refusal });
        }
      }
    });
    return [...ordering.reports(describe), ...refused.values()];
  },
});

function isAssociation(node: GraphNode): boolean {
  return ASSOCIATION_TYPES.includes(node.declaration.type ?? "") || callsPublic(node, "vpc");
}

function describe({ module }: Declaration, dependencies: readonly Order[]): string {
  const subnets = listed(dependencies.map(({ dependent }) => addressFrom(module, dependent)));
  const associations = listed(dependencies.map(({ prerequisite }) => addressFrom(module, prerequisite)));
  return `Nothing makes ${subnets} wait for the secondary ranges of ${associations}.`;
}

/** Makes a subnet wait for an association whose range the subnet may lie in. */
function order(
  subnet: GraphNode,
  association: GraphNode,
  all: readonly GraphNode[],
  ordering: Ordering,
): Refusal | undefined {
  const shared = sharedWith(association, vpcsOf(subnet));
  const siblings = (): GraphNode[] =>
    all.filter((other) => other !== association && sharedWith(other, shared).length > 0);
  const containment = shared[0] && containmentOf(subnet, association, shared, siblings);
  if (!containment) return undefined;
  const hops = shared.flatMap((vpc) => vpc.hops);
  const dependencies = dependenciesAlong(hops, subnet, association).map((one) =>
    isInterchangeable(one.site, association)
      ? { ...one, equivalent: `${association.declaration.address}.vpc_id` }
      : one,
  );
  const dependency = ordering.choose(dependencies);
  // A subnet that is always created first cannot have been built in the range, unless the code shows that it is meant to be.
  const comesFirst = !dependency || reaches([association], (node) => node === subnet);
  if (comesFirst && containment !== "certain") return undefined;
  if (dependency) return ordering.add([dependency]);
  const nextStep =
    "The subnet's VPC ID passes nowhere that can wait for the association. Move the two into one module.";
  return { reason: "no-route", nextStep };
}

/** Whether the argument is the very expression that a single association takes as its `vpc_id`. */
function isInterchangeable({ block, argument }: DependencySite, association: GraphNode): boolean {
  const { declaration, path } = association;
  if (!argument || path !== block.path || declaration.kind !== "resource" || isRepeated(declaration)) return false;
  if (ignoresChanges(declaration, "vpc_id")) return false;
  const [ours, theirs] = [block.declaration.argument(argument.name), declaration.argument("vpc_id")];
  return ours !== undefined && ours.file.slice(ours.node) === theirs?.file.slice(theirs.node);
}

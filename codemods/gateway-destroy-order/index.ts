import { defineCodemod } from "../../src/codemod/codemod.ts";
import { dependenciesAlong, type Order, Ordering } from "../../src/codemod/ordering.ts";
import { anyOf, ChosenBlocks, resourcesOfType, resourcesUnder } from "../../src/codemod/search.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import { addressFrom, listed } from "../../src/refactor/wording.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { mayCoexist } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { partsAwaited } from "../../src/terraform/graph/waits.ts";
import { mayDiffer } from "../shared/arguments.ts";
import { gatewayIdOf, narrowDependency } from "../shared/outputs.ts";
import { GATEWAY_TYPES, isGateway, PUBLIC_VPC, sharedWith, vpcsAround } from "../shared/vpc.ts";

const GATEWAYS = anyOf(resourcesOfType(GATEWAY_TYPES), PUBLIC_VPC);

const facesInternet = (balancer: GraphNode): boolean =>
  mayDiffer(balancer, "internal", "true") && mayDiffer(balancer, "load_balancer_type", "gateway");

/** Whether a resource may map a public address in the VPC that it lies in, by the resource's type. */
const MAY_BE_PUBLIC: Record<string, (resource: GraphNode) => boolean> = {
  aws_alb: facesInternet,
  aws_eip: () => true,
  aws_eip_association: () => true,
  aws_elb: facesInternet,
  aws_lb: facesInternet,
  aws_nat_gateway: (gateway) => mayDiffer(gateway, "connectivity_type", "private"),
};
const PUBLIC_TYPES = Object.keys(MAY_BE_PUBLIC);

/** The outputs of the public VPC module that wait for its internet gateway. */
const AFTER_GATEWAY = /^(igw_|natgw_|public_internet_gateway_)/;

export default defineCodemod({
  id: "gateway-destroy-order",
  summary: "An internet gateway is detached while a public address is still mapped in its VPC",
  trigger: anyOf(resourcesOfType(PUBLIC_TYPES), GATEWAYS),
  run(blocks: readonly Declaration[], context: Context): Report[] {
    const chosenBlocks = new ChosenBlocks(blocks, context);
    const ordering = new Ordering(context);
    const refused = new Map<Declaration, Report>();
    chosenBlocks.forEachRoot(GATEWAYS, (found, top) => {
      for (const dependent of resourcesUnder(top, PUBLIC_TYPES)) {
        for (const prerequisite of found.filter((gateway) => chosenBlocks.covers([dependent, gateway]))) {
          const refusal = context.attempt(() => order(dependent, prerequisite, ordering));
          const block = dependent.declaration;
          if (refusal) refused.set(block, { block, message: describe(block, [{ dependent, prerequisite }]), refusal });
        }
      }
    });
    return [...ordering.reports(describe), ...refused.values()];
  },
});

function describe({ module }: Declaration, pairs: readonly Order[]): string {
  const resources = listed(pairs.map(({ dependent }) => addressFrom(module, dependent)));
  const gateways = pairs.map(
    ({ prerequisite }) =>
      `${prerequisite.declaration.kind === "module" ? "the internet gateway of " : ""}${addressFrom(module, prerequisite)}`,
  );
  return `Nothing makes ${resources} wait for ${listed(gateways)}, which cannot be detached while a public address is mapped.`;
}

function waitsFor(resource: GraphNode, gateway: GraphNode): boolean {
  const parts = partsAwaited([resource], gateway);
  if (!parts || parts === "whole" || gateway.declaration.kind === "resource") return parts !== undefined;
  return [...parts].some((output) => AFTER_GATEWAY.test(output));
}

/** Makes a resource with a public address wait for the internet gateway of its VPC. */
function order(resource: GraphNode, gateway: GraphNode, ordering: Ordering): Refusal | undefined {
  const shared = isGateway(gateway) ? sharedWith(gateway, vpcsAround(resource)) : [];
  if (shared.length === 0 || waitsFor(resource, gateway)) return undefined;
  const mayBePublic = MAY_BE_PUBLIC[resource.declaration.type ?? ""]?.(resource);
  if (!mayBePublic || !mayCoexist(resource.path.top, [resource, gateway])) return undefined;
  const hops = shared.flatMap((vpc) => vpc.hops);
  const dependency = ordering.choose(dependenciesAlong(hops, resource, gateway));
  if (!dependency) {
    const nextStep = "Its subnet's ID passes nowhere that can wait for the gateway. Move the two into one module.";
    return { reason: "no-route", nextStep };
  }
  return ordering.add([
    { ...dependency, reference: narrowDependency(dependency.site.block.path, gatewayIdOf(gateway)) },
  ]);
}

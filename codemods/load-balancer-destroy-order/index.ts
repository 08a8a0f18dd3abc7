import { defineCodemod } from "../../src/codemod/codemod.ts";
import { type DependencySite, inputSiteOf } from "../../src/codemod/dependency-site.ts";
import { dependenciesAt, type Dependency, localNameOf, nearestNameOf, Ordering } from "../../src/codemod/ordering.ts";
import { anyOf, ChosenBlocks, resourcesOfType, resourcesUnder } from "../../src/codemod/search.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import { addressFrom, listed } from "../../src/refactor/wording.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { callerOf, type GraphNode, upstreamOf } from "../../src/terraform/graph/graph.ts";
import { awaitedBy, providersOf } from "../../src/terraform/graph/waits.ts";
import { clustersOf, CONTROLLER, isAddons, isController } from "./controller.ts";
import { reportOutsideState } from "./outside-state.ts";
import { type Prerequisites, prerequisitesOf } from "./prerequisites.ts";
import { Sweeps } from "./sweep.ts";
import { reportWait } from "./wait.ts";
import { createsLoadBalancer, WORKLOADS } from "./workloads.ts";

const WORKLOAD_TYPES = Object.keys(WORKLOADS);

export default defineCodemod({
  id: "load-balancer-destroy-order",
  summary: "The AWS Load Balancer Controller is destroyed before its load balancers, which then block the VPC",
  trigger: anyOf(resourcesOfType(WORKLOAD_TYPES), CONTROLLER),
  run(blocks: readonly Declaration[], context: Context): Report[] {
    const chosenBlocks = new ChosenBlocks(blocks, context);
    const ordering = new Ordering(context);
    const sweeps = new Sweeps(context);
    const others: (Report | undefined)[] = [];
    chosenBlocks.forEachRoot(CONTROLLER, (found, top) => {
      for (const controller of found.filter((node) => context.attempt(() => !isInAddons(node) && isController(node)))) {
        const workloads = resourcesUnder(top, WORKLOAD_TYPES).filter((node) =>
          context.attempt(() => isServedBy(node, controller)),
        );
        if (chosenBlocks.covers([controller]))
          others.push(reportOutsideState(controller, workloads.length > 0, sweeps));
        const chosen = workloads.filter((workload) => chosenBlocks.covers([workload, controller]));
        if (chosen.length === 0) continue;
        const prerequisites = prerequisitesOf(controller);
        for (const workload of chosen) {
          others.push(context.attempt(() => order(workload, prerequisites, ordering)));
          others.push(context.attempt(() => reportWait(workload)));
        }
      }
    });
    // A module that several roots call is met once for each.
    const keyOf = ({ block, message }: Report): string => [block.module.dir, block.address, message].join();
    const distinct = new Map(others.flatMap((report) => (report ? [[keyOf(report), report]] : [])));
    return [...distinct.values(), ...ordering.reports(describe)];
  },
});

/** The add-ons module is judged by its inputs, whether or not it has been downloaded. */
function isInAddons({ path }: GraphNode): boolean {
  const caller = callerOf(path);
  return caller !== undefined && (isAddons(caller) || isInAddons(caller));
}

function isServedBy(workload: GraphNode, controller: GraphNode): boolean {
  if (workload === controller || isInAddons(workload) || !createsLoadBalancer(workload)) return false;
  const [ours, theirs] = [clustersOf(providersOf(workload)), clustersOf([controller])];
  return ours.length === 0 || theirs.length === 0 || ours.some((cluster) => theirs.includes(cluster));
}

function describe({ module }: Declaration, dependencies: readonly Pick<Dependency, "dependent" | "target">[]): string {
  const workloads = listed(dependencies.map(({ dependent }) => addressFrom(module, dependent)));
  const targets = listed(dependencies.map(({ target }) => target.address));
  return `terraform destroy can remove ${targets} before the load balancer of ${workloads} is gone.`;
}

/** The prerequisites that a workload does not yet wait for, less the resources that another prerequisite waits for. */
function missingFrom(workload: GraphNode, { controller, clustersAndVpcs, parts }: Prerequisites): GraphNode[] {
  const awaited = awaitedBy([workload]);
  const all = new Set([controller, ...clustersAndVpcs.map((block) => nearestNameOf(block, workload.path)), ...parts]);
  const missing = [...all].filter((prerequisite) => awaited.get(prerequisite) !== "whole");
  return missing.filter(
    (prerequisite) =>
      prerequisite.declaration.kind === "module" ||
      prerequisite === controller ||
      !missing.some((other) => other !== prerequisite && awaitedBy([other]).get(prerequisite) === "whole"),
  );
}

/** Makes a workload wait for each missing prerequisite, or reports why that cannot be written. */
function order(workload: GraphNode, prerequisites: Prerequisites, ordering: Ordering): Report | undefined {
  const named = missingFrom(workload, prerequisites);
  // The workload is about to wait for the prerequisites in its module, so their inputs can carry a dependency too.
  const beside = named.filter((prerequisite) => localNameOf(prerequisite, workload.path));
  const inputs = new Set([workload, ...beside].flatMap((start) => [...upstreamOf([start])]));
  const routes = [...inputs].filter(({ path }) => localNameOf(workload, path));
  const sites: DependencySite[] = [{ block: workload }, ...routes.flatMap((node) => inputSiteOf(node, []) ?? [])];
  const dependencies = named.flatMap(
    (prerequisite) => ordering.choose(dependenciesAt(sites, { dependent: workload, prerequisite })) ?? [],
  );
  const noRoute: Refusal = {
    reason: "no-route",
    nextStep:
      "It reads no input of its module that can carry the dependency. Make it read one that the caller sets, then run tfmod again.",
  };
  const refusal = dependencies.length < named.length ? noRoute : ordering.add(dependencies);
  const block = workload.declaration;
  const wanted = named.map((prerequisite) => ({
    dependent: workload,
    target: localNameOf(prerequisite, workload.path) ?? prerequisite.declaration,
  }));
  return refusal && { block, message: describe(block, wanted), refusal };
}

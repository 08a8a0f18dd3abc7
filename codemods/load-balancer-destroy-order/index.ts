import { defineCodemod } from "../../src/codemod/codemod.ts";
import { handleOn, inputPlace, type Link, Ordering, type Place } from "../../src/codemod/ordering.ts";
import { anyOf, resourcesOfType, search, Surroundings } from "../../src/codemod/surroundings.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import { addressFrom, listed } from "../../src/refactor/wording.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import type { ModulePath } from "../../src/terraform/config/module-path.ts";
import { type GraphNode, nodeAt, upstreamOf } from "../../src/terraform/graph/graph.ts";
import { awaitedBy, providersOf } from "../../src/terraform/graph/waits.ts";
import { clustersOf, CONTROLLER, isAddons, isController } from "./controller.ts";
import { reportOutside } from "./outside.ts";
import { type Supports, supportsOf } from "./supports.ts";
import { reportWait } from "./wait.ts";
import { createsLoadBalancer, WORKLOADS } from "./workloads.ts";

const WORKLOAD = resourcesOfType(Object.keys(WORKLOADS));

export default defineCodemod({
  id: "load-balancer-destroy-order",
  summary: "The AWS Load Balancer Controller is destroyed before its load balancers, which then block the VPC",
  trigger: anyOf(WORKLOAD, CONTROLLER),
  run(blocks: readonly Declaration[], context: Context): Report[] {
    const surroundings = new Surroundings(blocks, context);
    const ordering = new Ordering(context);
    const others: (Report | undefined)[] = [];
    surroundings.forEachRoot(CONTROLLER, (found, top) => {
      for (const controller of found.filter((node) => context.attempt(() => !isInAddons(node) && isController(node)))) {
        const workloads = search(top, WORKLOAD).filter((node) => context.attempt(() => isServedBy(node, controller)));
        if (surroundings.covers([controller])) others.push(reportOutside(controller, workloads.length > 0));
        const chosen = workloads.filter((workload) => surroundings.covers([workload, controller]));
        if (chosen.length === 0) continue;
        const supports = supportsOf(controller);
        for (const workload of chosen) {
          others.push(context.attempt(() => order(workload, supports, ordering)));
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
function isInAddons({ path: { parent, call } }: GraphNode): boolean {
  const caller = parent && call && nodeAt(parent, call);
  return caller !== undefined && (isAddons(caller) || isInAddons(caller));
}

function isServedBy(workload: GraphNode, controller: GraphNode): boolean {
  if (workload === controller || isInAddons(workload) || !createsLoadBalancer(workload)) return false;
  const [ours, theirs] = [clustersOf(providersOf(workload)), clustersOf([controller])];
  return ours.length === 0 || theirs.length === 0 || ours.some((cluster) => theirs.includes(cluster));
}

function describe({ module }: Declaration, links: readonly Pick<Link, "subject" | "target">[]): string {
  const workloads = listed(links.map(({ subject }) => addressFrom(module, subject)));
  const targets = listed(links.map(({ target }) => target.address));
  return `terraform destroy can remove ${targets} before the load balancer of ${workloads} is gone.`;
}

/** A block, or the outermost call that leads to it and not to the workload as well. */
function wholeOf(block: GraphNode, from: ModulePath): GraphNode {
  const handle = handleOn(block, from);
  return handle ? nodeAt(from, handle) : from.parent ? wholeOf(block, from.parent) : block;
}

/** The supports that a workload does not yet wait for. A resource that another of them waits for need not be named. */
function missingFrom(workload: GraphNode, { controller, grounds, parts }: Supports): GraphNode[] {
  const awaited = awaitedBy([workload]);
  const all = new Set([controller, ...grounds.map((ground) => wholeOf(ground, workload.path)), ...parts]);
  const missing = [...all].filter((support) => awaited.get(support) !== "whole");
  return missing.filter(
    (support) =>
      support.declaration.kind === "module" ||
      support === controller ||
      !missing.some((other) => other !== support && awaitedBy([other]).get(support) === "whole"),
  );
}

/** Makes a workload wait for each support that it does not yet wait for, or reports why it cannot. */
function order(workload: GraphNode, supports: Supports, ordering: Ordering): Report | undefined {
  const named = missingFrom(workload, supports);
  // The workload is about to wait for the supports beside it, so their inputs serve as well as its own.
  const beside = named.filter((support) => handleOn(support, workload.path));
  const inputs = [workload, ...beside].flatMap((start) => [...upstreamOf([start])]);
  const routes = [...new Set(inputs)].filter(({ path }) => handleOn(workload, path));
  const places: Place[] = [{ block: workload }, ...routes.flatMap((node) => inputPlace(node, []) ?? [])];
  const links = named.flatMap((needed) => {
    const ways = places.flatMap((place): Link[] => {
      const target = handleOn(needed, place.block.path);
      return target && !workload.path.calls.includes(target) ? [{ place, target, subject: workload, needed }] : [];
    });
    return ordering.choose(ways) ?? [];
  });
  const noRoute: Refusal = {
    reason: "no-route",
    nextStep:
      "It reads no input of its module that can carry the dependency. Make it read one that the caller sets, then run tfmod again.",
  };
  const refusal = links.length < named.length ? noRoute : ordering.add(links);
  const block = workload.declaration;
  const wanted = named.map((needed) => ({
    subject: workload,
    target: handleOn(needed, workload.path) ?? needed.declaration,
  }));
  return refusal && { block, message: describe(block, wanted), refusal };
}

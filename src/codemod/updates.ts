import type { Refusal } from "../refactor/refusal.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import { type ModulePath, pathsFrom } from "../terraform/config/module-path.ts";
import { referencesTo } from "../terraform/config/references.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import {
  callerOf,
  type GraphNode,
  isManaged,
  isUnreadCall,
  nodeAt,
  nodesReadBy,
  reaches,
} from "../terraform/graph/graph.ts";

/** The blocks of these kinds in a root and all that it calls. */
export function blocksUnder({ top }: ModulePath, kinds: readonly string[]): GraphNode[] {
  return pathsFrom(top).flatMap((path) =>
    kinds.flatMap((kind) => path.module.declarations(kind)).map((block) => nodeAt(path, block)),
  );
}

/** What a block's `depends_on` names, and that of the calls around it. */
function dependsOn({ path, declaration }: GraphNode): GraphNode[] {
  const list = declaration.argument("depends_on");
  const caller = callerOf(path);
  return [...(list ? nodesReadBy(path, list.node) : []), ...(caller ? dependsOn(caller) : [])];
}

/**
 * A data source whose result is used, and which is read only during apply while a resource has a change planned.
 * A call whose module cannot be read stands for the data sources that the module may hold.
 */
export function deferredRead(path: ModulePath, isDeferred: (source: GraphNode) => boolean): GraphNode | undefined {
  const managed = (): GraphNode[] => blocksUnder(path, ["resource", "module"]).filter(isManaged);
  return [...blocksUnder(path, ["data"]), ...blocksUnder(path, ["module"]).filter(isUnreadCall)]
    .filter(isDeferred)
    .find((source) => reaches(managed(), (node) => node === source));
}

/** Whether `depends_on` passes a change upstream of `node` on to a data source. It does not look through a resource. */
export function dependsOnModuleBehind(source: GraphNode, node: GraphNode): boolean {
  return dependsOn(source).some((named) => !named.declaration.type && reaches([named], (one) => one === node));
}

function deferredBy(resource: GraphNode): GraphNode | undefined {
  const readers = referencesTo(resource.path.module, resource.declaration.address).map(({ holder }) =>
    nodeAt(resource.path, holder.module.owner(holder)),
  );
  return deferredRead(
    resource.path,
    (source) =>
      (source.declaration.kind === "data" && readers.includes(source)) ||
      dependsOn(source).includes(resource) ||
      dependsOnModuleBehind(source, resource),
  );
}

/** Why updating a resource in place could change other resources too, if it could. */
export function whyUpdateSpreads(resource: Declaration, byHand: string): Refusal | undefined {
  const refusal = (cause: string): Refusal => ({
    reason: "update-spreads",
    nextStep: `The fix updates ${resource.address}, ${cause}. ${byHand} Read the plan before you apply it.`,
  });
  const trigger = referencesTo(resource.module, resource.address).find(
    ({ attribute, parents }) =>
      attribute.name === "replace_triggered_by" && !parents.some(({ kind }) => kind === "attribute"),
  );
  if (trigger) return refusal(`which replaces ${trigger.holder.address}`);
  const source = pathsTo(resource.module)
    .map((path) => deferredBy(nodeAt(path, resource)))
    .find(Boolean);
  return source && refusal(`so ${source.declaration.address} is read late, and what uses it may be replaced`);
}

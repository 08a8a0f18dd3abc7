import type { Refusal } from "../refactor/refusal.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import { type ModulePath, pathsFrom } from "../terraform/config/module-path.ts";
import { referencesTo } from "../terraform/config/references.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import { type GraphNode, isManaged, nodeAt, nodesReadBy, reaches } from "../terraform/graph/graph.ts";

/** The blocks of these kinds in a root and all that it calls. */
export function blocksUnder({ top }: ModulePath, kinds: readonly string[]): GraphNode[] {
  return pathsFrom(top).flatMap((path) =>
    kinds.flatMap((kind) => path.module.declarations(kind)).map((block) => nodeAt(path, block)),
  );
}

/** What a block's `depends_on` names, and that of the calls around it. */
function dependsOn({ path, declaration }: GraphNode): GraphNode[] {
  const list = declaration.argument("depends_on");
  const { parent, call } = path;
  return [...(list ? nodesReadBy(path, list.node) : []), ...(parent && call ? dependsOn(nodeAt(parent, call)) : [])];
}

/** A data source that is read only during apply while the resource has a change planned, and whose result is used. */
function deferredBy(resource: GraphNode): GraphNode | undefined {
  const isResource = (node: GraphNode): boolean => node === resource;
  const readers = referencesTo(resource.path.module, resource.declaration.address).map(({ holder }) =>
    nodeAt(resource.path, holder.module.owner(holder)),
  );
  // Terraform looks through a module or a value that `depends_on` names, but not through another resource.
  const waitsForIt = (named: GraphNode): boolean =>
    named.declaration.type ? isResource(named) : reaches([named], isResource);
  const users = (): GraphNode[] => blocksUnder(resource.path, ["resource", "module"]).filter(isManaged);
  return blocksUnder(resource.path, ["data"])
    .filter((source) => readers.includes(source) || dependsOn(source).some(waitsForIt))
    .find((source) => reaches(users(), (node) => node === source));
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

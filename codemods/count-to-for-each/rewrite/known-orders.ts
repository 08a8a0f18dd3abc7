import nodePath from "node:path";
import type { HclFile } from "../../../src/hcl/file.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import type { GraphNode } from "../../../src/terraform/graph/graph.ts";
import type { ModuleInstance } from "../../../src/terraform/instances/instance.ts";
import { assignmentOf } from "../../../src/terraform/instances/variables.ts";
import { autoVarFiles } from "../../../src/terraform/repository/file-kinds.ts";
import { isInside } from "../../../src/terraform/repository/files.ts";
import { type Unit, unitAt } from "../../../src/terraform/terragrunt/unit.ts";

/** The keys of a list in one module instance, in the order that gave them their numbers. */
export interface KnownOrder {
  instance: ModuleInstance;
  keys: readonly string[];
  /** How many calls above the instance the keys become known. */
  depth: number;
}

/** A `KnownOrder` on its way up through the calls, with the variables that the list reads. */
export type TracedOrder = KnownOrder & { variables: readonly GraphNode[] };

/** The longest order, if each of the others is a start of it. */
export function merge(orders: readonly KnownOrder[]): readonly string[] | undefined {
  const longest = orders.reduce<readonly string[]>((best, { keys }) => (keys.length > best.length ? keys : best), []);
  return orders.every(({ keys }) => keys.every((key, position) => key === longest[position])) ? longest : undefined;
}

/**
 * Whether a deployment out of sight could get more pinned items than it has. The guard passes it if it has a list that
 * is in sight, and its pinned order is then the default, or that of a file which Terraform loads by itself.
 */
export function mayInheritMore(byVarFile: ReadonlyMap<HclFile | undefined, readonly KnownOrder[]>): boolean {
  const shortest = Math.min(...[...byVarFile.values()].flat().map(({ keys }) => keys.length));
  return [...byVarFile].some(
    ([file, own]) =>
      (!file || autoVarFiles([nodePath.basename(file.path)]).length > 0) &&
      own.some(({ keys }) => keys.length > shortest),
  );
}

/** The variables of an order's own module that its list reads, where a deployment sets them. */
export function variablesOf({ instance, variables }: TracedOrder): Declaration[] {
  return instance.deployment
    ? variables.flatMap(({ path, declaration }) => (path === instance.path ? declaration : []))
    : [];
}

/** The Terragrunt unit whose inputs gave an order. */
export function unitOf({ instance: { module, deployment, caller } }: KnownOrder): Unit | undefined {
  return deployment?.unit !== undefined && !caller ? unitAt(module.project, deployment.unit) : undefined;
}

/** The var file of the root's own that sets an order's list, and the variable that it sets. */
export function varFileOf(order: TracedOrder): { file: HclFile; name: string } | undefined {
  const { deployment, caller, module } = order.instance;
  for (const input of deployment && !caller ? variablesOf(order) : []) {
    const path = deployment && assignmentOf(input, deployment)?.file;
    const isOwn = path?.endsWith(".tfvars") && isInside(module.dir, path) && !module.project.whyReadOnly(path);
    const file = isOwn && path ? module.project.file(path) : undefined;
    if (file) return { file, name: input.name };
  }
  return undefined;
}

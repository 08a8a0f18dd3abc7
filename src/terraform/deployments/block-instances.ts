import { firstUnknown } from "../../evaluate/inspect.ts";
import type { Split, Unknown, Value } from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { InstanceKey } from "../address/address.ts";
import type { Declaration } from "../config/declaration.ts";
import type { Deployment } from "../config/inputs.ts";
import type { Module } from "../config/module.ts";
import type { GraphNode } from "../graph/graph.ts";
import { type Bindings, detachedInstance, type ModuleInstance } from "../instances/instance.ts";
import { splitByWorkspace, type WorkspaceCase } from "../instances/workspaces.ts";
import { deploymentsIn } from "./deployments.ts";

/** One instance of a block in one deployment, or a stand-in for instances that cannot be listed. */
export interface BlockInstance {
  instance: ModuleInstance;
  key?: InstanceKey;
  bindings?: Bindings;
  /** The unknown `count` or `for_each` that keeps the instances from being listed. */
  whyUnlisted?: Unknown;
}

/** A block's instances under a root. A block that Terraform could not plan has none. */
export function blockInstancesOf(root: ModuleInstance, { path, declaration }: GraphNode): BlockInstance[] {
  const instances = root.descend(path.calls);
  if (!Array.isArray(instances) && instances.kind === "failure") return [];
  const whyUnlisted = Array.isArray(instances) ? undefined : instances;
  return (Array.isArray(instances) ? instances : [detachedInstance(path.module)]).flatMap((instance) => {
    const repetitions = instance.expand(declaration);
    if (Array.isArray(repetitions)) return repetitions.map((one): BlockInstance => ({ ...one, instance, whyUnlisted }));
    return repetitions.kind === "unknown" ? [{ instance, whyUnlisted: whyUnlisted ?? repetitions }] : [];
  });
}

export interface InstanceValue extends BlockInstance {
  value: Value;
}

/** An expression's value in each instance of its block, wherever Terraform could work it out. */
export function valuesInInstances(
  root: ModuleInstance,
  block: GraphNode,
  expression: Expression | undefined,
): InstanceValue[] {
  if (!expression) return [];
  return blockInstancesOf(root, block)
    .map((one) => ({ ...one, value: one.instance.evaluate(expression, one.bindings) }))
    .filter(({ value }) => value.kind !== "failure");
}

type Probed = BlockInstance & { value?: Value };

/** What a probe finds in each deployment. Where that depends on the workspace, a deployment is taken case by case. */
function* probeCases<Found extends Probed>(
  top: Module,
  probe: (root: ModuleInstance) => Found[],
  deployments: readonly Deployment[] = deploymentsIn(top.project).of(top),
): Generator<WorkspaceCase<Found[]>> {
  const splitIn = (probed: Found[]): Split | undefined =>
    probed
      .flatMap(({ whyUnlisted, value }) => [whyUnlisted, value && firstUnknown(value)])
      .flatMap((value) => (value?.kind === "unknown" && value.split) || [])[0];
  for (const deployment of deployments)
    yield* splitByWorkspace(top.project, deployment, probe, splitIn).filter(({ isSplit }) => !isSplit);
}

/** The root in each of those cases, evaluated only when the search gets that far. */
export function casesOf(...args: Parameters<typeof probeCases<Probed>>): IteratorObject<ModuleInstance> {
  return probeCases(...args).map(({ root }) => root);
}

/** An expression's values in all deployments. */
export function valuesInDeployments(block: GraphNode, expression: Expression | undefined): InstanceValue[] {
  const probe = (root: ModuleInstance): InstanceValue[] => valuesInInstances(root, block, expression);
  return expression ? [...probeCases(block.path.top, probe).flatMap(({ result }) => result)] : [];
}

/** Whether some deployment may have instances of all these blocks at once. */
export function mayCoexist(top: Module, blocks: readonly GraphNode[]): boolean {
  return casesOf(top, (root) => blocks.flatMap((block) => blockInstancesOf(root, block))).some((root) =>
    blocks.every((block) => blockInstancesOf(root, block).length > 0),
  );
}

/** Whether a block's `count` is 0 or 1 whatever the inputs. */
export function isToggle(block: Declaration): boolean {
  const isAtMostOne = (expression: Expression): boolean => {
    const node = unwrap(expression);
    if (node.kind === "conditional") return isAtMostOne(node.whenTrue) && isAtMostOne(node.whenFalse);
    return Number(literalOf(node)) <= 1;
  };
  const count = block.argument("count");
  return count !== undefined && isAtMostOne(count.node);
}

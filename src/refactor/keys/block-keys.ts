import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { isDeterminedByCode } from "./state/determined.ts";
import { editedSince } from "./history/edited.ts";
import { evaluateThroughCallers, type Evaluation, hopeful, evaluateInWorkspaces } from "./evaluations.ts";
import { type InstanceKeys, instanceKeysOf, isLimited, NO_INSTANCES } from "./instance-keys.ts";
import type { KeySource } from "./key-source.ts";
import type { KeyResolver } from "./resolver.ts";
import { holdersOf } from "./state/stored-instances.ts";
import { hasNoKeys, type NoKeys, SENSITIVE, STATE_DISAGREES } from "./items/no-keys.ts";

/** Whether the module instances that a chain of calls makes are sure to be the ones in sight. */
function areCallsCertain(root: Module, calls: readonly Declaration[], { state }: Deployment): boolean {
  let path: ModulePath | undefined = ModulePath.startingAt(root);
  for (const call of calls) {
    const repetition = call.argument("count") ?? call.argument("for_each");
    if (!path || (repetition && !isDeterminedByCode(path, repetition.node, state))) return false;
    path = path.child(call);
  }
  return true;
}

export interface BlockKeys {
  evaluations: Evaluation<InstanceKeys>[];
  /** What the committed values of distrusted deployments would give. It can show a shift, never a move. */
  guesses: Evaluation<InstanceKeys>[];
}

/**
 * Reads a block's keys everywhere that it is deployed.
 * `requires` can hold back a module instance for which something else is still unknown.
 */
export function evaluateInDeployments(
  block: Declaration,
  source: KeySource,
  resolver: KeyResolver,
  requires?: (instance: ModuleInstance) => NoKeys | undefined,
): BlockKeys {
  const { project } = block.module;
  const deployments = deploymentsIn(project);
  let isEdited: boolean | undefined;
  const mayHaveShifted = (): boolean =>
    (isEdited ??=
      resolver.history !== undefined && editedSince(project, resolver.history.project).mayReach(block, source));
  const limited = isLimited(block, source);
  const plain = (instance: ModuleInstance): InstanceKeys | NoKeys =>
    instanceKeysOf(block, source, instance, resolver, limited);
  const read = (instance: ModuleInstance): InstanceKeys | NoKeys => requires?.(instance) ?? plain(instance);
  const guesses: Evaluation<InstanceKeys>[] = [];
  const hasState = (top: Module): boolean => pathsTo(top).some((path) => deployments.hasState(path.top));

  const guess = (instance: ModuleInstance): InstanceKeys | NoKeys => {
    const keys = source.keysAt(instance);
    return hasNoKeys(keys)
      ? keys
      : { ...NO_INSTANCES, keys, current: keys.current, applied: keys.applied, isDisabled: false };
  };

  /** The state may hold the block in module instances that the values in sight do not make. */
  const readWhole = (
    root: Module,
    deployment: Deployment,
    calls: readonly Declaration[],
  ): Evaluation<InstanceKeys>[] => {
    const found = evaluateInWorkspaces(root, deployment, calls, read);
    if (!deployment.state || calls.length === 0 || found.some(({ result }) => hasNoKeys(result))) return found;
    const seen = new Set(found.map(({ instance }) => instance && resolver.stored(instance)?.address));
    const isWhole = holdersOf(deployment.state, [...calls, block]).every((address) => seen.has(address));
    const isSplit = found.some((one) => one.deployment !== deployment);
    return isWhole || isSplit || areCallsCertain(root, calls, deployment)
      ? found
      : [{ result: STATE_DISAGREES, deployment, calls }];
  };

  const readRoot = (
    root: Module,
    deployment: Deployment,
    calls: readonly Declaration[],
  ): Evaluation<InstanceKeys>[] => {
    const strict = readWhole(root, deployment, calls);
    const isUnseen = strict.some(({ result }) => result.kind === "unknown" && result.cause.kind === "variable");
    if (!isUnseen || !deployment.distrust) return strict;
    if (deployment.state) {
      const proven = readWhole(root, hopeful(deployment), calls);
      if (!proven.some(({ result }) => hasNoKeys(result))) return proven;
    } else if (mayHaveShifted()) guesses.push(...evaluateInWorkspaces(root, hopeful(deployment), calls, guess));
    return strict;
  };

  const evaluations: Evaluation<InstanceKeys>[] = [];
  const found = evaluateThroughCallers<InstanceKeys>(block.module, {
    detached: read,
    settle(readings, top) {
      // With a state, each deployment speaks for itself.
      if (hasState(top)) return "replace";
      return readings.some(({ result }) => result.kind === "instance-keys" && result.isCountOpen)
        ? "confirm"
        : "settled";
    },
    deployed: readRoot,
    confirm: (root, deployment, calls) =>
      evaluateInWorkspaces(root, deployment, calls, plain).filter(({ result }) => result === SENSITIVE),
  });
  for (const evaluation of found) {
    evaluations.push(evaluation);
    // One refusal is enough, unless a later deployment may have a shift to report.
    if (hasNoKeys(evaluation.result) && !mayHaveShifted()) break;
  }
  return { evaluations, guesses };
}

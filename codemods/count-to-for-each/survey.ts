import type { Declaration } from "../../src/terraform/declaration.ts";
import type { Deployment } from "../../src/terraform/deployment.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import { ModulePath, pathsTo } from "../../src/terraform/module-path.ts";
import type { Module } from "../../src/terraform/module.ts";
import { editedSince } from "./edited.ts";
import { isCertain } from "./keys/certainty.ts";
import type { Keyring } from "./keys/keyring.ts";
import { climb, hopeful, readDeployment, type Situation } from "./keys/situations.ts";
import { holdersOf } from "./keys/stored.ts";
import { isStuck, SENSITIVE, STATE_DISAGREES, type Stuck } from "./obstacle.ts";
import { isLimited, NO_INSTANCES, readBlock, type Reading } from "./reading.ts";
import type { Source } from "./source.ts";

/** Whether the module instances that a chain of calls makes are sure to be the ones in sight. */
function areCallsCertain(root: Module, calls: readonly Declaration[], { state }: Deployment): boolean {
  let path: ModulePath | undefined = ModulePath.startingAt(root);
  for (const call of calls) {
    const repetition = call.argument("count") ?? call.argument("for_each");
    if (!path || (repetition && !isCertain(path, repetition.node, state))) return false;
    path = path.child(call);
  }
  return true;
}

export interface Survey {
  situations: Situation<Reading>[];
  /** What the committed values of distrusted deployments would give. It can show a shift, never a move. */
  guesses: Situation<Reading>[];
}

/**
 * Reads a block's keys everywhere that it is deployed.
 * `requires` can hold back a module instance for which something else is still unknown.
 */
export function survey(
  block: Declaration,
  source: Source,
  keyring: Keyring,
  requires?: (instance: ModuleInstance) => Stuck | undefined,
): Survey {
  const { project } = block.module;
  const { deployments } = project;
  let isEdited: boolean | undefined;
  const mayHaveShifted = (): boolean =>
    (isEdited ??=
      keyring.history !== undefined && editedSince(project, keyring.history.project).mayReach(block, source));
  const limited = isLimited(block, source);
  const plain = (instance: ModuleInstance): Reading | Stuck => readBlock(block, source, instance, keyring, limited);
  const read = (instance: ModuleInstance): Reading | Stuck => requires?.(instance) ?? plain(instance);
  const guesses: Situation<Reading>[] = [];
  const hasState = (top: Module): boolean => pathsTo(top).some((path) => deployments.hasState(path.top));

  const guess = (instance: ModuleInstance): Reading | Stuck => {
    const keys = source.keysAt(instance);
    return isStuck(keys)
      ? keys
      : { ...NO_INSTANCES, keys, current: keys.current, applied: keys.applied, isDormant: false };
  };

  /** The state may hold the block in module instances that the values in sight do not make. */
  const readWhole = (root: Module, deployment: Deployment, calls: readonly Declaration[]): Situation<Reading>[] => {
    const found = readDeployment(root, deployment, calls, read);
    if (!deployment.state || calls.length === 0 || found.some(({ result }) => isStuck(result))) return found;
    const seen = new Set(found.map(({ instance }) => instance && keyring.stored(instance)?.address));
    const isWhole = holdersOf(deployment.state, [...calls, block]).every((address) => seen.has(address));
    const isSplit = found.some((one) => one.deployment !== deployment);
    return isWhole || isSplit || areCallsCertain(root, calls, deployment)
      ? found
      : [{ result: STATE_DISAGREES, deployment, calls }];
  };

  const readRoot = (root: Module, deployment: Deployment, calls: readonly Declaration[]): Situation<Reading>[] => {
    const strict = readWhole(root, deployment, calls);
    const isUnseen = strict.some(({ result }) => result.kind === "unknown" && result.cause.kind === "variable");
    if (!isUnseen || !deployment.distrust) return strict;
    if (deployment.state) {
      const proven = readWhole(root, hopeful(deployment), calls);
      if (!proven.some(({ result }) => isStuck(result))) return proven;
    } else if (mayHaveShifted()) guesses.push(...readDeployment(root, hopeful(deployment), calls, guess));
    return strict;
  };

  const situations: Situation<Reading>[] = [];
  const found = climb<Reading>(block.module, {
    detached: read,
    settle(readings, top) {
      // With a state, each deployment speaks for itself.
      if (hasState(top)) return "replace";
      return readings.some(({ result }) => result.kind === "reading" && result.isCountOpen) ? "confirm" : "settled";
    },
    deployed: readRoot,
    confirm: (root, deployment, calls) =>
      readDeployment(root, deployment, calls, plain).filter(({ result }) => result === SENSITIVE),
  });
  for (const situation of found) {
    situations.push(situation);
    // One refusal is enough, unless a later deployment may have a shift to report.
    if (isStuck(situation.result) && !mayHaveShifted()) break;
  }
  return { situations, guesses };
}

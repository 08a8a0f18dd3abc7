import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Deployment } from "../../../terraform/config/inputs.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import type { ModuleInstance } from "../../../terraform/instances/instance.ts";
import type { InstanceKeys } from "../instance-keys.ts";
import type { KeysByPosition } from "../items/list-keys.ts";
import type { NoKeys } from "../items/no-keys.ts";
import type { KeySource } from "../key-source.ts";
import type { Placement } from "../placement.ts";

/** A converted block, as the module that takes its moves reaches it through one chain of calls. */
export interface MovedBlockKeys {
  block: Declaration;
  source: KeySource;
  home: Module;
  /** Set where the guard is for one Terragrunt unit that runs `home`: the folder, and the deployments that it serves. */
  unit?: { folder: Module; deployments: Deployment[] };
  calls: readonly Declaration[];
  placements: readonly Placement[];
  /** The block's keys in any instance of its module. */
  keysIn(instance: ModuleInstance): InstanceKeys | NoKeys;
  /** Whether a block takes `for_each` in the same run, so that the code which reads it changes. */
  isConverted(block: Declaration): boolean;
}

/** The lists of keys that the moves are right for: those in sight, and those that a state shows. */
export function coveredLists({ keys: moved, evaluations }: Placement): (readonly string[])[] {
  const isCovered = (list: KeysByPosition): list is readonly string[] =>
    list.every((key, position) => key !== undefined && moved.get(position) === key);
  return evaluations.flatMap(({ result: { current, applied, keys, isDisabled } }) => {
    const inState = keys?.positionsInState === undefined ? [] : [applied, applied.slice(0, keys.positionsInState)];
    // After an edit that waits to be applied, the moves follow the list as it was.
    const isEdited = !isDisabled && keys !== undefined && (!keys.isFromState || (!!keys.shift && !keys.isOverridden));
    return [...(isEdited || isCovered(current) ? [current] : []), ...inState.filter(isCovered)];
  });
}

/** The deployments of the module that takes the moves, or of the one unit that does. */
export function deploymentsOfHome({ home, unit }: MovedBlockKeys): Deployment[] {
  const deployments = deploymentsIn(home.project);
  return unit?.deployments ?? (deployments.isRoot(home) ? deployments.of(home) : []);
}

import { type Address, formatAddress, type InstanceKey } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { moduleInWords, ROOT_MODULE } from "../../terraform/config/module-names.ts";
import type { Module } from "../../terraform/config/module.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { keyOfPosition, positionKeysOf } from "../count/position-keys.ts";
import type { Move } from "../fix.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { type BlockEvaluation, type InstanceKeys } from "./instance-keys.ts";
import { hasNoKeys } from "./items/no-keys.ts";
import { refusalFor } from "./items/refusal-for.ts";
import { describeShift, keyInWords } from "./items/shift.ts";

export type KnownKeys = BlockEvaluation & { result: InstanceKeys; instance: ModuleInstance };

/** One set of moves, which serves every deployment that shares it. */
export interface Placement {
  /** The module that takes the `moved` blocks. */
  module: Module;
  /** The module instances between `module` and the block, as in `module.a["x"]`. */
  prefix: Address;
  keys: Map<number, string>;
  wasSingle: boolean;
  evaluations: KnownKeys[];
}

function whereOf({ deployment, instance, calls }: BlockEvaluation, block: Declaration): string {
  const deployments = deploymentsIn(block.module.project);
  const module = instance?.path.top ?? calls[0]?.module ?? block.module;
  const top = deployment ? deployments.describe(deployment) : moduleInWords(module);
  const stateFile =
    deployment && deployments.of(module).length > 1 ? deployment.state?.origin.split(/[/\\]/).at(-1) : undefined;
  const call = instance?.address.slice(0, -1);
  return (call ? (top === ROOT_MODULE ? call : `${call} of ${top}`) : top) + (stateFile ? ` with ${stateFile}` : "");
}

/** " in envs/prod", or nothing where there is only one place that it could be. */
function inWhere(evaluation: BlockEvaluation, block: Declaration): string {
  const where = whereOf(evaluation, block);
  return where === ROOT_MODULE || where === block.module.name ? "" : ` in ${where}`;
}

/** The shift that the next apply would make, as a clause. */
export function shiftIn(evaluation: BlockEvaluation, block: Declaration): string | undefined {
  const keys =
    evaluation.result.kind === "instance-keys" && !evaluation.result.isDisabled ? evaluation.result.keys : undefined;
  return keys?.shift && describeShift(block.name, keys.shift.before, keys.current) + inWhere(evaluation, block);
}

/** A shift that may or may not have been applied, or that cannot be put right. */
export function shiftRefusal(
  evaluations: readonly BlockEvaluation[],
  block: Declaration,
  includePending: boolean,
): Refusal | undefined {
  for (const evaluation of evaluations) {
    const shift = evaluation.result.kind === "instance-keys" ? evaluation.result.keys?.shift : undefined;
    const words = shift && (includePending || !shift.isPending) && shiftIn(evaluation, block);
    if (!words) continue;
    const nextStep =
      `If that edit has not been applied, run tfmod fix --applied ${shift.evidence} (or give --state), so that the moves follow the old list. ` +
      "If it has, run tfmod fix --applied worktree.";
    return { ...refuse("list-shifted", `compared with ${shift.evidence}, ${words}`, nextStep), isUrgent: true };
  }
  return undefined;
}

function duplicateIn(keys: readonly (string | undefined)[]): string | undefined {
  const seen = new Set<string>();
  return keys.find((key) => key !== undefined && seen.size === seen.add(key).size);
}

function merge(block: Declaration, evaluations: KnownKeys[]): Map<number, string> | Refusal {
  const [byPosition, byKey] = [new Map<number, [string, KnownKeys]>(), new Map<string, [number, KnownKeys]>()];
  for (const evaluation of evaluations) {
    for (const [position, key] of evaluation.result.applied.entries()) {
      if (key === undefined) continue;
      const [otherKey, first] = byPosition.getOrInsert(position, [key, evaluation]);
      const [otherPosition, second] = byKey.getOrInsert(key, [position, evaluation]);
      if (otherKey === key && otherPosition === position) continue;
      const here = whereOf(evaluation, block);
      const words =
        otherKey === key
          ? `${keyInWords(key)} is index ${otherPosition} in ${whereOf(second, block)} and index ${position} in ${here}`
          : `index ${position} is ${keyInWords(otherKey)} in ${whereOf(first, block)} and ${keyInWords(key)} in ${here}`;
      return refuse(
        "deployments-disagree",
        `${words}, and one set of moved blocks must serve both`,
        "If one of them is not deployed, list the real deployments in .tfmod.hcl.",
      );
    }
  }
  return new Map([...byPosition].sort(([a], [b]) => a - b).map(([position, [key]]) => [position, key]));
}

/** The module or the Terragrunt unit that takes the moves for one evaluation. */
export function homeOf({ unitFolder, calls }: BlockEvaluation, block: Declaration): Module {
  return unitFolder ?? (calls[0] ?? block).module;
}

export type KeyOfInstance = (instance: ModuleInstance) => InstanceKey;

/** The calls between the module that takes the moves and an instance. */
export function prefixOf(instance: ModuleInstance, depth: number, keyOf: KeyOfInstance): Address {
  const { caller } = instance;
  return caller && depth > 0
    ? [...prefixOf(caller.instance, depth - 1, keyOf), { block: caller.call.address, key: keyOf(instance) }]
    : [];
}

/** Works out the moves that serve every evaluation, or why there are none. */
export function placeMoves(
  block: Declaration,
  found: readonly BlockEvaluation[],
  keyOf: KeyOfInstance = ({ caller }) => caller?.key,
): Placement[] | Refusal {
  const shift = shiftRefusal(found, block, false);
  if (shift && block.kind !== "data") return shift;
  const groups = new Map<string, Placement>();
  for (const evaluation of found) {
    const { result, deployment, calls } = evaluation;
    if (hasNoKeys(result)) return refusalFor(result, inWhere(evaluation, block), deployment);
    const duplicate = duplicateIn(result.current) ?? duplicateIn(result.applied);
    if (duplicate !== undefined && result.isDisabled) continue;
    if (duplicate !== undefined) {
      return refuse(
        "duplicate-keys",
        `${keyInWords(duplicate)} appears more than once${inWhere(evaluation, block)}, and keys must differ`,
        'Give the items distinct names, or choose other fields with "# tfmod-key: FIELD, FIELD" above the block.',
      );
    }
    const known = evaluation as KnownKeys;
    const [module, prefix] = [homeOf(known, block), prefixOf(known.instance, calls.length, keyOf)];
    const empty = { module, prefix, keys: new Map(), wasSingle: false, evaluations: [] };
    const placement = groups.getOrInsert(`${module.dir}\0${formatAddress(prefix)}`, empty);
    placement.evaluations.push(known);
    placement.wasSingle ||= result.wasSingle;
  }

  // A data source has no state to move. A block that is off everywhere gets the moves that it would need if it were on.
  for (const placement of block.kind === "data" ? [] : groups.values()) {
    const active = placement.evaluations.filter(({ result }) => !result.isDisabled);
    const keys = merge(block, active.length > 0 ? active : placement.evaluations);
    if (keys instanceof Map) placement.keys = keys;
    else if (active.length > 0) return keys;
  }
  return [...groups.values()];
}

/** The moves that take a block's instances from their positions to their keys. */
export function movesFor(block: Declaration, placements: readonly Placement[]): Move[] {
  return placements.flatMap(({ module, prefix, keys, wasSingle }) => {
    const at = (key: InstanceKey): Address => [...prefix, { block: block.address, key }];
    const move = (from: InstanceKey, to: InstanceKey): Move => ({
      kind: "move",
      module,
      from: at(from),
      to: at(to),
    });
    const moves = [...keys].map(([position, key]) => move(keyOfPosition(block, position), key));
    // Terraform's own move from no index to the first does not chain, so it is spelled out.
    return wasSingle && keys.has(0) && !positionKeysOf(block) ? [move(undefined, 0), ...moves] : moves;
  });
}

import { indexText } from "../../src/terraform/address.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import { addTo, memo } from "../../src/terraform/memo.ts";
import type { Module } from "../../src/terraform/module.ts";
import type { InstanceKey } from "../../src/terraform/state.ts";
import { describeShift, keyInWords } from "./keys/shift.ts";
import type { Situation } from "./keys/situations.ts";
import { explain, isStuck, type Obstacle, obstacle } from "./obstacle.ts";
import type { Reading } from "./reading.ts";
import type { Survey } from "./survey.ts";

export type Known = Situation<Reading> & { result: Reading; instance: ModuleInstance };

/** One set of moves, which serves every deployment that shares it. */
export interface Placement {
  /** The module that takes the `moved` blocks. */
  home: Module;
  /** The module instances between there and the block, as in `module.a["x"].`. */
  prefix: string;
  keys: Map<number, string>;
  wasSingle: boolean;
  situations: Known[];
}

const TOP = "the root module";

function whereOf({ deployment, instance, calls }: Situation<Reading>, block: Declaration): string {
  const { deployments } = block.module.project;
  const module = instance?.path.top ?? calls[0]?.module ?? block.module;
  const top = deployment ? deployments.describe(deployment) : module.name === "." ? TOP : module.name;
  const stateFile =
    deployment && deployments.of(module).length > 1 ? deployment.state?.origin.split(/[/\\]/).at(-1) : undefined;
  const call = instance?.address.slice(0, -1);
  return (call ? (top === TOP ? call : `${call} of ${top}`) : top) + (stateFile ? ` with ${stateFile}` : "");
}

/** " in envs/prod", or nothing where there is only one place that it could be. */
function inWhere(situation: Situation<Reading>, block: Declaration): string {
  const where = whereOf(situation, block);
  return where === TOP || where === block.module.name ? "" : ` in ${where}`;
}

/** The shift that the next apply would make, as a clause. */
export function shiftIn(situation: Situation<Reading>, block: Declaration): string | undefined {
  const keys = situation.result.kind === "reading" && !situation.result.isDormant ? situation.result.keys : undefined;
  return keys?.shift && describeShift(block.name, keys.shift.before, keys.current) + inWhere(situation, block);
}

/** A shift that may or may not have been applied, or that cannot be put right. */
export function shiftObstacle(
  { situations, guesses }: Survey,
  block: Declaration,
  includeCertain: boolean,
): Obstacle | undefined {
  for (const situation of [...situations, ...guesses]) {
    const shift = situation.result.kind === "reading" ? situation.result.keys?.shift : undefined;
    const words = shift && (includeCertain || !shift.isCertain) && shiftIn(situation, block);
    if (!words) continue;
    const nextStep =
      `If that edit has not been applied, run tfmod fix --applied ${shift.evidence} (or give --state), so that the moves follow the old list. ` +
      "If it has, run tfmod fix --applied worktree.";
    return { ...obstacle("list-shifted", `compared with ${shift.evidence}, ${words}`, nextStep), isUrgent: true };
  }
  return undefined;
}

function duplicateIn(keys: readonly (string | undefined)[]): string | undefined {
  const seen = new Set<string>();
  return keys.find((key) => key !== undefined && seen.size === seen.add(key).size);
}

function conflict(block: Declaration, words: string): Obstacle {
  const others = block.kind === "module" ? "terraform state mv" : `terraform state mv on ${block.address}`;
  return obstacle(
    "deployments-disagree",
    `${words}, and one set of moved blocks must serve both`,
    `If one of them is not deployed, list the real deployments in .tfmod.hcl. Otherwise convert by hand, with ${others} in each.`,
  );
}

function merge(block: Declaration, situations: Known[]): Map<number, string> | Obstacle {
  const [byPosition, byKey] = [new Map<number, [string, Known]>(), new Map<string, [number, Known]>()];
  for (const situation of situations) {
    for (const [position, key] of situation.result.applied.entries()) {
      if (key === undefined) continue;
      const [otherKey, first] = memo(byPosition, position, (): [string, Known] => [key, situation]);
      const [otherPosition, second] = memo(byKey, key, (): [number, Known] => [position, situation]);
      if (otherKey === key && otherPosition === position) continue;
      const here = whereOf(situation, block);
      return conflict(
        block,
        otherKey === key
          ? `${keyInWords(key)} is index ${otherPosition} in ${whereOf(second, block)} and index ${position} in ${here}`
          : `index ${position} is ${keyInWords(otherKey)} in ${whereOf(first, block)} and ${keyInWords(key)} in ${here}`,
      );
    }
  }
  return new Map([...byPosition].sort(([a], [b]) => a - b).map(([position, [key]]) => [position, key]));
}

export type KeyOfInstance = (instance: ModuleInstance) => InstanceKey;

/** The calls between the module that takes the moves and an instance. */
export function prefixOf(instance: ModuleInstance, depth: number, keyOf: KeyOfInstance): string {
  const { caller } = instance;
  return caller && depth > 0
    ? `${prefixOf(caller.instance, depth - 1, keyOf)}${caller.call.address}${indexText(keyOf(instance))}.`
    : "";
}

/** Works out the moves that serve every situation, or why there are none. */
export function place(
  block: Declaration,
  found: Survey,
  keyOf: KeyOfInstance = ({ caller }) => caller?.key,
): Placement[] | Obstacle {
  const shift = shiftObstacle(found, block, false);
  if (shift && block.kind !== "data") return shift;
  const groups = new Map<string, Known[]>();
  for (const situation of found.situations) {
    const { result, deployment, calls } = situation;
    if (isStuck(result)) return explain(result, inWhere(situation, block), deployment?.state !== undefined);
    const duplicate = duplicateIn(result.current) ?? duplicateIn(result.applied);
    if (duplicate !== undefined && result.isDormant) continue;
    if (duplicate !== undefined) {
      return obstacle(
        "duplicate-keys",
        `${keyInWords(duplicate)} appears more than once${inWhere(situation, block)}, and keys must differ`,
        'Give the items distinct names, or choose other fields with "# tfmod-key: FIELD, FIELD" above the block.',
      );
    }
    const known = situation as Known;
    addTo(groups, `${(calls[0] ?? block).module.dir}\0${prefixOf(known.instance, calls.length, keyOf)}`, known);
  }

  const placements: Placement[] = [];
  for (const [id, situations] of groups) {
    const active = situations.filter(({ result }) => !result.isDormant);
    // A data source has no state to move. A block that is off everywhere gets the moves that it would need if it were on.
    let keys = merge(block, block.kind === "data" ? [] : active.length > 0 ? active : situations);
    if (!(keys instanceof Map)) {
      if (active.length > 0) return keys;
      keys = new Map();
    }
    const [dir = "", prefix = ""] = id.split("\0");
    const wasSingle = situations.some(({ result }) => result.wasSingle);
    placements.push({ home: block.module.project.module(dir), prefix, keys, wasSingle, situations });
  }
  return placements;
}

import type { Unknown, Value } from "../../../evaluate/value.ts";
import { quote } from "../../../hcl/quote.ts";
import { formatAddress } from "../../../terraform/address/address.ts";
import { type Deployment, WORKSPACE } from "../../../terraform/config/inputs.ts";
import { Module } from "../../../terraform/config/module.ts";
import { Project } from "../../../terraform/config/project.ts";
import { casesOf } from "../../../terraform/deployments/block-instances.ts";
import { isHiddenInput } from "../../../terraform/instances/hidden-inputs.ts";
import { ModuleInstance } from "../../../terraform/instances/instance.ts";
import { listText } from "../../edits/literals.ts";
import { hasNoKeys } from "../items/no-keys.ts";
import { childrenWhenOn } from "../assumed-instances.ts";
import { hasSameValue } from "./conditions.ts";
import { coveredLists, type MovedBlockKeys } from "./covered-keys.ts";

/** The inputs that decide a block's instances in one deployment. */
interface DecidingInputs {
  /** What had to be known, in the order in which evaluation asked for it. */
  inputs: string[];
  /** Whether the moves are right wherever those inputs have this deployment's values. */
  isSufficient: boolean;
}

const probesByProject = new WeakMap<Project, Map<Deployment | Module, Map<string, ModuleInstance>>>();

/** A deployment's root, or else a detached module, in which only some inputs are known and no data source is. */
export function withShownInputs(
  module: Module,
  deployment: Deployment | undefined,
  inputs: readonly string[],
): ModuleInstance {
  const probes = probesByProject.getOrInsert(module.project, new Map());
  return probes.getOrInsert(deployment ?? module, new Map()).getOrInsertComputed(inputs.join("\0"), () => {
    const state = deployment?.state?.variables && { ...deployment.state, resources: [], instances: () => [] };
    return new ModuleInstance(module, deployment && { ...deployment, state }, undefined, new Set(inputs));
  });
}

/** `true` if the moves are right for every instance below a module, or else what is unknown, if anything is. */
function coverageCheck(moved: MovedBlockKeys): (home: ModuleInstance) => boolean | Unknown {
  const { block, calls, placements, keysIn } = moved;
  const idOf = ({ steps }: ModuleInstance, keys: readonly string[]): string =>
    JSON.stringify([formatAddress(steps.slice(steps.length - calls.length)), keys]);
  const covered = new Set(
    placements.flatMap((placement) =>
      coveredLists(placement).map((keys) => idOf(placement.evaluations[0]!.instance, keys)),
    ),
  );
  const isCovered = (instance: ModuleInstance): boolean | Unknown => {
    const keys = keysIn(instance);
    if (!hasNoKeys(keys) && (keys.isDisabled || covered.has(idOf(instance, keys.current)))) return true;
    if (keys.kind === "unknown" && isHiddenInput(keys.cause)) return keys;
    const repetitions = instance.expand(block);
    // With `count = 2` over a data source, the instances are known and their keys are not.
    if (Array.isArray(repetitions)) return repetitions.length === 0 || (keys.kind === "unknown" && keys);
    return repetitions.kind === "unknown" && repetitions;
  };
  const verdictOn = (instances: ReturnType<ModuleInstance["descend"]>): boolean | Unknown => {
    if (!Array.isArray(instances)) return instances.kind === "unknown" && instances;
    return instances.map(isCovered).find((verdict) => verdict !== true) ?? true;
  };
  return (home) => {
    const verdict = verdictOn(home.descend(calls));
    if (typeof verdict === "boolean") return verdict;
    // A switch does not matter if the moves are right with it on, and one that nothing sets hides what else does.
    const whenOn = verdictOn(home.descend(calls, childrenWhenOn));
    return whenOn === true || (whenOn && !isHiddenInput(verdict.cause)) ? whenOn : verdict;
  };
}

/**
 * Finds what decides a block's keys by evaluating with every input unknown, and showing one more each time that
 * evaluation needs it. What was never shown cannot matter, whatever sets it and wherever.
 */
export function inputFinder(moved: MovedBlockKeys): (deployment: Deployment | undefined) => DecidingInputs {
  const check = coverageCheck(moved);
  return (deployment) => {
    for (const inputs: string[] = []; ;) {
      const verdict = check(withShownInputs(moved.home, deployment, inputs));
      if (typeof verdict === "boolean") return { inputs, isSufficient: verdict };
      const { subject } = verdict.cause;
      if (!isHiddenInput(verdict.cause)) return { inputs: [...new Set([...inputs, subject])], isSufficient: false };
      inputs.push(subject);
    }
  };
}

/** The conditions that single out one case of the workspace. Nothing if only a called module tells it from the others. */
function workspaceConditions({ workspace, assumptions = new Map() }: Deployment): string[] | undefined {
  if (workspace !== undefined) return [`${WORKSPACE} == ${quote(workspace)}`];
  if ([...assumptions.keys()].some((id) => id.startsWith("module."))) return undefined;
  return [...assumptions].map(([id, value]) => {
    if (typeof value === "object") return `!contains(${listText(value)}, ${id})`;
    return typeof value === "string" ? `${id} == ${quote(value)}` : `${value ? "" : "!"}${id}`;
  });
}

/**
 * One condition for each deployment in sight, on the inputs that decide its keys:
 * `var.env == "prod" && terraform.workspace == "eu"`. Nothing if some deployment cannot be described so.
 */
export function inputCases(moved: MovedBlockKeys): string[] | undefined {
  const { home, calls, keysIn, placements } = moved;
  const find = inputFinder(moved);
  const seen = new Set(placements.flatMap(({ evaluations }) => evaluations.map(({ deployment }) => deployment)));
  const unknownsIn = (root: ModuleInstance): Value[] => {
    const instances = root.descend(calls);
    const results = Array.isArray(instances) ? instances.map(keysIn) : [instances];
    return results.filter((result) => result.kind === "unknown");
  };
  const cases: string[] = [];
  for (const root of casesOf(
    home,
    (instance) => unknownsIn(instance).map((value) => ({ instance, value })),
    moved.unit?.deployments,
  )) {
    const deployment = root.deployment as Deployment;
    const { inputs, isSufficient } = find(deployment);
    const conditions = inputs.flatMap((input): (string | undefined)[] =>
      input === WORKSPACE ? (workspaceConditions(deployment) ?? [undefined]) : [hasSameValue(root, input)],
    );
    if (isSufficient && !conditions.includes(undefined)) cases.push(conditions.join(" && ") || "true");
    else if (isSufficient || seen.has(deployment)) return undefined;
  }
  return cases.length > 0 ? cases : undefined;
}

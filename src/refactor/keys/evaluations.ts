import { memo } from "../../common/memo.ts";
import type { Split } from "../../evaluate/value.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { type Deployment, splitDeployment } from "../../terraform/config/inputs.ts";
import { cycleAt } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { detachedInstance, type ModuleInstance, rootInstance } from "../../terraform/instances/instance.ts";
import { refuse } from "../refusal.ts";
import { hasNoKeys, type NoKeys } from "./items/no-keys.ts";

/** What one instance of a module gave, somewhere in some deployment. */
export interface Evaluation<T> {
  result: T | NoKeys;
  /** Not set when the calls that lead to the module could not be expanded. */
  instance?: ModuleInstance;
  deployment?: Deployment;
  /** The calls from the module that takes the moves down to this one. */
  calls: readonly Declaration[];
}

export type Reader<T> = (instance: ModuleInstance) => T | NoKeys;
type Result = { kind?: string; split?: Split } | readonly unknown[];

const MAX_CASES = 256;
const TOO_MANY_CASES = refuse(
  "unknown-workspace",
  `its keys depend on over ${MAX_CASES} cases of the workspace`,
  "Name each deployed workspace with --workspace.",
);

const hopefulByDeployment = new WeakMap<Deployment, Deployment>();
const hopefuls = new WeakSet<Deployment>();
const splitsByDeployment = new WeakMap<Deployment, Map<string, Deployment[]>>();

/** A distrusted deployment as it would be if the committed values were the deployed ones. Only state can show that. */
export function hopeful(deployment: Deployment): Deployment {
  if (!deployment.distrust) return deployment;
  const trusting = memo(hopefulByDeployment, deployment, () => ({ ...deployment, distrust: undefined }));
  hopefuls.add(trusting);
  return trusting;
}

export function isHopeful(instance: ModuleInstance): boolean {
  return instance.deployment !== undefined && hopefuls.has(instance.deployment);
}

function splitsOf(deployment: Deployment, split: Split): Deployment[] {
  const known = memo(splitsByDeployment, deployment, () => new Map<string, Deployment[]>());
  const parts = memo(known, JSON.stringify(split), () => splitDeployment(deployment, split));
  if (hopefuls.has(deployment)) for (const part of parts) hopefuls.add(part);
  return parts;
}

function readBelow<T extends Result>(
  top: ModuleInstance,
  calls: readonly Declaration[],
  read: Reader<T>,
): Evaluation<T>[] {
  const { deployment } = top;
  const instances = top.descend(calls);
  if (!Array.isArray(instances)) return [{ result: instances, deployment, calls }];
  return instances.map((instance) => ({ result: read(instance), instance, deployment, calls }));
}

/** Reads a deployment. Where the workspace decides, each case that the code tells apart is read as well. */
export function evaluateInWorkspaces<T extends Result>(
  root: Module,
  deployment: Deployment,
  calls: readonly Declaration[],
  read: Reader<T>,
): Evaluation<T>[] {
  const found: Evaluation<T>[][] = [];
  const queue = [deployment];
  // Workspaces that were named, or shown by a state, stand for those that the code does not name.
  let isCovered = deployment.exceptWorkspaces !== undefined;
  let unsplit: Evaluation<T>[] = [];
  for (const current of queue) {
    const evaluations = readBelow(rootInstance(root.project, current), calls, read);
    const results = evaluations.map(({ result }) => result as Result);
    const noKeys = results.filter(hasNoKeys);
    const split = results.flatMap((result) => ("split" in result ? (result.split ?? []) : []))[0];
    if (split) queue.push(...splitsOf(current, split));
    if (queue.length > MAX_CASES) return [{ result: TOO_MANY_CASES, deployment, calls }];

    if (current === deployment) {
      unsplit = evaluations;
      if (deployment.exceptWorkspaces || (split && (!deployment.state || noKeys.length > 0))) continue;
      isCovered = true;
    } else {
      const isOther = [...(current.assumptions?.values() ?? [])].some((value) => typeof value === "object");
      const isImpossible = noKeys.some(({ kind }) => kind === "failure");
      const needsName = noKeys.some((one) => one.kind === "unknown" && one.cause.kind === "workspace");
      if (split || isImpossible || (isCovered && (needsName || (isOther && deployment.exceptWorkspaces)))) continue;
    }
    found.push(evaluations);
  }
  return isCovered || found.length > 0 ? found.flat() : unsplit;
}

type DeploymentReader<T> = (root: Module, deployment: Deployment, calls: readonly Declaration[]) => Evaluation<T>[];

export interface Climb<T> {
  /** Reads with a module's inputs unknown. */
  detached: Reader<T>;
  /**
   * What to make of a detached module that gave an answer. It may be `settled`, or need each deployment to `confirm`
   * it, or be one that deployments with a state `replace` with their own.
   */
  settle(evaluations: Evaluation<T>[], top: Module): "settled" | "confirm" | "replace";
  deployed: DeploymentReader<T>;
  confirm: DeploymentReader<T>;
}

/** Each deployment above a module, with the calls from its root down to where `calls` lead. */
function* deploymentsAbove(top: Module, calls: readonly Declaration[]): Generator<[Module, Deployment, Declaration[]]> {
  for (const path of pathsTo(top)) {
    for (const deployment of deploymentsIn(top.project).of(path.top))
      yield [path.top, deployment, [...path.calls, ...calls]];
  }
}

/**
 * Every situation of a module. It starts with the module alone and goes up through its callers until the inputs are
 * known, at the latest in a root's deployments. Where they become known is where the moves belong.
 */
export function* evaluateThroughCallers<T extends Result>(
  top: Module,
  how: Climb<T>,
  calls: readonly Declaration[] = [],
  home?: readonly Declaration[],
): Generator<Evaluation<T>> {
  const { project } = top;
  const housed = (evaluations: Evaluation<T>[]): Evaluation<T>[] =>
    evaluations.map((one) => ({ ...one, calls: home ?? calls }));

  const alone = readBelow(detachedInstance(top), calls, how.detached);
  if (!alone.some(({ result }) => hasNoKeys(result))) {
    const verdict = how.settle(alone, top);
    let isNeeded = verdict !== "replace";
    for (const [root, deployment, chain] of verdict === "settled" ? [] : deploymentsAbove(top, calls)) {
      const own = deployment.state && how.deployed(root, deployment, chain);
      if (own?.length && own.every(({ instance }) => instance)) yield* housed(own);
      else {
        isNeeded ||= !deployment.exceptWorkspaces;
        yield* housed(how.confirm(root, deployment, chain));
      }
    }
    if (isNeeded) yield* housed(alone);
    return;
  }
  const isRoot = deploymentsIn(project).isRoot(top);
  for (const deployment of isRoot ? deploymentsIn(project).of(top) : [])
    yield* housed(how.deployed(top, deployment, calls));
  for (const call of project.calls.callersOf(top)) {
    if (call.module === top || calls.includes(call)) throw cycleAt(call);
    // Moves in a root also apply wherever it is called, so its callers must agree with them.
    yield* evaluateThroughCallers(call.module, how, [call, ...calls], home ?? (isRoot ? calls : undefined));
  }
}

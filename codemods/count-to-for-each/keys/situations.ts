import type { Split } from "../../../src/evaluate/value.ts";
import type { Declaration } from "../../../src/terraform/declaration.ts";
import { type Deployment, splitDeployment } from "../../../src/terraform/deployment.ts";
import type { ModuleInstance } from "../../../src/terraform/instance.ts";
import { memo } from "../../../src/terraform/memo.ts";
import { cycleAt, pathsTo } from "../../../src/terraform/module-path.ts";
import type { Module } from "../../../src/terraform/module.ts";
import { isStuck, obstacle, type Stuck } from "../obstacle.ts";

/** What one instance of a module gave, somewhere in some deployment. */
export interface Situation<T> {
  result: T | Stuck;
  /** Not set when the calls that lead to the module could not be expanded. */
  instance?: ModuleInstance;
  deployment?: Deployment;
  /** The calls from the module that takes the moves down to this one. */
  calls: readonly Declaration[];
}

export type Reader<T> = (instance: ModuleInstance) => T | Stuck;
type Result = { kind: string; split?: Split } | readonly unknown[];

const MAX_CASES = 256;
const TOO_MANY_CASES = obstacle(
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
): Situation<T>[] {
  const { deployment } = top;
  const instances = top.descend(calls);
  if (!Array.isArray(instances)) return [{ result: instances, deployment, calls }];
  return instances.map((instance) => ({ result: read(instance), instance, deployment, calls }));
}

/** Reads a deployment. Where the workspace decides, each case that the code tells apart is read as well. */
export function readDeployment<T extends Result>(
  root: Module,
  deployment: Deployment,
  calls: readonly Declaration[],
  read: Reader<T>,
): Situation<T>[] {
  const found: Situation<T>[][] = [];
  const queue = [deployment];
  // Workspaces that were named, or shown by a state, stand for those that the code does not name.
  let isCovered = deployment.besides !== undefined;
  let unsplit: Situation<T>[] = [];
  for (const current of queue) {
    const situations = readBelow(root.project.deployed(current), calls, read);
    const results = situations.map(({ result }) => result as Result);
    const stuck = results.filter(isStuck);
    const split = results.flatMap((result) => ("split" in result ? (result.split ?? []) : []))[0];
    if (split) queue.push(...splitsOf(current, split));
    if (queue.length > MAX_CASES) return [{ result: TOO_MANY_CASES, deployment, calls }];

    if (current === deployment) {
      unsplit = situations;
      if (deployment.besides || (split && (!deployment.state || stuck.length > 0))) continue;
      isCovered = true;
    } else {
      const isOther = [...(current.assumptions?.values() ?? [])].some((value) => typeof value === "object");
      const isImpossible = stuck.some(({ kind }) => kind === "failure");
      const needsName = stuck.some((one) => one.kind === "unknown" && one.cause.kind === "workspace");
      if (split || isImpossible || (isCovered && (needsName || (isOther && deployment.besides)))) continue;
    }
    found.push(situations);
  }
  return isCovered || found.length > 0 ? found.flat() : unsplit;
}

type DeploymentReader<T> = (root: Module, deployment: Deployment, calls: readonly Declaration[]) => Situation<T>[];

export interface Climb<T> {
  /** Reads with a module's inputs unknown. */
  detached: Reader<T>;
  /**
   * What to make of a detached module that gave an answer. It may be `settled`, or need each deployment to `confirm`
   * it, or be one that deployments with a state `replace` with their own.
   */
  settle(situations: Situation<T>[], top: Module): "settled" | "confirm" | "replace";
  deployed: DeploymentReader<T>;
  confirm: DeploymentReader<T>;
}

/** Each deployment above a module, with the calls from its root down to where `calls` lead. */
function* deploymentsAbove(top: Module, calls: readonly Declaration[]): Generator<[Module, Deployment, Declaration[]]> {
  for (const path of pathsTo(top)) {
    for (const deployment of top.project.deployments.of(path.top))
      yield [path.top, deployment, [...path.calls, ...calls]];
  }
}

/**
 * Every situation of a module. It starts with the module alone and goes up through its callers until the inputs are
 * known, at the latest in a root's deployments. Where they become known is where the moves belong.
 */
export function* climb<T extends Result>(
  top: Module,
  how: Climb<T>,
  calls: readonly Declaration[] = [],
  home?: readonly Declaration[],
): Generator<Situation<T>> {
  const { project } = top;
  const housed = (situations: Situation<T>[]): Situation<T>[] =>
    situations.map((one) => ({ ...one, calls: home ?? calls }));

  const alone = readBelow(project.detached(top), calls, how.detached);
  if (!alone.some(({ result }) => isStuck(result))) {
    const verdict = how.settle(alone, top);
    let isNeeded = verdict !== "replace";
    for (const [root, deployment, chain] of verdict === "settled" ? [] : deploymentsAbove(top, calls)) {
      const own = deployment.state && how.deployed(root, deployment, chain);
      if (own?.length && own.every(({ instance }) => instance)) yield* housed(own);
      else {
        isNeeded ||= !deployment.besides;
        yield* housed(how.confirm(root, deployment, chain));
      }
    }
    if (isNeeded) yield* housed(alone);
    return;
  }
  const isRoot = project.deployments.isRoot(top);
  for (const deployment of isRoot ? project.deployments.of(top) : [])
    yield* housed(how.deployed(top, deployment, calls));
  for (const call of project.calls.callersOf(top)) {
    if (call.module === top || calls.includes(call)) throw cycleAt(call);
    // Moves in a root also apply wherever it is called, so its callers must agree with them.
    yield* climb(call.module, how, [call, ...calls], home ?? (isRoot ? calls : undefined));
  }
}

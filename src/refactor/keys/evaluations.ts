import type { Split } from "../../evaluate/value.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { cycleAt } from "../../terraform/config/module-path.ts";
import { Module } from "../../terraform/config/module.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { detachedInstance, ModuleInstance } from "../../terraform/instances/instance.ts";
import { UNSET } from "../../terraform/instances/variables.ts";
import { MAX_WORKSPACE_CASES, splitByWorkspace, type WorkspaceCase } from "../../terraform/instances/workspaces.ts";
import { movesHomeOf } from "../../terraform/terragrunt/unit.ts";
import { refuse } from "../refusal.ts";
import { callersRefusal } from "./callers-refusal.ts";
import { hasNoKeys, type NoKeys } from "./items/no-keys.ts";
import { childrenWhenOn } from "./assumed-instances.ts";

/** What one instance of a module gave in one deployment. */
export interface Evaluation<T> {
  result: T | NoKeys;
  /** Not set when the calls that lead to the module could not be expanded. */
  instance?: ModuleInstance;
  /** Not set when the result needed no root's inputs, and so holds in every deployment. */
  deployment?: Deployment;
  /** The calls from the module that takes the moves down to the evaluated module. */
  calls: readonly Declaration[];
  /** The folder of the Terragrunt unit that takes the moves, in place of the root that it runs. */
  unitFolder?: Module;
}

export type InstanceEvaluator<T> = (instance: ModuleInstance) => T | NoKeys;
type EvaluationResult = { kind?: string; split?: Split } | readonly unknown[];

const TOO_MANY_CASES = refuse(
  "unknown-workspace",
  `its keys depend on over ${MAX_WORKSPACE_CASES} cases of the workspace`,
  "Name each deployed workspace with --workspace.",
);

const defaultsByDeployment = new WeakMap<Deployment, Deployment>();

/** A published module as a caller that sets no variable would have it. That can show a shift or an item, never a move. */
export function defaultsOf(deployment: Deployment): Deployment {
  if (!deployment.whyPublished) return deployment;
  return defaultsByDeployment.getOrInsertComputed(deployment, () => ({ ...deployment, whyPublished: undefined }));
}

function evaluateBelow<T>(
  top: ModuleInstance,
  calls: readonly Declaration[],
  evaluate: InstanceEvaluator<T>,
): Evaluation<T>[] {
  const { deployment } = top;
  const instances = top.descend(calls, childrenWhenOn);
  if (!Array.isArray(instances)) return [{ result: instances, deployment, calls }];
  return instances.map((instance) => ({ result: evaluate(instance), instance, deployment, calls }));
}

function splitIn(evaluations: readonly Evaluation<EvaluationResult>[]): Split | undefined {
  return evaluations.flatMap(({ result }) => ("split" in result ? (result.split ?? []) : []))[0];
}

function missingKeysIn(evaluations: readonly Evaluation<EvaluationResult>[]): NoKeys[] {
  return evaluations.map(({ result }) => result).filter(hasNoKeys);
}

function isUnset(noKeys: NoKeys): boolean {
  return noKeys.kind === "unknown" && noKeys.cause.detail === UNSET;
}

/** Evaluates the module that `calls` lead to, in one deployment and in each workspace that the code tells apart. */
export function evaluateInWorkspaces<T extends EvaluationResult>(
  { project }: Module,
  deployment: Deployment,
  calls: readonly Declaration[],
  evaluate: InstanceEvaluator<T>,
): Evaluation<T>[] {
  const all = [...splitByWorkspace(project, deployment, (root) => evaluateBelow(root, calls, evaluate), splitIn)];
  if (all.some(({ result, isSplit }) => !isSplit && splitIn(result)))
    return [{ result: TOO_MANY_CASES, deployment, calls }];
  const [whole, ...cases] = all as [WorkspaceCase<Evaluation<T>[]>, ...typeof all];
  const isRemainder = deployment.exceptWorkspaces !== undefined;
  const keepsWhole =
    !isRemainder && (!whole.isSplit || (deployment.state !== undefined && missingKeysIn(whole.result).length === 0));
  // Workspaces that were named, or shown by a state, stand for those that the code does not name.
  const isCovered = isRemainder || keepsWhole;

  const deployable = cases.filter(({ root, result, isSplit }) => {
    const missing = missingKeysIn(result);
    if (isSplit || missing.some(({ kind }) => kind === "failure")) return false;
    const isUnnamed = [...(root.deployment?.assumptions?.values() ?? [])].some((value) => typeof value === "object");
    const needsName = missing.some((one) => one.kind === "unknown" && one.cause.kind === "workspace");
    return !(isCovered && needsName) && !(isRemainder && isUnnamed);
  });
  if (!isCovered && deployable.length === 0) return whole.result;
  return [...(keepsWhole ? [whole] : []), ...deployable].flatMap(({ result }) => result);
}

export interface ModuleEvaluator<T> {
  /** Evaluates below a module whose inputs are unknown. */
  detached: InstanceEvaluator<T>;
  deployed(root: Module, deployment: Deployment, calls: readonly Declaration[]): Evaluation<T>[];
  /** Adds to, or replaces, the results that `top` gave with its inputs unknown. */
  refine?(detached: Evaluation<T>[], top: Module, calls: readonly Declaration[]): Evaluation<T>[];
}

/**
 * Evaluates a module wherever it is used: first alone, then from each caller in turn until the inputs that matter are
 * known, at the latest in a root's deployments. The moves belong in the module where those inputs become known.
 */
export function* evaluateThroughCallers<T extends EvaluationResult>(
  top: Module,
  evaluator: ModuleEvaluator<T>,
  calls: readonly Declaration[] = [],
  /** Set above a module that is both a root and called. Its moves apply in its callers too, so these must agree. */
  callsFromRoot?: readonly Declaration[],
): Generator<Evaluation<T>> {
  const deployments = deploymentsIn(top.project);
  const placed = (evaluations: Evaluation<T>[]): Evaluation<T>[] =>
    evaluations.map((one) => ({ ...one, calls: callsFromRoot ?? calls }));

  const detached = evaluateBelow(detachedInstance(top), calls, evaluator.detached);
  if (missingKeysIn(detached).length === 0) return yield* placed(evaluator.refine?.(detached, top, calls) ?? detached);
  let takesMoves = false;
  for (const deployment of deployments.isRoot(top) ? deployments.of(top) : []) {
    const evaluations = placed(evaluator.deployed(top, deployment, calls));
    // A variable that nothing in sight sets may well be set by a caller that cannot be read.
    const unread = missingKeysIn(evaluations).some(isUnset) && callersRefusal(top, false);
    if (unread) yield* placed([{ result: unread, calls }]);
    const home = movesHomeOf(top.project, deployment);
    takesMoves ||= home === top && (!deployment.whyPublished || missingKeysIn(evaluations).length === 0);
    yield* home === top || callsFromRoot ? evaluations : evaluations.map((one) => ({ ...one, unitFolder: home }));
  }
  for (const call of top.project.calls.callersOf(top)) {
    if (call.module === top || calls.includes(call)) throw cycleAt(call);
    yield* evaluateThroughCallers(
      call.module,
      evaluator,
      [call, ...calls],
      callsFromRoot ?? (takesMoves ? calls : undefined),
    );
  }
  const refusal = callersRefusal(top, takesMoves);
  if (refusal) yield* placed([{ result: refusal, calls }]);
}

/** `evaluateThroughCallers` with one function for every instance. `adjust` gives what to evaluate for a deployment. */
export function evaluateEverywhere<T extends EvaluationResult>(
  module: Module,
  evaluate: InstanceEvaluator<T>,
  adjust = (deployment: Deployment): Deployment => deployment,
): Generator<Evaluation<T>> {
  return evaluateThroughCallers(module, {
    detached: evaluate,
    deployed: (root, deployment, calls) => evaluateInWorkspaces(root, adjust(deployment), calls, evaluate),
  });
}

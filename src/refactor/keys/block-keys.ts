import { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { ModuleInstance, rootInstance } from "../../terraform/instances/instance.ts";
import { childrenOrExample } from "./assumed-instances.ts";
import {
  evaluateInWorkspaces,
  evaluateThroughCallers,
  type InstanceEvaluator,
  type ModuleEvaluator,
} from "./evaluations.ts";
import { editedSince } from "./history/edited.ts";
import { wasMovedBetweenModules } from "./history/former-addresses.ts";
import { type BlockEvaluation, type InstanceKeys, instanceKeysOf } from "./instance-keys.ts";
import { hasNoKeys, type NoKeys, SENSITIVE, STATE_DISAGREES } from "./items/no-keys.ts";
import type { KeySource } from "./key-source.ts";
import { KeyResolver } from "./resolver.ts";
import { isUsedAsSecret, USED_AS_SECRET } from "./secrets.ts";
import { isDeterminedByCode } from "./state/determined.ts";
import { afterExistingMoves, holdersOf } from "./state/stored-instances.ts";

/** Whether the code alone decides which module instances a chain of calls makes. */
function areCallsDetermined(root: Module, calls: readonly Declaration[]): boolean {
  let path: ModulePath | undefined = ModulePath.startingAt(root);
  for (const call of calls) {
    const repetition = call.argument("count") ?? call.argument("for_each");
    if (!path || (repetition && !isDeterminedByCode(path, repetition.node))) return false;
    path = path.child(call);
  }
  return true;
}

function lacksKeys(evaluations: readonly BlockEvaluation[]): boolean {
  return evaluations.some(({ result }) => hasNoKeys(result));
}

class BlockEvaluator implements ModuleEvaluator<InstanceKeys> {
  private isEdited?: boolean;

  constructor(
    private readonly block: Declaration,
    private readonly source: KeySource,
    private readonly resolver: KeyResolver,
    private readonly precondition?: (instance: ModuleInstance) => NoKeys | undefined,
  ) {}

  private readonly keysIn: InstanceEvaluator<InstanceKeys> = (instance) => {
    const keys = instanceKeysOf(this.block, this.source, instance, this.resolver);
    return !hasNoKeys(keys) && this.source.selector.fields.length > 0 && isUsedAsSecret(keys, instance)
      ? USED_AS_SECRET
      : keys;
  };

  readonly detached: InstanceEvaluator<InstanceKeys> = (instance) =>
    this.precondition?.(instance) ?? this.keysIn(instance);

  mayHaveShifted(): boolean {
    const { block, source } = this;
    const { history } = this.resolver;
    return (this.isEdited ??= !!history && editedSince(block.module.project, history.project).mayReach(block, source));
  }

  /** Refuses where the state holds the block in module instances that the values in sight do not make. */
  deployed(root: Module, deployment: Deployment, calls: readonly Declaration[]): BlockEvaluation[] {
    const found = evaluateInWorkspaces(root, deployment, calls, this.detached);
    if (!deployment.state || calls.length === 0 || lacksKeys(found)) return found;
    const seen = new Set(found.map(({ instance }) => instance && this.resolver.stored(instance)?.address));
    const coversState = holdersOf(afterExistingMoves(deployment.state, root), [...calls, this.block]).every((address) =>
      seen.has(address),
    );
    const isSplit = found.some((one) => one.deployment !== deployment);
    return coversState || isSplit || areCallsDetermined(root, calls)
      ? found
      : [{ result: STATE_DISAGREES, deployment, calls }];
  }

  /** Where a caller makes the count sensitive, even one that has no instances in sight. */
  private sensitiveIn(root: Module, deployment: Deployment, calls: readonly Declaration[]): BlockEvaluation[] {
    const found = evaluateInWorkspaces(root, deployment, calls, this.keysIn);
    if (found.some(({ instance }) => instance)) return found.filter(({ result }) => result === SENSITIVE);
    const examples = rootInstance(root.project, deployment).descend(calls, childrenOrExample);
    const isSensitive = Array.isArray(examples) && examples.some((example) => this.keysIn(example) === SENSITIVE);
    return isSensitive ? [{ result: SENSITIVE, deployment, calls }] : [];
  }

  /** Even with constant keys, a state or a caller's history may show others, and a caller may make the count sensitive. */
  refine(detached: BlockEvaluation[], top: Module, calls: readonly Declaration[]): BlockEvaluation[] {
    const deployments = deploymentsIn(top.project);
    const hasState = pathsTo(top).some((path) => deployments.hasState(path.top));
    const wasMoved = !!this.resolver.history && wasMovedBetweenModules(this.block);
    if (!hasState && !wasMoved && !detached.some(({ result }) => !hasNoKeys(result) && result.isCountUnknown))
      return detached;

    let keepsDetached = !hasState && !wasMoved;
    const refined = pathsTo(top).flatMap(({ top: root, calls: above }) =>
      deployments.of(root).flatMap((deployment) => {
        const chain = [...above, ...calls];
        const own = (deployment.state ?? wasMoved) ? this.deployed(root, deployment, chain) : [];
        if (own.length > 0 && own.every(({ instance }) => instance)) return own;
        keepsDetached ||= !deployment.exceptWorkspaces;
        return this.sensitiveIn(root, deployment, chain);
      }),
    );
    return keepsDetached ? [...refined, ...detached] : refined;
  }
}

/** A block's keys wherever it is deployed. `precondition` can hold back a module instance for a reason of the caller's. */
export function evaluateInDeployments(
  block: Declaration,
  source: KeySource,
  resolver: KeyResolver,
  precondition?: (instance: ModuleInstance) => NoKeys | undefined,
): BlockEvaluation[] {
  const evaluator = new BlockEvaluator(block, source, resolver, precondition);
  const evaluations: BlockEvaluation[] = [];
  for (const evaluation of evaluateThroughCallers(block.module, evaluator)) {
    evaluations.push(evaluation);
    // One refusal is enough, unless later deployments may still get moves, or have a shift to report.
    if (hasNoKeys(evaluation.result) && !block.module.project.options.deferMoves && !evaluator.mayHaveShifted()) break;
  }
  return evaluations;
}

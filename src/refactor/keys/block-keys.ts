import { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { ModuleInstance } from "../../terraform/instances/instance.ts";
import {
  evaluateInWorkspaces,
  evaluateThroughCallers,
  type Evaluation,
  type InstanceEvaluator,
  type ModuleEvaluator,
} from "./evaluations.ts";
import { editedSince } from "./history/edited.ts";
import { type InstanceKeys, instanceKeysOf, NO_INSTANCES } from "./instance-keys.ts";
import { hasNoKeys, type NoKeys, SENSITIVE, STATE_DISAGREES } from "./items/no-keys.ts";
import type { KeySource } from "./key-source.ts";
import { KeyResolver } from "./resolver.ts";
import { withCommittedValues } from "./state/committed-values.ts";
import { isDeterminedByCode } from "./state/determined.ts";
import { holdersOf } from "./state/stored-instances.ts";

type BlockEvaluation = Evaluation<InstanceKeys>;

export interface BlockKeys {
  evaluations: BlockEvaluation[];
  /** What the committed values of distrusted deployments would give. A guess can show a shift, never a move. */
  guesses: BlockEvaluation[];
}

/** Whether the code alone decides which module instances a chain of calls makes. */
function areCallsDetermined(root: Module, calls: readonly Declaration[], { state }: Deployment): boolean {
  let path: ModulePath | undefined = ModulePath.startingAt(root);
  for (const call of calls) {
    const repetition = call.argument("count") ?? call.argument("for_each");
    if (!path || (repetition && !isDeterminedByCode(path, repetition.node, state))) return false;
    path = path.child(call);
  }
  return true;
}

function lacksKeys(evaluations: readonly BlockEvaluation[]): boolean {
  return evaluations.some(({ result }) => hasNoKeys(result));
}

class BlockEvaluator implements ModuleEvaluator<InstanceKeys> {
  readonly guesses: BlockEvaluation[] = [];
  private isEdited?: boolean;

  constructor(
    private readonly block: Declaration,
    private readonly source: KeySource,
    private readonly resolver: KeyResolver,
    private readonly precondition?: (instance: ModuleInstance) => NoKeys | undefined,
  ) {}

  private readonly keysIn: InstanceEvaluator<InstanceKeys> = (instance) =>
    instanceKeysOf(this.block, this.source, instance, this.resolver);

  readonly detached: InstanceEvaluator<InstanceKeys> = (instance) =>
    this.precondition?.(instance) ?? this.keysIn(instance);

  mayHaveShifted(): boolean {
    const {
      block,
      source,
      resolver: { history },
    } = this;
    return (this.isEdited ??= !!history && editedSince(block.module.project, history.project).mayReach(block, source));
  }

  deployed(root: Module, deployment: Deployment, calls: readonly Declaration[]): BlockEvaluation[] {
    const strict = this.inDeployment(root, deployment, calls);
    const isUnseen = strict.some(({ result }) => result.kind === "unknown" && result.cause.kind === "variable");
    if (!isUnseen || !deployment.distrust) return strict;
    const guess = (instance: ModuleInstance): InstanceKeys | NoKeys => {
      const keys = this.source.keysAt(instance);
      return hasNoKeys(keys)
        ? keys
        : { ...NO_INSTANCES, keys, current: keys.current, applied: keys.applied, isDisabled: false };
    };
    if (deployment.state) {
      const proven = this.inDeployment(root, withCommittedValues(deployment), calls);
      if (!lacksKeys(proven)) return proven;
    } else if (this.mayHaveShifted())
      this.guesses.push(...evaluateInWorkspaces(root, withCommittedValues(deployment), calls, guess));
    return strict;
  }

  /** Refuses where the state holds the block in module instances that the values in sight do not make. */
  private inDeployment(root: Module, deployment: Deployment, calls: readonly Declaration[]): BlockEvaluation[] {
    const found = evaluateInWorkspaces(root, deployment, calls, this.detached);
    if (!deployment.state || calls.length === 0 || lacksKeys(found)) return found;
    const seen = new Set(found.map(({ instance }) => instance && this.resolver.stored(instance)?.address));
    const coversState = holdersOf(deployment.state, [...calls, this.block]).every((address) => seen.has(address));
    const isSplit = found.some((one) => one.deployment !== deployment);
    return coversState || isSplit || areCallsDetermined(root, calls, deployment)
      ? found
      : [{ result: STATE_DISAGREES, deployment, calls }];
  }

  /** Even with constant keys, a state may hold other instances, and a caller may make the count sensitive. */
  refine(detached: BlockEvaluation[], top: Module, calls: readonly Declaration[]): BlockEvaluation[] {
    const deployments = deploymentsIn(top.project);
    const hasState = pathsTo(top).some((path) => deployments.hasState(path.top));
    if (!hasState && !detached.some(({ result }) => !hasNoKeys(result) && result.isCountUnknown)) return detached;

    let keepsDetached = !hasState;
    const refined = pathsTo(top).flatMap(({ top: root, calls: above }) =>
      deployments.of(root).flatMap((deployment) => {
        const chain = [...above, ...calls];
        const withState = deployment.state ? this.deployed(root, deployment, chain) : [];
        if (withState.length > 0 && withState.every(({ instance }) => instance)) return withState;
        keepsDetached ||= !deployment.exceptWorkspaces;
        return evaluateInWorkspaces(root, deployment, chain, this.keysIn).filter(({ result }) => result === SENSITIVE);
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
): BlockKeys {
  const evaluator = new BlockEvaluator(block, source, resolver, precondition);
  const evaluations: BlockEvaluation[] = [];
  for (const evaluation of evaluateThroughCallers(block.module, evaluator)) {
    evaluations.push(evaluation);
    // One refusal is enough, unless a later deployment may have a shift to report.
    if (hasNoKeys(evaluation.result) && !evaluator.mayHaveShifted()) break;
  }
  return { evaluations, guesses: evaluator.guesses };
}

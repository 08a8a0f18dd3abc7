import type { Deployment } from "../../terraform/config/inputs.ts";
import { pathsFrom } from "../../terraform/config/module-path.ts";
import { hasCompleteBackend } from "../../terraform/config/settings.ts";
import { blocksIndexing } from "../count/counted-blocks.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { KeySource } from "./key-source.ts";
import type { KnownKeys } from "./placement.ts";
import { argumentsFromField } from "./state/stored-arguments.ts";

/** Nested blocks whose arguments no plan compares. */
const UNPLANNED = new Set<unknown>(["provisioner", "connection", "lifecycle"]);

/** Whether other keys would show as a change in a plan. Those that only a provisioner reads would not. */
function changesPlan({ owner, selector }: KeySource): boolean {
  const resources = [owner, ...blocksIndexing(owner.module, selector.id)].filter(({ kind }) => kind === "resource");
  return selector.fields.every((field) =>
    resources.some((block) => argumentsFromField(block, selector, field).some(({ path }) => !UNPLANNED.has(path[0]))),
  );
}

/** Whether a deployment is sure to have the inputs in sight, and to stand for no other. */
export function hasCertainInputs({ isCertain = false, hasUnconfirmedInputs, state }: Deployment): boolean {
  return isCertain && (!hasUnconfirmedInputs || !state);
}

/** Whether nothing about a block's keys is in doubt in one deployment, so that its moves need no guard. */
export function isCertain({ deployment, result }: KnownKeys, source: KeySource): boolean {
  if (!deployment?.isCertain) return false;
  if (result.isDisabled || result.matchesState) return true;
  return hasCertainInputs(deployment) && (!deployment.isConfirmedByPlan || changesPlan(source));
}

const MAY_BE_APPLIED_ELSEWHERE = refuse(
  "state-disagrees",
  "the state shows an edit to its list that is still to be applied, and another deployment may have applied it already",
  "If none has, name the applied commit with --applied. If there is no other deployment, pass --no-guard.",
);

/**
 * Moves that follow the list in one state are wrong in a deployment that has applied the edit. That one has the same
 * values, so no guard can stop it. A partial backend, or code that reads the workspace, shows that there may be one.
 */
export function pendingEditRefusal(evaluations: readonly KnownKeys[]): Refusal | undefined {
  const isInDoubt = ({ result, deployment, instance: { path } }: KnownKeys): boolean => {
    const isPending = !result.isDisabled && result.keys?.shift?.isPending === true;
    if (!isPending || !deployment || deployment.isCertain || deployment.unit !== undefined) return false;
    const readsWorkspace = pathsFrom(path.top).some(({ module }) =>
      module.files.some(({ text }) => /\b(terraform|tofu)\.workspace\b/.test(text)),
    );
    return readsWorkspace || !hasCompleteBackend(path.top);
  };
  return evaluations.some(isInDoubt) ? MAY_BE_APPLIED_ELSEWHERE : undefined;
}

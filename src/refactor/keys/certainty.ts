import type { Deployment } from "../../terraform/config/inputs.ts";
import { blocksIndexing } from "../count/counted-blocks.ts";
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

import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { backendOf } from "../../../terraform/config/settings.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import { isExampleOrTest } from "../../../terraform/deployments/examples.ts";
import { keepsLocalState } from "../../../terraform/deployments/local-states.ts";
import type { BlockEvaluation } from "../instance-keys.ts";
import type { KeySource } from "../key-source.ts";

export function isPublished(module: Module): boolean {
  const deployments = deploymentsIn(module.project);
  return deployments.isRoot(module) && deployments.of(module).some(({ whyPublished }) => whyPublished);
}

/** Whether a root only shows how a published module is used. It starts afresh each time, so it has nothing to move. */
export function isExample(root: Module, chain: readonly Declaration[]): boolean {
  const showsModule = chain.some(({ module }) => isPublished(module) && isExampleOrTest(module, root.dir));
  return showsModule && !backendOf(root) && !keepsLocalState(root);
}

/**
 * Whether an example passes a published module a list whose very length is unknown until apply. `count` cannot plan
 * that from empty state either, so it does not hold the module back.
 */
export function isUnplannableExample({ instance }: BlockEvaluation, { selector }: KeySource): boolean {
  if (!instance?.caller || !isPublished(instance.module)) return false;
  const list = instance.evaluate(selector.list.node);
  return list.kind === "unknown" && list.cause.kind === "computed";
}

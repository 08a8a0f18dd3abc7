import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { testsOf } from "../../terraform/deployments/test-files.ts";
import { whyCallersIncomplete } from "../../terraform/deployments/unseen-callers.ts";
import { listed, placeOfBlock } from "../wording.ts";

/** Whether a module is only ever a root, so that its `path.module` is `.`. */
export function isOnlyRoot(module: Module): boolean {
  return module.project.calls.callersOf(module).length === 0 && !whyCallersIncomplete(module);
}

/** Why more than one call may rely on a module, as a clause. */
export function whyShared(call: Declaration, callee: Module): string | undefined {
  const { project } = callee;
  const others = project.calls.callersOf(callee).filter((other) => other !== call);
  const places = others.map(placeOfBlock);
  if (places.length > 0) return `it is also called at ${listed(places)}`;
  if (testsOf(project, new Set([callee])).length > 0) return "tests run it on its own";
  return whyCallersIncomplete(callee) ?? (deploymentsIn(project).isRoot(callee) ? "it is also a root" : undefined);
}

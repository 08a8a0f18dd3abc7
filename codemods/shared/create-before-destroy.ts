import { search } from "../../src/codemod/search.ts";
import { literalOf } from "../../src/hcl/access.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { lifecycleArgument } from "../../src/terraform/config/lifecycle.ts";
import type { Module } from "../../src/terraform/config/module.ts";
import { whyPublished } from "../../src/terraform/deployments/usage.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { mayDependOn } from "../../src/terraform/graph/possible-dependents.ts";
import { callsPublic } from "../../src/terraform/graph/public-modules.ts";
import { type Parts, partsAwaited } from "../../src/terraform/graph/waits.ts";

export const FLAG = "create_before_destroy";

/** Whether a module is shared with callers elsewhere, who did not ask for a change in its lifecycle. */
export function isThirdParty(module: Module): boolean {
  return module.project.repository.isForeign(module.dir) || whyPublished(module) !== undefined;
}

export function hasFlag(block: Declaration): boolean {
  return String(literalOf(lifecycleArgument(block, FLAG)?.node)) === "true";
}

const MAY_HAVE_FLAG = /create_before_destroy|terraform-aws-modules\/(terraform-aws-)?eks/;

/** The parts of a block that have the flag, or that it spreads to. The EKS module's node groups set the flag. */
export function partsWithFlag(block: GraphNode): Parts | undefined {
  const candidates = search(block.path.top, MAY_HAVE_FLAG);
  if (candidates.length === 0) return undefined;
  const isFlagged = (node: GraphNode): boolean => callsPublic(node, "eks") || hasFlag(node.declaration);
  return partsAwaited(candidates.filter(mayDependOn(block)).filter(isFlagged), block);
}

export function setsFlag(block: Declaration): boolean {
  return block.kind === "resource" && lifecycleArgument(block, FLAG) !== undefined;
}

/** Why the flag cannot be set on a block, or spread from beside it. `otherwise` is how to get by without the flag. */
export function whyFlagCannotBeSet(block: Declaration, otherwise: string): Refusal | undefined {
  if (setsFlag(block)) {
    const nextStep = `${FLAG} is set to false, which tfmod leaves alone. Set it to true, or ${otherwise}.`;
    return { reason: "explicit-false", nextStep };
  }
  if (!isThirdParty(block.module)) return undefined;
  const nextStep = `This module is published, and ${FLAG} would change it for every user. Run tfmod on the code that calls it, or set the flag by hand.`;
  return { reason: "published-module", nextStep };
}

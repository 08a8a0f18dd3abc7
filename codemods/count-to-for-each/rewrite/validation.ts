import { literalOf } from "../../../src/hcl/access.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import type { BlockReference } from "../../../src/refactor/edits/block-references.ts";
import { isRepeated, type Located } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { addressesIn, type Reference } from "../../../src/terraform/config/references.ts";
import { pathsTo } from "../../../src/terraform/deployments/callers.ts";
import { withLocals } from "../../../src/terraform/graph/definitions.ts";
import type { KeyCode } from "./key-code.ts";
import { isInReplaced } from "./references.ts";

/** Validation knows constants and the workspace, but no variable and no block. */
function mayBeKnown(module: Module, expression: Expression): boolean {
  return withLocals(module, expression).some((node) => {
    const addresses = addressesIn(node).filter(({ address }) => !address.startsWith("path."));
    const isWorkspace = ({ address }: { address: string }): boolean =>
      address.endsWith(".workspace") && !module.declaration(address);
    return addresses.length === 0 || addresses.some(isWorkspace);
  });
}

/** Whether a plan may never evaluate a reference, or what takes its value. */
function mayGoUnread({ holder, blocks }: Reference): boolean {
  const { module } = holder;
  const around = [module.owner(holder), ...pathsTo(module).flatMap(({ calls }) => calls)];
  return holder.local !== undefined || blocks.some(({ type }) => type === "dynamic") || around.some(isRepeated);
}

/**
 * Before it plans, Terraform validates all code, even in a block with no instances. `r[0]` passes whatever the count,
 * but `r[keys[0]]` fails if validation can see that there are too few keys. So the keys must be hidden from validation.
 */
export function mustHideKeys(code: KeyCode, references: readonly BlockReference[]): boolean {
  const { block, count, source, evaluations, isLimited } = code.conversion;
  const positions = references.flatMap((read) => {
    const readsKeys = read.kind === "one" || (read.kind === "all" && !code.isMap);
    if (!readsKeys || isInReplaced(code, read.reference) || !mayGoUnread(read.reference)) return [];
    return Number((read.kind === "one" && literalOf(read.index)) || 0);
  });
  if (positions.length === 0) return false;
  const isKnown = ({ node }: Located): boolean => mayBeKnown(block.module, node);
  if (code.conditions.some(({ test }) => isKnown(test))) return true;
  if (code.forwarded || !(isKnown(source.selector.list) || (isLimited && isKnown(count.size)))) return false;
  const lengths = new Set(evaluations.map(({ result }) => result.current.length));
  const [length = 0] = lengths;
  return lengths.size > 1 || positions.some((position) => position >= length);
}

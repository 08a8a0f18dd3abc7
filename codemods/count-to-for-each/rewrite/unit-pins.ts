import { inputAdder } from "../../../src/refactor/edits/unit-inputs.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import type { Unit } from "../../../src/terraform/terragrunt/unit.ts";
import type { RewriteContext } from "./context.ts";

interface PendingInputs {
  owner: Declaration;
  entries: string[];
}

const pendingByContext = new WeakMap<RewriteContext, Map<Unit, PendingInputs>>();

/** Adds an entry to a unit's `inputs`, if its file can take one. All the entries for one unit make one edit. */
export function setUnitInput(context: RewriteContext, owner: Declaration, unit: Unit, entry: string): boolean {
  const add = inputAdder(unit);
  if (!add) return false;
  const byUnit = pendingByContext.getOrInsert(context, new Map());
  const pending = byUnit.getOrInsertComputed(unit, () => {
    const entries: string[] = [];
    context.rewriter.insert(owner, () => [add(entries)]);
    return { owner, entries };
  });
  pending.entries.push(entry);
  context.rewriter.join(pending.owner, owner);
  return true;
}

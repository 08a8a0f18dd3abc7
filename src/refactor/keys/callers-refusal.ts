import { folderInWords } from "../../terraform/config/module-names.ts";
import type { Module } from "../../terraform/config/module.ts";
import { unseenCallersOf } from "../../terraform/deployments/unseen-callers.ts";
import { separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import { type Refusal, refuse } from "../refusal.ts";

/**
 * Why the moves that depend on a module's inputs cannot reach all that deploys the module. A guard in one root cannot
 * help another. `takesMoves` tells that some deployment would have its moves in the module itself.
 */
export function callersRefusal(module: Module, takesMoves: boolean): Refusal | undefined {
  const name = folderInWords(module);
  const unseen = unseenCallersOf(module);
  if (unseen)
    return refuse("unseen-callers", `its keys depend on the inputs of ${name}, and ${unseen.why}`, unseen.nextStep);
  const [unit] = separateUnitsOf(module);
  if (!unit || !takesMoves) return undefined;
  return refuse(
    "deployments-disagree",
    `${name} is deployed as it stands, and its moves would also apply in the Terragrunt unit ${unit.name}`,
    "Give that deployment a unit of its own.",
  );
}

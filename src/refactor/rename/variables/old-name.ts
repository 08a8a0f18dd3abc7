import { literalOf } from "../../../hcl/access.ts";
import { quote } from "../../../hcl/quote.ts";
import { withCallers } from "../../../terraform/config/calls.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { constraintRulingOut } from "../../../terraform/config/settings.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import { whyPublished } from "../../../terraform/deployments/usage.ts";
import { isSecret } from "../../../terraform/instances/variables.ts";
import { isVarFile } from "../../../terraform/repository/file-kinds.ts";
import { unitsOf } from "../../../terraform/terragrunt/units.ts";
import type { Addition } from "../../fix.ts";
import { movesFiles } from "../../moves/moved-blocks.ts";
import type { Occurrences } from "../occurrences.ts";

// Terraform only warns of an undeclared variable in a var file, and says nothing of one in TF_VAR_*. So the old name
// of a root's variable stays declared, and a value for it stops the plan.

/** A default of null would let a deployment that sets null pass. */
const UNSET = quote("renamed");

function checkName(name: string): string {
  return `tfmod_renamed_${name}`;
}

function description(newName: string): string {
  return `Renamed to ${newName}. Setting this variable stops the plan.`;
}

/** Whether a value for the old name could be dropped in silence: the default, a var file or an input would stand in. */
export function needsOldName(variable: Declaration, found: Occurrences): boolean {
  const { module } = variable;
  const hasDefault = [variable, variable.twin].some((definition) => definition?.argument("default"));
  const isSetHere = found.all.some(({ file }) => isVarFile(file.path)) || unitsOf(module).length > 0;
  return (hasDefault || isSetHere) && deploymentsIn(module.project).isRoot(module);
}

function blocksFor(variable: Declaration, newName: string): string[] {
  const { name, address, module } = variable;
  const head = [
    `variable ${quote(name)} {`,
    `  description = ${quote(description(newName))}`,
    `  default     = ${UNSET}`,
    ...(isSecret(variable) ? ["  sensitive   = true"] : []),
  ].join("\n");
  const message = `The variable ${name} is still set, but tfmod renamed it. Set ${newName} in its place: in var files, -var flags and TF_VAR_${newName}.`;
  const condition = (indent: string): string =>
    `${indent}condition     = ${address} == ${UNSET}\n${indent}error_message = ${quote(message)}`;
  // A published module keeps working for those of its users whose Terraform has no terraform_data.
  if (whyPublished(module) ?? constraintRulingOut(withCallers(module), "1.4.0"))
    return [`${head}\n\n  validation {\n${condition("    ")}\n  }\n}`];
  return [
    `${head}\n}`,
    `resource "terraform_data" ${quote(checkName(name))} {
  count = ${address} == ${UNSET} ? 0 : 1

  lifecycle {
    precondition {
${condition("      ")}
    }
  }
}`,
  ];
}

/** The blocks that stop a plan in which a variable is set by its old name. They add nothing to any other plan. */
export function keepOldName(variable: Declaration, newName: string): Addition[] {
  const blocks = blocksFor(variable, newName);
  const like = variable.module.files.find(({ isJson }) => !isJson) ?? variable.file;
  return movesFiles(variable.module).flatMap((path) => blocks.map((block) => ({ path, block, like })));
}

/** The blocks that `keepOldName` wrote when the variable `oldName` became `newName`. */
export function blocksKeeping(module: Module, oldName: string, newName: string): Declaration[] {
  const written = literalOf(module.declaration(`var.${oldName}`)?.argument("description")?.node);
  if (written !== description(newName)) return [];
  return [`var.${oldName}`, `terraform_data.${checkName(oldName)}`].flatMap((address) => module.definitionsOf(address));
}

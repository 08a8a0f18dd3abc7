import { withCallers } from "../../terraform/config/calls.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { unitCodeMentioning } from "../../terraform/terragrunt/unit-code.ts";
import { moduleRunBy } from "../../terraform/terragrunt/units.ts";
import { type Refusal, refuse } from "../refusal.ts";

/** Code that a unit generates or copies into a module differs from unit to unit, and is not rewritten. */
export function whyUnitCodeUses(block: Declaration): Refusal | undefined {
  const { module, kind, type, name, address } = block;
  const { calls, repository } = module.project;
  const target = moduleRunBy(module);
  if (target)
    return refuse("unfollowed-use", `Terragrunt copies this folder into ${target.name}.`, "Rename it by hand.");
  const isLocalName = kind === "variable" || kind === "locals";
  const mentions = isLocalName
    ? [block]
    : kind === "output"
      ? [block, ...calls.callersOf(module)]
      : [...withCallers(module)].map((caller) => ({ module: caller, kind, type, name, address }));
  const [file] = mentions.flatMap((mention) => unitCodeMentioning(mention) ?? []);
  if (file === undefined) return undefined;
  const why = `${repository.relative(file)} adds code to a module, and that code may use it.`;
  return refuse("unfollowed-use", why, "Move that code into the module, or rename it by hand.");
}

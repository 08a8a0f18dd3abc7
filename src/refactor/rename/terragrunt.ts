import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { unitCodeMentioning } from "../../terraform/terragrunt/unit-code.ts";
import { moduleRunBy, separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { withCallers } from "./callers.ts";
import type { Occurrences } from "./occurrences.ts";

/** The blocks that Terragrunt copies into a module from its units' folders, such as their moves and guards. */
export function copiedBlocks(module: Module): Declaration[] {
  return separateUnitsOf(module).flatMap(({ folder }) => folder.files.flatMap((file) => folder.blocksIn(file)));
}

/** Refuses where one of Terragrunt's files reads the name from what a pattern matches, by a way that is not followed. */
export function refuseInTerragruntText(found: Occurrences, source: string, problem: string): void {
  const { project } = found.module;
  const pattern = new RegExp(String.raw`${source}(\.|\["|, *")${found.name}(?![\w-])`);
  for (const path of project.inventory.hclFiles) {
    const start = project.files.readLoosely(path).search(pattern);
    if (start >= 0) found.refuseAt(project.file(path)!, { start, end: start }, problem, "Rename it by hand.");
  }
}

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

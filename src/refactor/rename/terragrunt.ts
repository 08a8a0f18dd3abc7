import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { separateUnitsOf } from "../../terraform/terragrunt/units.ts";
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

import type { Occurrences } from "./occurrences.ts";

/** Refuses where one of Terragrunt's files reads the name from what a pattern matches, by a way that is not followed. */
export function refuseInTerragruntText(found: Occurrences, source: string, problem: string): void {
  const { project } = found.module;
  const pattern = new RegExp(String.raw`${source}(\.|\["|, *")${found.name}(?![\w-])`);
  for (const path of project.inventory.hclFiles) {
    const start = project.files.readLoosely(path).search(pattern);
    if (start >= 0) found.refuseAt(project.file(path)!, { start, end: start }, problem, "Rename it by hand.");
  }
}

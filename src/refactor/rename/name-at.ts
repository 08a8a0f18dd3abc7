import path from "node:path";
import type { HclFile } from "../../hcl/file.ts";
import { IDENTIFIER } from "../../hcl/tokens.ts";
import { calleeAt } from "../../terraform/config/calls.ts";
import { scopedDataSources } from "../../terraform/config/checks.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { Project } from "../../terraform/config/project.ts";
import { isConfigFile } from "../../terraform/repository/file-kinds.ts";
import { isInside } from "../../terraform/repository/files.ts";
import { findOccurrences } from "./find-occurrences.ts";
import { nameIn, type Occurrence, type Occurrences } from "./occurrences.ts";

const NAMED_KINDS = ["resource", "data", "ephemeral", "module", "variable", "output"];

function wordAt({ text }: HclFile, offset: number): string | undefined {
  const start = text.lastIndexOf("\n", offset - 1) + 1;
  for (const { 0: word, index } of text.slice(start).matchAll(new RegExp(IDENTIFIER, "gu"))) {
    if (start + index + word.length >= offset) return start + index <= offset ? word : undefined;
  }
  return undefined;
}

/** The modules whose declarations a file can name, the likeliest first. */
function modulesInReach(project: Project, file: string): Iterable<Module> {
  if (!isConfigFile(path.basename(file))) {
    const rank = (dir: string): number => (isInside(dir, file) ? dir.length : 0);
    return project.inventory.moduleFolders.toSorted((a, b) => rank(b) - rank(a)).map((dir) => project.module(dir));
  }
  const modules = new Set([project.module(path.dirname(file))]);
  for (const module of modules) {
    for (const { address } of module.declarations("module")) modules.add(calleeAt(module, address) ?? module);
  }
  return modules;
}

function addressesNamed(module: Module, name: string): string[] {
  if (!module.files.some(({ text }) => text.includes(name))) return [];
  const blocks = NAMED_KINDS.flatMap((kind) => module.declarations(kind));
  const local = module.declaration(`local.${name}`)?.address ?? [];
  const addresses = blocks.map(({ address }) => address).concat(local, [...scopedDataSources(module).keys()]);
  return addresses.filter((address) => nameIn(address) === name);
}

/** The block or local whose name stands at a place in any kind of file, with all of its occurrences. */
export function nameAt(
  project: Project,
  file: HclFile,
  offset: number,
): { here: Occurrence; found: Occurrences } | undefined {
  const word = wordAt(file, offset);
  if (word === undefined) return undefined;
  for (const module of modulesInReach(project, file.path)) {
    const addresses = addressesNamed(module, word);
    for (const found of addresses.length > 0 ? findOccurrences(module, addresses).values() : []) {
      const here = found.all.find((one) => one.file === file && one.start <= offset && offset <= one.end);
      if (here) return { here, found };
    }
  }
  return undefined;
}

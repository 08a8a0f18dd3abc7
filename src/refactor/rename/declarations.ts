import type { HclFile } from "../../hcl/file.ts";
import type { Block } from "../../hcl/syntax.ts";
import { scopedDataSources } from "../../terraform/config/checks.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { lastLabelEnd } from "../edits/labels.ts";
import type { Occurrences } from "./occurrences.ts";

/** The top-level block or the local that declares an address. */
export function declarerOf(module: Module, address: string): Declaration | undefined {
  return module.declaration(address) ?? scopedDataSources(module).get(address)?.[0]?.check;
}

/** Adds a block's last label. */
export function addLabel(found: Occurrences, file: HclFile, block: Block, isDeclaration = true): void {
  const end = lastLabelEnd(file, block);
  found.addLast(file, { start: end, end }, { isDeclaration });
}

export function findDeclarations(found: Occurrences): void {
  const { module, address } = found;
  for (const { file, local, block } of module.definitionsOf(address)) {
    if (local) found.addFirst(file, local, { isDeclaration: true });
    else addLabel(found, file, block);
  }
  for (const { check, block } of scopedDataSources(module).get(address) ?? []) addLabel(found, check.file, block);
}

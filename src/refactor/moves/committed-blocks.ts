import { HclFile } from "../../hcl/file.ts";
import { leniently } from "../../hcl/source-error.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { isOverrideFile } from "../../terraform/repository/file-kinds.ts";

/** A module's resources and calls as each commit in the history had them. A version of a file that does not parse has none. */
export class CommittedBlocks {
  /** By address, and then by text, since most commits leave most blocks alone. */
  private readonly versions = new Map<string, Map<string, Declaration>>();

  constructor(module: Module) {
    for (const [path, text] of module.project.repository.committedVersions(module.dir)) {
      if (!/resource|module/.test(text)) continue;
      const file = new HclFile(path, text);
      for (const outline of leniently(() => file.outline) ?? []) {
        const block = new Declaration(module, file, outline);
        if (block.kind !== "resource" && block.kind !== "module") continue;
        // An override without `count` does not say that the resource has none.
        if (isOverrideFile(path) && !leniently(() => block.argument("count"))) continue;
        this.versions.getOrInsert(block.address, new Map()).set(block.text, block);
      }
    }
  }

  versionsOf(address: string): Declaration[] {
    return [...(this.versions.get(address)?.values() ?? [])];
  }
}

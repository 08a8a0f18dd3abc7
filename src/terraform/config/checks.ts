import type { Block } from "../../hcl/syntax.ts";
import type { Declaration } from "./declaration.ts";
import type { Module } from "./module.ts";

const scopedByModule = new WeakMap<Module, Map<string, { check: Declaration; block: Block }[]>>();

/** The data sources inside `check` blocks, which share their names with the module's others. */
export function scopedDataSources(module: Module): Map<string, { check: Declaration; block: Block }[]> {
  return scopedByModule.getOrInsertComputed(module, () => {
    const scoped = new Map<string, { check: Declaration; block: Block }[]>();
    for (const check of module.blocksOfKind("check")) {
      for (const block of check.block.blocks.filter(({ type }) => type === "data")) {
        scoped.getOrInsertComputed(["data", ...block.labels].join("."), () => []).push({ check, block });
      }
    }
    return scoped;
  });
}

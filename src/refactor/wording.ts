import type { HclFile } from "../hcl/file.ts";
import type { Range } from "../hcl/syntax.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { Module } from "../terraform/config/module.ts";
import type { GraphNode } from "../terraform/graph/graph.ts";

/** "a", "a and b", "a, b and c", or "a, b, c and 2 more". */
export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const shown = all.length > 4 ? [...all.slice(0, 3), `${all.length - 3} more`] : all;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}

/** A block's address as seen from a module above it, or else from its root. */
export function addressFrom(module: Module, { path, declaration }: GraphNode): string {
  const blocks = [...path.calls, declaration];
  const first = blocks.findIndex((block) => block.module === module);
  return blocks
    .slice(Math.max(first, 0))
    .map(({ address }) => address)
    .join(".");
}

/** `infra/main.tf:12` */
export function placeIn({ project }: Pick<Module, "project">, file: HclFile, { start }: Pick<Range, "start">): string {
  return `${project.repository.relative(file.path)}:${file.position(start).line}`;
}

/** Where a block starts, as `placeIn` spells it. */
export function placeOfBlock({ module, file, range }: Declaration): string {
  return placeIn(module, file, range);
}

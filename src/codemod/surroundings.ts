import type { Declaration } from "../terraform/declaration.ts";
import { type GraphNode, nodeAt } from "../terraform/graph.ts";
import { memo } from "../terraform/memo.ts";
import { ModulePath, pathsTo } from "../terraform/module-path.ts";
import type { Module } from "../terraform/module.ts";
import type { Context } from "./codemod.ts";

/** Matches a module call. Any call can lead to one end of a hazard, so triggers include it. */
const CALL = String.raw`\bmodule\s*[^.\s]`;

/** Matches the start of a resource of one of these types, and no reference to one. */
export function resourcesOfType(types: readonly string[]): RegExp {
  return new RegExp(String.raw`\b(${types.join("|")})(?![\w.])`);
}

export function orAnyCall(pattern: RegExp): RegExp {
  return new RegExp(`${pattern.source}|${CALL}`);
}

/** The resources and calls under a root whose text matches. */
export function search(top: Module, pattern: RegExp): GraphNode[] {
  const { project } = top;
  const matches = (block: Declaration): boolean => !project.isFiltered(block.file) || pattern.test(block.text);
  return memo(pathsByTop, top, () => ModulePath.startingAt(top).descendants()).flatMap((path) => {
    const { module } = path;
    const written = module.files
      .filter((file) => !project.isFiltered(file) || pattern.test(file.text))
      .flatMap((file) => module.blocksIn(file))
      .filter((block) => (block.kind === "resource" || block.kind === "module") && matches(block));
    return [...new Set(written.map((block) => module.owner(block)))].map((block) => nodeAt(path, block));
  });
}

const pathsByTop = new WeakMap<Module, ModulePath[]>();

/** The blocks that the user chose, and the roots that deploy them. A hazard can span any modules of one root. */
export class Surroundings {
  private readonly chosen: Set<Declaration>;

  constructor(
    blocks: readonly Declaration[],
    private readonly context: Context,
  ) {
    this.chosen = new Set(blocks);
  }

  /** Runs `work` on the blocks that match `pattern`, for each root that has some. */
  forEachRoot(pattern: RegExp, work: (found: GraphNode[], top: Module) => void): void {
    const modules = new Set([...this.chosen].map(({ module }) => module));
    const paths = [...modules].flatMap((module) => this.context.attempt(() => pathsTo(module)) ?? []);
    for (const top of new Set(paths.map((path) => path.top))) {
      this.context.attempt(() => {
        const found = search(top, pattern);
        if (found.length > 0) work(found, top);
      });
    }
  }

  /** Whether the user chose one of these blocks or a call that leads to one, and ignores none of them. */
  covers(ends: readonly GraphNode[]): boolean {
    const involved = ends.flatMap(({ path, declaration }) => [...path.calls, declaration]);
    return (
      involved.flatMap((block) => [block, ...block.overrides]).some((block) => this.chosen.has(block)) &&
      !ends.some(({ declaration }) => this.context.isIgnored(declaration))
    );
  }
}

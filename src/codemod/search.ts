import { memo } from "../common/memo.ts";
import type { Context } from "../refactor/report.ts";
import { type Declaration, hasState } from "../terraform/config/declaration.ts";
import { pathsFrom } from "../terraform/config/module-path.ts";
import type { Module } from "../terraform/config/module.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import { whyPublished } from "../terraform/deployments/usage.ts";
import { type GraphNode, nodeAt } from "../terraform/graph/graph.ts";

/** Matches the start of a resource of one of these types, and no reference to one. */
export function resourcesOfType(types: readonly string[]): RegExp {
  return new RegExp(String.raw`\b(${types.join("|")})(?![\w.])`);
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

const matchesByModule = new WeakMap<Module, Map<string, Declaration[]>>();

function matchesIn(module: Module, pattern: RegExp): Declaration[] {
  const { project } = module;
  const known = memo(matchesByModule, module, () => new Map<string, Declaration[]>());
  return memo(known, pattern.source, () => {
    const written = module.files
      .filter((file) => !project.isFiltered(file) || pattern.test(file.text))
      .flatMap((file) => module.blocksIn(file))
      .filter(hasState)
      .filter(({ file, text }) => !project.isFiltered(file) || pattern.test(text));
    return [...new Set(written.map((block) => module.owner(block)))];
  });
}

/** The resources and calls under a root whose text matches, and perhaps others. */
export function search(top: Module, pattern: RegExp): GraphNode[] {
  return pathsFrom(top).flatMap((path) => matchesIn(path.module, pattern).map((block) => nodeAt(path, block)));
}

/** The blocks that the user chose, and the roots that deploy those blocks. A hazard can span any modules of one root. */
export class ChosenBlocks {
  private readonly chosen: Set<Declaration>;

  constructor(
    blocks: readonly Declaration[],
    private readonly context: Context,
  ) {
    this.chosen = new Set(blocks);
  }

  /** Runs `work` on the blocks that match `pattern`, for each root that has some. */
  forEachRoot(pattern: RegExp, work: (found: GraphNode[], top: Module) => void): void {
    const [{ calls }, deployments] = [this.context.project, deploymentsIn(this.context.project)];
    // The set grows as callers are met.
    const modules = new Set([...this.chosen].map(({ module }) => module));
    for (const module of modules) {
      this.context.attempt(() => {
        const callers = calls.callersOf(module);
        // Examples are not where a published module is deployed. An example is searched only if chosen.
        const isDeployed = callers.length > 0 && (!whyPublished(module) || calls.isCalledRemotely(module));
        for (const call of isDeployed ? callers : []) modules.add(call.module);
        const found = search(module, pattern);
        if (found.length > 0 && deployments.isRoot(module)) work(found, module);
      });
    }
  }

  /** Whether the user chose one of these blocks or a call that leads to one, and ignores none of them. */
  covers(ends: readonly GraphNode[]): boolean {
    const involved = ends.flatMap(({ path, declaration }) => [...path.calls, declaration]);
    return (
      involved.some((block) => this.chosen.has(block)) &&
      !ends.some(({ declaration }) => this.context.isIgnored(declaration))
    );
  }
}

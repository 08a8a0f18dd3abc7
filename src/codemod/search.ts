import type { Context } from "../refactor/report.ts";
import { type Declaration, hasState } from "../terraform/config/declaration.ts";
import { pathsFrom } from "../terraform/config/module-path.ts";
import type { Module } from "../terraform/config/module.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import { whyPublished } from "../terraform/deployments/usage.ts";
import { type GraphNode, nodeAt } from "../terraform/graph/graph.ts";

/** Matches the text of a resource of one of these types. A comment can stand before the type. */
export function resourcesOfType(types: readonly string[]): RegExp {
  return new RegExp(String.raw`^resource\s*(?:/\*|"?(?:${types.join("|")})\b)`);
}

/** Matches the text of a module call that holds a pattern. */
export function callsWith({ source }: RegExp): RegExp {
  return new RegExp(String.raw`^module\b[^]*?(?:${source})`);
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

const matchesByModule = new WeakMap<Module, Map<string, Declaration[]>>();

function matchesIn(module: Module, pattern: RegExp): Declaration[] {
  const { project } = module;
  const known = matchesByModule.getOrInsertComputed(module, () => new Map());
  return known.getOrInsertComputed(pattern.source, () => {
    const written = module.files
      .flatMap((file) => module.blocksIn(file))
      .filter((block) => hasState(block) && (!project.isFiltered(block.file) || pattern.test(block.text)));
    return [...new Set(written.map((block) => module.owner(block)))];
  });
}

/** The resources and calls under a root whose text matches, and perhaps others. */
export function search(top: Module, pattern: RegExp): GraphNode[] {
  return pathsFrom(top).flatMap((path) => matchesIn(path.module, pattern).map((block) => nodeAt(path, block)));
}

export function resourcesUnder(top: Module, types: readonly string[]): GraphNode[] {
  return search(top, resourcesOfType(types)).filter(({ declaration }) => types.includes(declaration.type ?? ""));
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

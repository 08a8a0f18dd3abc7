import type { Edit } from "../refactor/fix.ts";
import type { Refusal } from "../refactor/refusal.ts";
import type { Context, Report } from "../refactor/report.ts";
import { listed } from "../refactor/wording.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { ModulePath } from "../terraform/config/module-path.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import { callerOf, dependenciesOf, type GraphNode, nodeAt, upstreamOf } from "../terraform/graph/graph.ts";
import type { Origin } from "../terraform/graph/trace.ts";
import { providersBehind, providersOf } from "../terraform/graph/waits.ts";
import { type DependencySite, inputSiteOf, waitAt, whyUneditableSite } from "./dependency-site.ts";

/** Two blocks, of which the first must wait for the second. */
export interface Order {
  dependent: GraphNode;
  prerequisite: GraphNode;
}

/** Gives an order by naming `target`: the prerequisite, or the call that leads to it. */
export interface Dependency extends Order {
  site: DependencySite;
  target: Declaration;
  /** An expression for the argument that has the same value and reads the target, such as `association.vpc_id`. */
  equivalent?: string;
  /** What to write in place of the target's address, where a part of the target is enough: `module.vpc.igw_id`. */
  reference?: string;
}

/** What a module calls a block in or below it: the block itself, or the call that leads to it. */
export function localNameOf(block: GraphNode, from: ModulePath): Declaration | undefined {
  if (block.path === from) return block.declaration;
  const caller = callerOf(block.path);
  return caller && localNameOf(caller, from);
}

/** A block, or the call that leads to it, in the innermost module that also holds `from`. */
export function nearestNameOf(block: GraphNode, from: ModulePath): GraphNode {
  const name = localNameOf(block, from);
  return name ? nodeAt(from, name) : from.parent ? nearestNameOf(block, from.parent) : block;
}

/** The dependency at each of the sites that can name the prerequisite. */
export function dependenciesAt(sites: readonly DependencySite[], order: Order): Dependency[] {
  return sites.flatMap((site) => {
    const target = localNameOf(order.prerequisite, site.block.path);
    return target && !order.dependent.path.calls.includes(target) ? [{ ...order, site, target }] : [];
  });
}

/** The dependencies that would each give one order, best first: at the dependent, or where an ID passes on its way there. */
export function dependenciesAlong(hops: Origin["hops"], dependent: GraphNode, prerequisite: GraphNode): Dependency[] {
  const outputs = hops.filter(({ node }) => node.declaration.kind === "output").map(({ node }) => ({ block: node }));
  const inputs = hops.flatMap(({ node, steps }) => inputSiteOf(node, steps) ?? []);
  // An output is no place for a whole call: everything that reads the ID would wait for all of that module.
  const beside = outputs.filter(({ block }) => block.path === prerequisite.path && block.path !== dependent.path);
  return dependenciesAt([...beside, { block: dependent }, ...inputs, ...outputs], { dependent, prerequisite });
}

/** The dependencies that one run adds. They form no cycle, alone or together, under any caller. */
export class Ordering {
  /** The dependencies so far, by the block that is edited. */
  private readonly dependencies = new Map<Declaration, Dependency[]>();

  constructor(private readonly context: Context) {}

  /** Of several dependencies that give one order, the first that can be written, or else the best one to refuse. */
  choose(dependencies: readonly Dependency[]): Dependency | undefined {
    const editable = dependencies.filter(({ site }) => !whyUneditableSite(site, ""));
    // `add` looks for a cycle anyway, so with one choice there is no need to look twice.
    const acyclic = editable.length > 1 ? editable.find((dependency) => !this.closesCycle(dependency)) : undefined;
    return acyclic ?? editable[0] ?? dependencies[0];
  }

  /** Adds all of the dependencies, or none and says why. A dependency at an ignored block is dropped. */
  add(wanted: readonly Dependency[]): Refusal | undefined {
    const dependencies = wanted.filter(({ site }) => !this.context.isIgnored(site.block.declaration));
    for (const [index, dependency] of dependencies.entries()) {
      const refusal = this.whyNot(dependency, dependencies);
      if (refusal) {
        for (const made of dependencies.slice(0, index)) this.dependencies.get(made.site.block.declaration)?.pop();
        return refusal;
      }
      // Each dependency is judged with the earlier ones in place.
      this.dependencies.getOrInsert(dependency.site.block.declaration, []).push(dependency);
    }
    return undefined;
  }

  private whyNot(dependency: Dependency, all: readonly Dependency[]): Refusal | undefined {
    const { site, target, dependent } = dependency;
    const targets = all.filter((other) => other.site.block === site.block).map((other) => other.target.address);
    const { file, module } = site.block.declaration;
    // The next `init` would undo an edit of a downloaded file.
    const how = module.project.repository.isForeign(file.path) ? "at the module's source" : "by hand";
    const refusal = whyUneditableSite(
      site,
      `Make ${dependent.declaration.address} depend on ${listed(targets)} ${how}.`,
    );
    if (refusal || !this.closesCycle(dependency)) return refusal;
    const nextStep = `${target.address} waits for ${site.block.declaration.address}, so the dependency would be a cycle. Remove that reference, then run tfmod again.`;
    return { reason: "dependency-cycle", nextStep };
  }

  /** One report for each block that is edited. */
  reports(describe: (block: Declaration, dependencies: readonly Dependency[]) => string): Report[] {
    return [...this.dependencies]
      .filter(([, dependencies]) => dependencies.length > 0)
      .map(([block, dependencies]) => ({
        block,
        message: describe(block, dependencies),
        fix: { edits: editsFor(dependencies), applyFirst: true },
      }));
  }

  private closesCycle({ site, target }: Dependency): boolean {
    const follow = (node: GraphNode): GraphNode[] => [
      ...dependenciesOf(node),
      ...providersBehind(node),
      ...this.added(node).flatMap(withProviders),
    ];
    return [...new Set([site.block.path, ...pathsTo(target.module)])].some((path) =>
      upstreamOf(withProviders(nodeAt(path, target)), follow).some((node) => scopeOf(node, site) === path),
    );
  }

  private added(node: GraphNode): GraphNode[] {
    const edited = node.declaration.kind === "variable" ? node.path.call : node.declaration;
    return ((edited && this.dependencies.get(edited)) ?? []).flatMap(({ site, target }) => {
      const scope = scopeOf(node, site);
      return scope ? [nodeAt(scope, target)] : [];
    });
  }
}

function withProviders(node: GraphNode): GraphNode[] {
  return [node, ...providersOf(node)];
}

/** The path of the edited module, if a dependency written at the site would make this node wait. */
function scopeOf({ path, declaration }: GraphNode, { block, argument }: DependencySite): ModulePath | undefined {
  if (!argument) return declaration === block.declaration ? path : undefined;
  return path.call === block.declaration && declaration.address === `var.${argument.name}` ? path.parent : undefined;
}

function editsFor(dependencies: readonly Dependency[]): Edit[] {
  const byArgument = Map.groupBy(dependencies, (dependency) => dependency.site.argument?.name);
  return [...byArgument.values()].flatMap((group) => {
    const { site, equivalent } = group[0]!;
    const addresses = new Set(group.map(({ target, reference }) => reference ?? target.address));
    return waitAt(site, [...addresses], group.every((one) => one.equivalent === equivalent) ? equivalent : undefined);
  });
}

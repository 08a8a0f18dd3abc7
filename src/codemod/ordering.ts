import { addTo } from "../common/memo.ts";
import { attributeOf, literalOf } from "../hcl/access.ts";
import type { Expression, Tuple } from "../hcl/syntax.ts";
import { addDependencies, addToList, commentAbove, replace, whyUneditable } from "../refactor/edits/block-edits.ts";
import type { Edit } from "../refactor/fix.ts";
import type { Refusal } from "../refactor/refusal.ts";
import type { Context, Report } from "../refactor/report.ts";
import { listed } from "../refactor/wording.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { ModulePath } from "../terraform/config/module-path.ts";
import { referencesTo } from "../terraform/config/references.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import { dependenciesOf, type GraphNode, nodeAt, upstreamOf } from "../terraform/graph/graph.ts";
import type { TraceStep } from "../terraform/graph/scope.ts";
import { providersBehind, providersOf } from "../terraform/graph/waits.ts";

/** Where a dependency is written: in a block's `depends_on`, or in one argument of a module call. */
export interface DependencySite {
  block: GraphNode;
  /** `depends_on` on a call would defer the module's data sources, which can replace its resources. */
  argument?: { name: string; steps: readonly TraceStep[] };
}

/** Makes `dependent` wait for `prerequisite`, by naming `target`: the prerequisite, or the call that leads to it. */
export interface Dependency {
  site: DependencySite;
  target: Declaration;
  dependent: GraphNode;
  prerequisite: GraphNode;
  /** An expression for the argument that has the same value and reads the target, such as `association.vpc_id`. */
  equivalent?: string;
}

/** What a module calls a block in or below it: the block itself, or the call that leads to it. */
export function localNameOf(block: GraphNode, from: ModulePath): Declaration | undefined {
  if (block.path === from) return block.declaration;
  const { parent, call } = block.path;
  return parent && call && localNameOf(nodeAt(parent, call), from);
}

/** `init` cannot read a value that mentions a resource, and a `depends_on` would pass the wait on to data sources. */
const STATIC_OR_DEFERRING_USE = /^(module (source|version)|provider for_each|(module|data) depends_on)$/;

function cannotCarryDependency(variable: Declaration): boolean {
  return (
    variable.isSet("const") ||
    referencesTo(variable.module, variable.address).some(({ holder, attribute }) =>
      STATIC_OR_DEFERRING_USE.test(`${holder.kind} ${attribute.name}`),
    )
  );
}

/** The argument through which the caller sets a variable. */
export function inputSiteOf({ path, declaration }: GraphNode, steps: readonly TraceStep[]): DependencySite | undefined {
  const { parent, call } = path;
  if (declaration.kind !== "variable" || !parent || !call?.argument(declaration.name)) return undefined;
  if (cannotCarryDependency(declaration)) return undefined;
  return { block: nodeAt(parent, call), argument: { name: declaration.name, steps } };
}

function whyUneditableSite({ block: { declaration }, argument }: DependencySite, byHand: string): Refusal | undefined {
  const file = (argument && declaration.argument(argument.name)?.file) ?? declaration.file;
  return whyUneditable(declaration, file, byHand);
}

/** The dependencies that one run adds. They form no cycle, alone or together, under any caller. */
export class Ordering {
  /** The dependencies so far, by the block that is edited. */
  private readonly dependencies = new Map<Declaration, Dependency[]>();

  constructor(private readonly context: Context) {}

  /** Of several dependencies that give one order, the first that can be written, or else the best one to refuse. */
  choose(dependencies: readonly Dependency[]): Dependency | undefined {
    const editable = dependencies.filter(({ site }) => !whyUneditableSite(site, ""));
    return (
      (editable.length > 1 ? editable.find((dependency) => !this.closesCycle(dependency)) : undefined) ??
      editable[0] ??
      dependencies[0]
    );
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
      addTo(this.dependencies, dependency.site.block.declaration, dependency);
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
        fix: { edits: editsFor(block, dependencies), applyFirst: true },
      }));
  }

  private closesCycle({ site, target }: Dependency): boolean {
    const follow = (node: GraphNode): GraphNode[] => [
      ...dependenciesOf(node),
      ...providersBehind(node),
      ...this.added(node).flatMap(withProviders),
    ];
    return [...new Set([site.block.path, ...pathsTo(target.module)])].some((path) =>
      [...upstreamOf(withProviders(nodeAt(path, target)), follow)].some((node) => scopeOf(node, site) === path),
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

function addressesOf(dependencies: readonly Dependency[]): string[] {
  return [...new Set(dependencies.map(({ target }) => target.address))];
}

function editsFor(block: Declaration, dependencies: readonly Dependency[]): Edit[] {
  if (block.kind !== "module") return addDependencies(block, addressesOf(dependencies));
  const names = new Set(dependencies.map(({ site }) => site.argument?.name));
  return [...names].flatMap((name) =>
    addThroughArgument(
      block,
      dependencies.filter(({ site }) => site.argument?.name === name),
    ),
  );
}

/** The list in `[value, a, b][0]`. */
export function dependencyListAt(node: Expression): Tuple | undefined {
  return node.kind === "index" && node.source.kind === "tuple" && literalOf(node.key) === 0 ? node.source : undefined;
}

/** `[value, a, b][0]` is `value`, known whenever that is, and it waits for every instance of `a` and `b`, if any. */
function addThroughArgument(call: Declaration, dependencies: readonly Dependency[]): Edit[] {
  const { name = "", steps = [] } = dependencies[0]?.site.argument ?? {};
  const written = [call, ...call.overrides].findLast(({ block }) => attributeOf(block, name));
  const attribute = written && attributeOf(written.block, name);
  if (!attribute) return [];
  const { file } = written;
  const node = fieldOf(attribute.value, steps);
  const addresses = addressesOf(dependencies);
  const equivalent = dependencies[0]?.equivalent;
  if (
    equivalent &&
    node === attribute.value &&
    dependencies.every((dependency) => dependency.equivalent === equivalent)
  ) {
    if (file.comments(node).length === 0) return [replace(file, node, equivalent)];
  }
  const routed = dependencyListAt(node);
  if (routed) return addToList(file, routed, addresses);
  const afterHeredoc = file.text.startsWith("<<", node.start) ? "\n" : "";
  return [
    commentAbove(file, attribute.start, "The value is the first item. The rest are there to be waited for."),
    replace(file, node, `[${file.slice(node)}${afterHeredoc}, ${addresses.join(", ")}][0]`),
  ];
}

/** The part of an object, written out, that the steps lead to. */
function fieldOf(node: Expression, [first, ...rest]: readonly TraceStep[]): Expression {
  const field = node.kind === "object" ? node.entries.find(({ key }) => literalOf(key) === first) : undefined;
  return field && first !== undefined ? fieldOf(field.value, rest) : node;
}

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
export interface Place {
  block: GraphNode;
  /** `depends_on` on a call would defer the module's data sources, which can replace its resources. */
  argument?: { name: string; steps: readonly TraceStep[] };
}

/** A dependency that makes `subject` wait for `needed`, through `target`: itself, or the call that leads to it. */
export interface Link {
  place: Place;
  target: Declaration;
  subject: GraphNode;
  needed: GraphNode;
  /** An expression for the argument that has the same value and reads the target. */
  sameValue?: string;
}

/** What a module calls a block in or below it: the block itself, or the call that leads to it. */
export function handleOn(block: GraphNode, from: ModulePath): Declaration | undefined {
  if (block.path === from) return block.declaration;
  const { parent, call } = block.path;
  return parent && call && handleOn(nodeAt(parent, call), from);
}

/** `init` cannot read a value that mentions a resource, and a `depends_on` would pass the wait on to data sources. */
const UNFIT_USE = /^(module (source|version)|provider for_each|(module|data) depends_on)$/;

function isUnfit(variable: Declaration): boolean {
  return (
    variable.isSet("const") ||
    referencesTo(variable.module, variable.address).some(({ holder, attribute }) =>
      UNFIT_USE.test(`${holder.kind} ${attribute.name}`),
    )
  );
}

/** The argument through which the caller sets a variable. */
export function inputPlace({ path, declaration }: GraphNode, steps: readonly TraceStep[]): Place | undefined {
  const { parent, call } = path;
  if (declaration.kind !== "variable" || !parent || !call?.argument(declaration.name)) return undefined;
  if (isUnfit(declaration)) return undefined;
  return { block: nodeAt(parent, call), argument: { name: declaration.name, steps } };
}

function whyClosed({ block: { declaration }, argument }: Place, byHand: string): Refusal | undefined {
  const file = (argument && declaration.argument(argument.name)?.file) ?? declaration.file;
  return whyUneditable(declaration, file, byHand);
}

/** The dependencies that one run adds. They form no cycle, alone or together, under any caller. */
export class Ordering {
  /** By the block that is edited. */
  private readonly links = new Map<Declaration, Link[]>();

  constructor(private readonly context: Context) {}

  /** Of several ways to give one order, the first that can be written. Failing that, the one whose refusal says most. */
  choose(links: readonly Link[]): Link | undefined {
    const open = links.filter(({ place }) => !whyClosed(place, ""));
    return (open.length > 1 ? open.find((link) => !this.closesCycle(link)) : undefined) ?? open[0] ?? links[0];
  }

  /** Adds all of the links, or none of them and says why. A link at an ignored block is dropped. */
  add(wanted: readonly Link[]): Refusal | undefined {
    const links = wanted.filter(({ place }) => !this.context.isIgnored(place.block.declaration));
    for (const [index, link] of links.entries()) {
      const refusal = this.whyNot(link, links);
      if (refusal) {
        for (const made of links.slice(0, index)) this.links.get(made.place.block.declaration)?.pop();
        return refusal;
      }
      // Each link is judged with the earlier ones in place.
      addTo(this.links, link.place.block.declaration, link);
    }
    return undefined;
  }

  private whyNot(link: Link, all: readonly Link[]): Refusal | undefined {
    const { place, target, subject } = link;
    const targets = all.filter((other) => other.place.block === place.block).map((other) => other.target.address);
    const { file, module } = place.block.declaration;
    // The next `init` would undo an edit of a downloaded file.
    const how = module.project.repository.isForeign(file.path) ? "at the module's source" : "by hand";
    const refusal = whyClosed(place, `Make ${subject.declaration.address} depend on ${listed(targets)} ${how}.`);
    if (refusal || !this.closesCycle(link)) return refusal;
    const nextStep = `${target.address} waits for ${place.block.declaration.address}, so the dependency would be a cycle. Remove that reference, then run tfmod again.`;
    return { reason: "dependency-cycle", nextStep };
  }

  /** One report for each block that is edited. */
  reports(describe: (block: Declaration, links: readonly Link[]) => string): Report[] {
    return [...this.links]
      .filter(([, links]) => links.length > 0)
      .map(([block, links]) => ({
        block,
        message: describe(block, links),
        fix: { edits: editsFor(block, links), applyFirst: true },
      }));
  }

  private closesCycle({ place, target }: Link): boolean {
    const follow = (node: GraphNode): GraphNode[] => [
      ...dependenciesOf(node),
      ...providersBehind(node),
      ...this.added(node).flatMap(withProviders),
    ];
    return [...new Set([place.block.path, ...pathsTo(target.module)])].some((path) =>
      [...upstreamOf(withProviders(nodeAt(path, target)), follow)].some((node) => scopeOf(node, place) === path),
    );
  }

  private added(node: GraphNode): GraphNode[] {
    const edited = node.declaration.kind === "variable" ? node.path.call : node.declaration;
    return ((edited && this.links.get(edited)) ?? []).flatMap(({ place, target }) => {
      const scope = scopeOf(node, place);
      return scope ? [nodeAt(scope, target)] : [];
    });
  }
}

function withProviders(node: GraphNode): GraphNode[] {
  return [node, ...providersOf(node)];
}

/** If a node is what a place makes wait, under any caller: the path of the module that is edited. */
function scopeOf({ path, declaration }: GraphNode, { block, argument }: Place): ModulePath | undefined {
  if (!argument) return declaration === block.declaration ? path : undefined;
  return path.call === block.declaration && declaration.address === `var.${argument.name}` ? path.parent : undefined;
}

function addressesOf(links: readonly Link[]): string[] {
  return [...new Set(links.map(({ target }) => target.address))];
}

function editsFor(block: Declaration, links: readonly Link[]): Edit[] {
  if (block.kind !== "module") return addDependencies(block, addressesOf(links));
  const names = new Set(links.map(({ place }) => place.argument?.name));
  return [...names].flatMap((name) =>
    route(
      block,
      links.filter(({ place }) => place.argument?.name === name),
    ),
  );
}

/** The list in `[value, a, b][0]`. */
export function routeAt(node: Expression): Tuple | undefined {
  return node.kind === "index" && node.source.kind === "tuple" && literalOf(node.key) === 0 ? node.source : undefined;
}

/** `[value, a, b][0]` is `value`, known whenever that is, and it waits for every instance of `a` and `b`, if any. */
function route(call: Declaration, links: readonly Link[]): Edit[] {
  const { name = "", steps = [] } = links[0]?.place.argument ?? {};
  const written = [call, ...call.overrides].findLast(({ block }) => attributeOf(block, name));
  const attribute = written && attributeOf(written.block, name);
  if (!attribute) return [];
  const { file } = written;
  const node = fieldOf(attribute.value, steps);
  const addresses = addressesOf(links);
  const sameValue = links[0]?.sameValue;
  if (sameValue && node === attribute.value && links.every((link) => link.sameValue === sameValue)) {
    if (file.comments(node).length === 0) return [replace(file, node, sameValue)];
  }
  const routed = routeAt(node);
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

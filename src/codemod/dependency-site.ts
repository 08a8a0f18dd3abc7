import { attributeOf, entryOf, literalOf } from "../hcl/access.ts";
import type { Expression, Tuple } from "../hcl/syntax.ts";
import { addDependencies, addToList, commentAbove, replace, whyUneditable } from "../refactor/edits/block-edits.ts";
import type { Edit } from "../refactor/fix.ts";
import type { Refusal } from "../refactor/refusal.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import { referencesTo } from "../terraform/config/references.ts";
import { argumentFor, callerOf, type GraphNode } from "../terraform/graph/graph.ts";
import type { TraceStep } from "../terraform/graph/scope.ts";

/** Where a dependency is written: in a block's `depends_on`, or in one argument of a module call. */
export interface DependencySite {
  block: GraphNode;
  /** `depends_on` on a call would defer the module's data sources, which can replace its resources. */
  argument?: { name: string; steps: readonly TraceStep[] };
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
export function inputSiteOf(variable: GraphNode, steps: readonly TraceStep[]): DependencySite | undefined {
  const { path, declaration } = variable;
  const block = argumentFor(variable) && !cannotCarryDependency(declaration) ? callerOf(path) : undefined;
  return block && { block, argument: { name: declaration.name, steps } };
}

export function whyUneditableSite(
  { block: { declaration }, argument }: DependencySite,
  byHand: string,
): Refusal | undefined {
  const file = (argument && declaration.argument(argument.name)?.file) ?? declaration.file;
  return whyUneditable(declaration, file, byHand);
}

/** The list in `[value, a, b][0]`. */
export function dependencyListAt(node: Expression): Tuple | undefined {
  return node.kind === "index" && node.source.kind === "tuple" && literalOf(node.key) === 0 ? node.source : undefined;
}

/**
 * Makes a site wait for some addresses. An argument becomes `equivalent` if that is given, and otherwise
 * `[value, a, b][0]`, which is `value`, is known whenever that is, and waits for every instance of `a` and `b`.
 */
export function waitAt(site: DependencySite, addresses: readonly string[], equivalent?: string): Edit[] {
  const { declaration } = site.block;
  if (!site.argument) return addDependencies(declaration, addresses);
  const { name, steps } = site.argument;
  const written = [declaration, ...declaration.overrides].findLast(({ block }) => attributeOf(block, name));
  const attribute = written && attributeOf(written.block, name);
  if (!attribute) return [];
  const { file } = written;
  const node = fieldOf(attribute.value, steps);
  if (equivalent && node === attribute.value && file.comments(node).length === 0) {
    return [replace(file, node, equivalent)];
  }
  const list = dependencyListAt(node);
  if (list) return addToList(file, list, addresses);
  const afterHeredoc = file.text.startsWith("<<", node.start) ? "\n" : "";
  return [
    commentAbove(file, attribute.start, "The value is the first item. The rest are there to be waited for."),
    replace(file, node, `[${file.slice(node)}${afterHeredoc}, ${addresses.join(", ")}][0]`),
  ];
}

/** The part of an object, written out, that the steps lead to. */
function fieldOf(node: Expression, [first, ...rest]: readonly TraceStep[]): Expression {
  const field = typeof first === "string" ? entryOf(node, first) : undefined;
  return field ? fieldOf(field, rest) : node;
}

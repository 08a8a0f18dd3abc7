import { literalOf } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import type { Declaration, Located } from "../config/declaration.ts";
import type { ModulePath } from "../config/module-path.ts";
import { addressesIn, type Mention, referencesIn } from "../config/references.ts";

/**
 * A vertex of Terraform's dependency graph. A module call has two: its `start`, which all inside it wait for, and its
 * end, which waits for all inside it. Equal nodes are the same object.
 */
export interface GraphNode {
  readonly path: ModulePath;
  readonly declaration: Declaration;
  readonly isStart: boolean;
  /** Kept by `dependenciesOf`. */
  dependencies: GraphNode[] | undefined;
}

const nodesByPath = new WeakMap<ModulePath, Record<"starts" | "ends", Map<Declaration, GraphNode>>>();

export function nodeAt(path: ModulePath, declaration: Declaration, isStart = false): GraphNode {
  let known = nodesByPath.get(path);
  if (!known) nodesByPath.set(path, (known = { starts: new Map(), ends: new Map() }));
  const nodes = isStart ? known.starts : known.ends;
  let node = nodes.get(declaration);
  if (!node) nodes.set(declaration, (node = { path, declaration, isStart, dependencies: undefined }));
  return node;
}

/** The call that leads to a module. Nothing at the top. */
export function callerOf({ parent, call }: ModulePath, isStart = false): GraphNode | undefined {
  return parent && call && nodeAt(parent, call, isStart);
}

/** What the caller passes, if a node is a variable. */
export function argumentFor({ path, declaration }: GraphNode): Located | undefined {
  return declaration.kind === "variable" ? path.call?.argument(declaration.name) : undefined;
}

/** The output that a reference to a module call names in so many words: `module.a.x` or `module.a[0].x`. */
export function namedOutput(node: Expression, parents: readonly (Expression | undefined)[]): string | undefined {
  const [parent, grandparent] = [parents.at(-1), parents.at(-2)];
  if (parent?.kind === "attribute") return parent.name;
  const isConstantIndex = parent?.kind === "index" && parent.source === node && literalOf(parent.key) !== undefined;
  return isConstantIndex && grandparent?.kind === "attribute" ? grandparent.name : undefined;
}

/** The same for a call that may have `for_each`, where the `prod` in `module.a.prod.x` is a key. */
export function outputRead(call: Declaration, node: Expression, parents: readonly Expression[]): string | undefined {
  const isKey = parents.at(-1)?.kind === "attribute" && call.argumentText("for_each") !== undefined;
  return isKey ? undefined : namedOutput(node, parents);
}

/** The nodes that some references lead to, each once. */
function targetsOf(path: ModulePath, references: readonly Mention[]): GraphNode[] {
  const targets = new Set<GraphNode>();
  for (const { address, node, parents } of references) {
    const declaration = path.module.declaration(address);
    if (!declaration) continue;
    const output = declaration.kind === "module" ? outputRead(declaration, node, parents) : undefined;
    const child = output === undefined ? undefined : path.child(declaration);
    const named = child?.module.declaration(`output.${output}`);
    targets.add(child && named ? nodeAt(child, named) : nodeAt(path, declaration));
  }
  return [...targets];
}

/** What an expression reads directly. */
export function nodesReadBy(path: ModulePath, expression: Expression): GraphNode[] {
  return targetsOf(path, addressesIn(expression));
}

/** The references that a node waits for. Those of a variable are in its caller's module. */
export function referencesBy(node: GraphNode): readonly Mention[] {
  const { declaration, isStart } = node;
  if (!isStart && declaration.kind !== "variable")
    return referencesIn(declaration).concat(...declaration.overrides.map(referencesIn));
  const read = isStart
    ? ["count", "for_each", "depends_on"].map((name) => declaration.argument(name))
    : [argumentFor(node)];
  return read.flatMap((located) => (located ? addressesIn(located.node) : []));
}

/** What a node waits for directly. */
export function dependenciesOf(node: GraphNode): GraphNode[] {
  const { path, declaration } = node;
  if (node.dependencies) return node.dependencies;
  const targets = targetsOf((declaration.kind === "variable" && path.parent) || path, referencesBy(node));
  return (node.dependencies = targets.concat(membersOf(node), callerOf(path, true) ?? []));
}

/** The blocks that the end of a call waits for. */
function membersOf({ path, declaration, isStart }: GraphNode): GraphNode[] {
  const child = declaration.kind === "module" && !isStart ? path.child(declaration) : undefined;
  if (!child) return [];
  const inside = ["resource", "data", "module", "output"].flatMap((kind) => child.module.declarations(kind));
  return inside.map((member) => nodeAt(child, member));
}

/** The given nodes and all that they wait for. `follow` can stop the search at a node. */
export function* upstreamOf(
  starts: readonly GraphNode[],
  follow: (node: GraphNode) => readonly GraphNode[] = dependenciesOf,
): Generator<GraphNode> {
  const seen = new Set(starts);
  for (const node of seen) {
    yield node;
    for (const next of follow(node)) seen.add(next);
  }
}

export function reaches(starts: readonly GraphNode[], isWanted: (node: GraphNode) => boolean): boolean {
  return upstreamOf(starts).some(isWanted);
}

/** `reaches` for many starts in turn. What one search learns spares the later ones. */
export function reachability(isWanted: (node: GraphNode) => boolean): (start: GraphNode) => boolean {
  const verdicts = new Map<GraphNode, boolean>();
  return (start) => {
    const seen: GraphNode[] = [];
    for (const node of upstreamOf([start], (one) => (verdicts.has(one) ? [] : dependenciesOf(one)))) {
      if (verdicts.get(node) ?? isWanted(node)) {
        verdicts.set(start, true);
        return true;
      }
      seen.push(node);
    }
    for (const node of seen) verdicts.set(node, false);
    return false;
  };
}

/** Whether a node calls a module whose code cannot be read. */
export function isUnreadCall({ path, declaration, isStart }: GraphNode): boolean {
  return declaration.kind === "module" && !isStart && !path.child(declaration);
}

/** Whether a node is a managed resource, or a module that cannot be read and so may hold some. */
export function isManaged(node: GraphNode): boolean {
  return node.declaration.kind === "resource" || isUnreadCall(node);
}

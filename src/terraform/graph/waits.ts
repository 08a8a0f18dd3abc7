import { literalOf } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { ModulePath } from "../config/module-path.ts";
import { addressAt, type Mention } from "../config/references.ts";
import { dependenciesOf, type GraphNode, isUnreadCall, namedOutput, nodeAt, reaches, referencesBy } from "./graph.ts";
import { mayDependOn } from "./possible-dependents.ts";
import { callsPublic } from "./public-modules.ts";

/** A block is waited for as a whole, or only the named parts are: instance keys of a resource, outputs of a call. */
export type Parts = "whole" | ReadonlySet<string>;

/** How much a node reads of one of its direct dependencies. A reference to `a[0]` does not wait for `a[1]`. */
export function partsRead(node: GraphNode, target: GraphNode): Parts {
  // The end of a call waits for each block inside it without naming any.
  if (node.path !== target.path && node.declaration.kind !== "variable") return "whole";
  const named = referencesBy(node)
    .filter(({ address }) => address === target.declaration.address)
    .map((use) => partOf(use, target));
  return named.length === 0 || named.includes(undefined) ? "whole" : new Set(named.map(String));
}

/** What the given nodes certainly wait for. One output of a module that cannot be read need not wait for its inputs. */
export function awaitedBy(
  starts: readonly GraphNode[],
  isWanted: (node: GraphNode) => boolean = () => true,
): Map<GraphNode, Parts> {
  const awaited = new Map<GraphNode, Parts>(starts.map((node) => [node, "whole"]));
  const reached = new Set(starts);
  for (const node of reached) {
    for (const target of dependenciesOf(node).filter(isWanted)) {
      const isBlock = !target.isStart && /^(resource|module)$/.test(target.declaration.kind);
      const parts = isBlock ? partsRead(node, target) : "whole";
      const known = awaited.get(target) ?? [];
      awaited.set(target, parts === "whole" || known === "whole" ? "whole" : new Set([...known, ...parts]));
      const isOutput = target.declaration.kind === "module" && parts !== "whole";
      reached.add(isOutput ? nodeAt(target.path, target.declaration, true) : target);
    }
  }
  return awaited;
}

/** How much of one block the given nodes certainly wait for. What cannot lead to that block is not parsed. */
export function partsAwaited(starts: readonly GraphNode[], block: GraphNode): Parts | undefined {
  const mayLeadThere = mayDependOn(block);
  return awaitedBy(starts.filter(mayLeadThere), mayLeadThere).get(block);
}

export function includesPart(parts: Parts | undefined, part: string | number | undefined): boolean {
  return parts === "whole" || (part !== undefined && parts?.has(String(part)) === true);
}

function partOf({ node, parents }: Mention, target: GraphNode): ReturnType<typeof literalOf> {
  if (target.declaration.kind === "module") return namedOutput(node, parents);
  const parent = parents.at(-1);
  return parent?.kind === "index" && parent.source === node ? literalOf(parent.key) : undefined;
}

/** The block that configures a provider such as `helm` or `aws.east` for a module. */
function providerNamed(path: ModulePath, name: string): GraphNode | undefined {
  const own = path.module.blocksOfKind("provider").find((block) => {
    return [block.name, literalOf(block.argument("alias")?.node)].filter(Boolean).join(".") === name;
  });
  if (own) return nodeAt(path, own);
  const { parent, call } = path;
  return parent && providerNamed(parent, passedAs(call?.argument("providers")?.node, name));
}

/** `aws` or `aws.east`, quoted or not. */
export function providerName(expression: Expression): string | undefined {
  const node = unwrap(expression);
  if (node.kind === "variable") return node.name;
  return node.kind === "attribute" ? addressAt(node) : literalOf(node)?.toString();
}

function passedAs(providers: Expression | undefined, name: string): string {
  const entries = providers?.kind === "object" ? providers.entries : [];
  const entry = entries.find(({ key }) => providerName(key) === name);
  return (entry && providerName(entry.value)) ?? name;
}

/** The providers that a module whose code cannot be read is taken to use. */
const USUAL_PROVIDERS = ["aws", "helm", "kubernetes"];

/** The provider blocks that must be configured before a node can be applied. */
export function providersOf(node: GraphNode): GraphNode[] {
  const { path, declaration } = node;
  if (declaration.type) {
    const chosen = declaration.argument("provider")?.node;
    const name = chosen ? providerName(chosen) : declaration.type.split("_")[0];
    return [providerNamed(path, String(name)) ?? []].flat();
  }
  if (!isUnreadCall(node)) return [];
  const passed = declaration.argument("providers")?.node;
  const names = callsPublic(node, "vpc") || callsPublic(node, "endpoints") ? ["aws"] : USUAL_PROVIDERS;
  return names.flatMap((name) => providerNamed(path, passedAs(passed, name)) ?? []);
}

const providersByNode = new WeakMap<GraphNode, GraphNode[]>();

/**
 * The providers that a node may wait for through its dependencies. A provider that is configured from an unreadable
 * module, as Kubernetes is from the VPC under its cluster, is not taken to be behind that module's outputs.
 */
export function providersBehind(node: GraphNode): GraphNode[] {
  return providersByNode.getOrInsertComputed(node, () =>
    dependenciesOf(node).flatMap((target) => {
      const providers = providersOf(target);
      if (providers.length === 0 || target.declaration.type || partsRead(node, target) === "whole") return providers;
      return providers.filter((provider) => !reaches([provider], (read) => read === target));
    }),
  );
}

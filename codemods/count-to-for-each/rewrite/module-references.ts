import { literalOf } from "../../../src/hcl/access.ts";
import type { BlockReference } from "../../../src/refactor/edits/block-references.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import { lifecycleArgument } from "../../../src/terraform/config/lifecycle.ts";
import { type ModulePath, pathsFrom } from "../../../src/terraform/config/module-path.ts";
import type { Reference } from "../../../src/terraform/config/references.ts";
import { pathsTo } from "../../../src/terraform/deployments/callers.ts";
import {
  dependenciesOf,
  type GraphNode,
  isManaged,
  namedOutput,
  nodeAt,
  reaches,
  upstreamOf,
} from "../../../src/terraform/graph/graph.ts";
import { providersOf } from "../../../src/terraform/graph/waits.ts";
import type { KeyCode } from "./key-code.ts";

/** The node that waits for a reference. For a module's argument that is the variable, not the whole module. */
function readerAt(path: ModulePath, { holder, attribute }: Reference): GraphNode {
  const owner = path.module.owner(holder);
  const child = owner.kind === "module" ? path.child(owner) : undefined;
  const variable = child?.module.declaration(`var.${attribute.name}`);
  return child && variable ? nodeAt(child, variable) : nodeAt(path, owner, child !== undefined);
}

/** A resource with `create_before_destroy` that reads `reader`, and would pass the flag on to more of `whole`. */
function flagSpreader(reader: GraphNode, whole: ReadonlySet<GraphNode>): GraphNode | undefined {
  const resources = pathsFrom(reader.path.top).flatMap((path) =>
    path.module.declarations("resource").map((resource) => nodeAt(path, resource)),
  );
  return resources.find((resource) => {
    const flag = lifecycleArgument(resource.declaration, "create_before_destroy");
    const upstream = new Set(flag && literalOf(flag.node) !== false ? upstreamOf([resource]) : []);
    return upstream.has(reader) && [...whole].some((node) => isManaged(node) && !upstream.has(node));
  });
}

/** `module.a[0].x` waits for one output. With a key that is looked up, the reference waits for the whole module. */
export function wholeModuleRefusal(
  { conversion: { block }, context }: KeyCode,
  read: BlockReference,
): Refusal | undefined {
  const { reference } = read;
  if (block.kind !== "module" || read.kind !== "one" || !namedOutput(reference.node, reference.parents))
    return undefined;
  // The references to other converted calls come to wait for those whole too.
  const follow = (node: GraphNode): GraphNode[] => {
    const { parent, call } = node.path;
    const isWidened = parent && call && node.declaration.kind === "output" && context.codes.has(call);
    return [...dependenciesOf(node), ...providersOf(node), ...(isWidened ? [nodeAt(parent, call)] : [])];
  };
  const { address } = reference.holder;
  const nextStep = "Convert it by hand, and write the key into that reference.";
  for (const path of pathsTo(block.module)) {
    const reader = readerAt(path, reference);
    const whole = new Set(upstreamOf([nodeAt(path, block)], follow));
    const providers = block.module.blocksOfKind("provider").map((provider) => nodeAt(path, provider));
    if (whole.has(reader) || reaches(providers, (node) => node === reader)) {
      const why = `${address} reads one of its outputs and feeds it in turn, which a looked-up key would make a cycle`;
      return refuse("dependency-cycle", why, nextStep);
    }
    const spreader = flagSpreader(reader, whole)?.declaration.address;
    if (spreader) {
      const why = `${address} reads one of its outputs, and with a looked-up key the create_before_destroy of ${spreader} would spread over the whole module`;
      return refuse("lifecycle-spreads", why, nextStep);
    }
  }
  return undefined;
}

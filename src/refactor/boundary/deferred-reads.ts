import { type Declaration, isRepeated } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import { referencesIn } from "../../terraform/config/references.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { whyCallersIncomplete } from "../../terraform/deployments/unseen-callers.ts";
import {
  dependenciesOf,
  type GraphNode,
  isManaged,
  nodeAt,
  nodesReadBy,
  upstreamOf,
} from "../../terraform/graph/graph.ts";
import { providersOf } from "../../terraform/graph/waits.ts";

// Terraform puts off a data source's read while a resource that it waits for has a change pending. It waits for the
// resources that it names itself, and for everything behind a variable, a local or an output in its `depends_on`.

/** Data sources that only compute, so that an earlier read gives the same result. */
const COMPUTES_ONLY =
  /^(aws_(iam_policy_document|arn|ec2_image_criteria|networkmanager_core_network_policy_document|cloudwatch_log_data_protection_policy_document)|google_iam_policy|(template_)?cloudinit_config|template_file|null_data_source|ct_config|tls_public_key)$/;

export function readsTheWorld(block: Declaration): boolean {
  return block.kind === "data" && !COMPUTES_ONLY.test(block.type ?? "");
}

/** Whether a block is a data source, or a call that may hold one. */
export function mayRead(block: Declaration): boolean {
  if (block.kind !== "module") return block.kind === "data";
  const child = ModulePath.startingAt(block.module).child(block);
  return !child || child.module.blocksOfKind("data").length > 0 || child.module.declarations("module").some(mayRead);
}

function behind(starts: readonly GraphNode[]): GraphNode[] {
  return [...upstreamOf(starts, (node) => [...dependenciesOf(node), ...providersOf(node)])];
}

function awaitedIn(path: ModulePath, reader: Declaration): Set<GraphNode> {
  const named = reader.kind === "data" ? referencesIn(reader) : [];
  const direct = named.flatMap(({ address }) => path.module.declaration(address) ?? []);
  const lists = [path, ...ancestorsOf(path)].map((at, depth) => ({
    at,
    list: (depth === 0 ? reader : path.calls.at(-depth))?.argument("depends_on"),
  }));
  const listed = lists.flatMap(({ at, list }) => (list ? nodesReadBy(at, list.node) : []));
  return new Set([
    ...direct.filter(({ kind }) => kind === "resource").map((block) => nodeAt(path, block)),
    ...listed,
    ...behind(listed.filter(({ declaration }) => !declaration.type)),
  ]);
}

function ancestorsOf({ parent }: ModulePath): ModulePath[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** What else a data source or a call would wait for, if it waited for a block through a variable or an output. */
export function newlyAwaited(reader: Declaration, target: Declaration): string | undefined {
  for (const path of pathsTo(reader.module)) {
    if (target.kind === "resource" && path.calls.some(isRepeated))
      return `${target.address} in other instances of the module`;
    const awaited = awaitedIn(path, reader);
    const isOpen = ({ path: at, declaration }: GraphNode): boolean =>
      declaration.kind === "variable" && !at.parent && whyCallersIncomplete(at.module) !== undefined;
    const added = behind([nodeAt(path, target)]).find(
      (node) => (isManaged(node) || isOpen(node)) && !awaited.has(node),
    );
    if (added)
      return isOpen(added) ? `whatever callers pass as ${added.declaration.address}` : added.declaration.address;
  }
  return undefined;
}

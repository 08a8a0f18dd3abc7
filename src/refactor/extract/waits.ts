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
  reaches,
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

function behind(starts: readonly GraphNode[]): GraphNode[] {
  return [...upstreamOf(starts, (node) => [...dependenciesOf(node), ...providersOf(node)])];
}

function awaitedIn(path: ModulePath, reader: Declaration): Set<GraphNode> {
  const named = reader.kind === "data" ? referencesIn(reader) : [];
  const direct = named.flatMap(({ address }) => path.module.declaration(address) ?? []);
  const listed = listedAround(path, reader);
  return new Set([
    ...direct.filter(({ kind }) => kind === "resource").map((block) => nodeAt(path, block)),
    ...listed,
    ...behind(listed.filter(({ declaration }) => !declaration.type)),
  ]);
}

/** What the `depends_on` of a block names, and that of each call around it. */
function listedAround(path: ModulePath, block: Declaration): GraphNode[] {
  const list = block.argument("depends_on");
  const outer = path.parent && path.call ? listedAround(path.parent, path.call) : [];
  return [...(list ? nodesReadBy(path, list.node) : []), ...outer];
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

/** Whether any of some blocks depends on another, however indirectly. */
export function anyWaitsFor(blocks: readonly Declaration[], awaited: Declaration): boolean {
  const nodes = blocks.map((block) => nodeAt(ModulePath.startingAt(block.module), block));
  return reaches(nodes, ({ declaration }) => declaration === awaited);
}

import path from "node:path";
import { isCall } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { walk } from "../../hcl/walk.ts";
import { dependenciesOf, type GraphNode, nodesReadBy, upstreamOf } from "../../terraform/graph/graph.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { assignmentOf, isSecret } from "../../terraform/instances/variables.ts";
import { listed } from "../wording.ts";
import type { KeySource } from "./key-source.ts";
import type { KnownKeys } from "./placement.ts";

/** Where one evaluation's keys came from. */
interface KeyOrigin {
  words: string;
  /** A root variable's default, which is the first thing that a pipeline overrides. */
  isDefault?: boolean;
}

const MAX_ORIGINS = 4;

/** Of a resource, only its `for_each` can give keys. */
function valuesOnly(node: GraphNode): readonly GraphNode[] {
  const { declaration } = node;
  if (declaration.kind === "data" || node.isStart) return [];
  if (declaration.kind !== "resource") return dependenciesOf(node);
  const keys = declaration.argument("for_each");
  return keys ? nodesReadBy(node.path, keys.node) : [];
}

/** The data files that an expression reads. A name that is worked out inside a loop is passed over. */
function filesReadBy(instance: ModuleInstance, expression: Expression): string[] {
  const files: string[] = [];
  walk(expression, (node, _parents, bound) => {
    const name = isCall(node, "file", "templatefile") && bound.size === 0 ? instance.evaluate(node.args[0]) : undefined;
    if (name?.kind === "string" && !name.sensitive) files.push(path.resolve(instance.path.top.dir, name.value));
  });
  return files;
}

function originsIn({ instance, deployment, result }: KnownKeys, { selector }: KeySource): KeyOrigin[] {
  if (result.keys?.isFromState) return [{ words: "the state" }];
  const confirmed = result.keys?.positionsInState === undefined ? [] : [{ words: "the state" }];
  const { repository } = instance.module.project;
  const read = [...upstreamOf(nodesReadBy(instance.path, selector.list.node), valuesOnly)];
  const written = read.findLast(({ declaration }) => declaration.local)?.declaration.value?.file ?? selector.list.file;
  const inputs = read.flatMap(({ path: { call }, declaration }): KeyOrigin[] => {
    if (declaration.kind === "data") return [{ words: "the state" }];
    if (declaration.kind !== "variable" || isSecret(declaration)) return [];
    const ownDefault = `the default of ${declaration.address}`;
    if (call) return [{ words: call.argument(declaration.name) ? repository.relative(call.file.path) : ownDefault }];
    // The keys were found without this variable's value, so it only fills other fields.
    if (!deployment) return [{ words: repository.relative(written.path), isDefault: true }];
    const assignment = assignmentOf(declaration, deployment);
    if (deployment.state?.variables?.has(declaration.name)) return [{ words: "the plan" }];
    if (!assignment) return [{ words: ownDefault, isDefault: true }];
    // Roots often have var files of one name, so these are shown from the top of the repository, like any other file.
    return [{ words: assignment.file ? repository.relative(assignment.file) : assignment.source }];
  });
  const locals = read.flatMap(
    (node) => (node.path === instance.path && node.declaration.local && node.declaration.value) || [],
  );
  const files = [selector.list, ...locals].flatMap(({ node }) => filesReadBy(instance, node));
  inputs.push(...files.map((file) => ({ words: repository.relative(file) })));
  return [...(inputs.length > 0 ? inputs : [{ words: repository.relative(written.path) }]), ...confirmed];
}

/** One evaluation for each chain of calls and deployment. Instances of one call have the same origins. */
function origins(evaluations: readonly KnownKeys[], source: KeySource): KeyOrigin[] {
  const distinct = evaluations.filter((one, index) => {
    const before = evaluations[index - 1];
    return before?.deployment !== one.deployment || before?.instance.path !== one.instance.path;
  });
  return distinct.flatMap((evaluation) => originsIn(evaluation, source));
}

/** Nothing where the origins are too many to tell the reader anything. */
export function originsInWords(evaluations: readonly KnownKeys[], source: KeySource): string | undefined {
  const all = new Set(origins(evaluations, source).map(({ words }) => words));
  return all.size <= MAX_ORIGINS ? listed(all) : undefined;
}

export function restsOnDefault(evaluations: readonly KnownKeys[], source: KeySource): boolean {
  return origins(evaluations, source).some(({ isDefault }) => isDefault);
}

import { listed } from "../../src/codemod/wording.ts";
import { dependenciesOf, type GraphNode, nodesReadBy, upstreamOf } from "../../src/terraform/graph.ts";
import { assignmentOf, isSecret } from "../../src/terraform/variables.ts";
import { isHopeful } from "./keys/situations.ts";
import type { Known } from "./placement.ts";
import type { Source } from "./source.ts";

/** Where one situation's keys came from. */
interface Origin {
  words: string;
  /** A root variable's default, which is the first thing that a pipeline overrides. */
  isDefault?: boolean;
}

function valuesOnly(node: GraphNode): readonly GraphNode[] {
  return ["resource", "data"].includes(node.declaration.kind) || node.isStart ? [] : dependenciesOf(node);
}

function originsIn({ instance, deployment, result }: Known, { column }: Source): Origin[] {
  if (result.keys?.isFromState || (isHopeful(instance) && !result.isDormant)) return [{ words: "the state" }];
  const confirmed = result.keys?.witnessed === undefined ? [] : [{ words: "the state" }];
  const { repository } = instance.module.project;
  const read = [...upstreamOf(nodesReadBy(instance.path, column.list.node), valuesOnly)];
  const inputs = read.flatMap(({ path, declaration, isStart }): Origin[] => {
    if (declaration.kind === "data") return [{ words: "the state" }];
    if (declaration.kind !== "variable" || isStart || isSecret(declaration)) return [];
    const ownDefault = `the default of ${declaration.address}`;
    if (path.call)
      return [{ words: path.call.argument(declaration.name) ? repository.relative(path.call.file.path) : ownDefault }];
    const assignment = deployment && assignmentOf(declaration, deployment);
    return [assignment ? { words: assignment.source } : { words: ownDefault, isDefault: true }];
  });
  const written = read.findLast(({ declaration }) => declaration.local)?.declaration.value?.file ?? column.list.file;
  return [...(inputs.length > 0 ? inputs : [{ words: repository.relative(written.path) }]), ...confirmed];
}

/** One situation for each chain of calls and deployment. Instances of one call have the same origins. */
function origins(situations: readonly Known[], source: Source): Origin[] {
  const distinct = situations.filter((one, index) => {
    const before = situations[index - 1];
    return before?.deployment !== one.deployment || before?.instance.path !== one.instance.path;
  });
  return distinct.flatMap((situation) => originsIn(situation, source));
}

export function originsInWords(situations: readonly Known[], source: Source): string {
  return listed(origins(situations, source).map(({ words }) => words));
}

export function restsOnDefault(situations: readonly Known[], source: Source): boolean {
  return origins(situations, source).some(({ isDefault }) => isDefault);
}

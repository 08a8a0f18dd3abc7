import { attributeOf } from "../../hcl/access.ts";
import type { Block } from "../../hcl/syntax.ts";
import { withCallers } from "../../terraform/config/calls.ts";
import { type Declaration, isRepeated } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { constraintRulingOut } from "../../terraform/config/settings.ts";
import { type GraphNode, nodeAt, nodesReadBy, reachability } from "../../terraform/graph/graph.ts";
import { detachedInstance } from "../../terraform/instances/instance.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { blockText } from "../boundary/text.ts";
import { blocksBehind } from "./definitions.ts";
import type { Values } from "./values.ts";

/** Whether a validation holds in every deployment, as it does for a constant that passes it. */
function alwaysHolds(call: Declaration, validation: Block): boolean {
  const condition = attributeOf(validation, "condition");
  const instances = detachedInstance(call.module).children(call);
  const result = condition && Array.isArray(instances) ? instances[0]?.evaluate(condition.value) : undefined;
  return result?.kind === "bool" && result.value;
}

function dependsOnAll(path: ModulePath, nodes: readonly GraphNode[]): (resource: Declaration) => boolean {
  const tests = nodes.map((wanted) => reachability((node) => node === wanted));
  return (resource) => tests.every((reaches) => reaches(nodeAt(path, resource)));
}

/**
 * A variable's `validation` and an output's `precondition` have no block left to stand in. Each becomes a precondition
 * of a resource that already waits for each block behind what it reads, and so gains no dependency. One that reads the
 * value itself is preferred.
 */
export function preconditionsOf(call: Declaration, callee: Module, values: Values): Map<Declaration, string[]> {
  const path = ModulePath.startingAt(call.module).child(call)!;
  const resources = callee.declarations("resource").toSorted((a, b) => Number(isRepeated(a)) - Number(isRepeated(b)));
  const found = new Map<Declaration, string[]>();
  const variables = callee.declarations("variable").filter((variable) => !values.definitions.kept.has(variable));
  for (const holder of [...variables, ...callee.declarations("output")]) {
    for (const check of holder.block.blocks.filter((block) => !alwaysHolds(call, block))) {
      const reads = check.attributes.flatMap(({ value }) => nodesReadBy(path, value));
      const awaited = blocksBehind(reads);
      const [waitsForAll, readsAll] = [dependsOnAll(path, awaited), dependsOnAll(path, reads)];
      const waits = (resource: Declaration): boolean =>
        awaited.every(({ declaration }) => declaration !== resource) && waitsForAll(resource);
      const able = constraintRulingOut(withCallers(call.module), "1.2.0") ? [] : resources.filter(waits);
      const host = able.find(readsAll) ?? able[0];
      if (!host) {
        const why = `The ${check.type} of ${holder.address} would be lost, as no resource of the module can take it as a precondition.`;
        throw new RefusalError(
          "lost-condition",
          why,
          `Move that check to the caller or delete it, and run tfmod again.`,
        );
      }
      const body = values.textOf(holder, { start: check.open + 1, end: check.end - 1 }).trim();
      found.getOrInsert(host, []).push(blockText("precondition", [body]));
    }
  }
  return found;
}

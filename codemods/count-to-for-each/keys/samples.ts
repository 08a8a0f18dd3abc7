import type { Value } from "../../../src/evaluate/value.ts";
import type { ModuleInstance } from "../../../src/terraform/instance.ts";
import { memo } from "../../../src/terraform/memo.ts";
import type { Module } from "../../../src/terraform/module.ts";
import { isStuck, SENSITIVE, type Stuck } from "../obstacle.ts";
import type { Collection } from "../shape/picks.ts";
import { itemsOf } from "./column.ts";
import { climb, hopeful, readDeployment } from "./situations.ts";

/** Enough items to learn their fields from. */
const MAX_SAMPLES = 200;

export interface Samples {
  items: readonly Value[];
  isSensitive: boolean;
}

const found = new WeakMap<Module, Map<string, Samples>>();

function sample(module: Module, collection: Collection): Samples {
  const read = (instance: ModuleInstance): readonly Value[] | Stuck => itemsOf(collection, instance);
  const situations = climb(module, {
    detached: read,
    settle: () => "settled",
    deployed: (root, deployment, calls) => readDeployment(root, hopeful(deployment), calls, read),
    confirm: () => [],
  });
  let isSensitive = false;
  for (const { result } of situations) {
    if (!isStuck(result) && result.length > 0) return { items: result.slice(0, MAX_SAMPLES), isSensitive };
    isSensitive ||= result === SENSITIVE;
  }
  return { items: [], isSensitive };
}

/** Some items of a collection, from wherever it is known. */
export function samplesOf(module: Module, collection: Collection): Samples {
  const byId = memo(found, module, () => new Map<string, Samples>());
  return memo(byId, collection.id, () => sample(module, collection));
}

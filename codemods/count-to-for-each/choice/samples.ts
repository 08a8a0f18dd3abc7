import { memo } from "../../../src/common/memo.ts";
import type { Value } from "../../../src/evaluate/value.ts";
import type { IndexedCollection } from "../../../src/refactor/count/index-lookups.ts";
import { climb, hopeful, readDeployment } from "../../../src/refactor/keys/evaluations.ts";
import { itemsOf } from "../../../src/refactor/keys/selector.ts";
import { hasNoKeys, type NoKeys, SENSITIVE } from "../../../src/refactor/keys/unknown-keys.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import type { ModuleInstance } from "../../../src/terraform/instances/instance.ts";

/** Enough items to learn their fields from. */
const MAX_SAMPLES = 200;

export interface Samples {
  items: readonly Value[];
  isSensitive: boolean;
}

const found = new WeakMap<Module, Map<string, Samples>>();

function sample(module: Module, collection: IndexedCollection): Samples {
  const read = (instance: ModuleInstance): readonly Value[] | NoKeys => itemsOf(collection, instance);
  const evaluations = climb(module, {
    detached: read,
    settle: () => "settled",
    deployed: (root, deployment, calls) => readDeployment(root, hopeful(deployment), calls, read),
    confirm: () => [],
  });
  let isSensitive = false;
  for (const { result } of evaluations) {
    if (!hasNoKeys(result) && result.length > 0) return { items: result.slice(0, MAX_SAMPLES), isSensitive };
    isSensitive ||= result === SENSITIVE;
  }
  return { items: [], isSensitive };
}

/** Some items of a collection, from wherever it is known. */
export function samplesOf(module: Module, collection: IndexedCollection): Samples {
  const byId = memo(found, module, () => new Map<string, Samples>());
  return memo(byId, collection.id, () => sample(module, collection));
}

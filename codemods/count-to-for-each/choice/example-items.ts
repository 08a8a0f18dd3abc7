import type { Value } from "../../../src/evaluate/value.ts";
import type { IndexedCollection } from "../../../src/refactor/count/index-lookups.ts";
import { defaultsOf, evaluateEverywhere } from "../../../src/refactor/keys/evaluations.ts";
import { hasNoKeys, SENSITIVE } from "../../../src/refactor/keys/items/no-keys.ts";
import { itemsOf } from "../../../src/refactor/keys/items/selector.ts";
import type { Module } from "../../../src/terraform/config/module.ts";

/** Enough items to learn their fields from. */
const MAX_SAMPLES = 200;

interface ExampleItems {
  items: readonly Value[];
  isSensitive: boolean;
}

const found = new WeakMap<Module, Map<string, ExampleItems>>();

function sample(module: Module, collection: IndexedCollection): ExampleItems {
  const evaluations = evaluateEverywhere(module, (instance) => itemsOf(collection, instance), defaultsOf);
  let isSensitive = false;
  for (const { result } of evaluations) {
    if (!hasNoKeys(result) && result.length > 0) return { items: result.slice(0, MAX_SAMPLES), isSensitive };
    isSensitive ||= result === SENSITIVE;
  }
  return { items: [], isSensitive };
}

/** Some items of a collection, from wherever it is known. */
export function exampleItemsOf(module: Module, collection: IndexedCollection): ExampleItems {
  const byId = found.getOrInsert(module, new Map());
  return byId.getOrInsertComputed(collection.id, () => sample(module, collection));
}

import { type Count, countOf } from "../../../src/refactor/count/count.ts";
import type { IndexLookup } from "../../../src/refactor/count/index-lookups.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { feedsCredential } from "../../../src/refactor/keys/items/contents.ts";
import type { KeySelector } from "../../../src/refactor/keys/items/selector.ts";
import { shiftRefusal } from "../../../src/refactor/keys/placement.ts";
import { isCredential } from "../../../src/refactor/name-meanings.ts";
import type { Refusal } from "../../../src/refactor/refusal.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { itemLookupsOf } from "./item-lookups.ts";
import { keyOptions } from "./key-options.ts";
import type { SourceChecker } from "./source-checker.ts";

/** Ways to tell a block's instances apart: by their keys, and by all that their items hold. */
function* selectorsFor(block: Declaration, count: Count): Generator<KeySelector> {
  for (const lookups of itemLookupsOf(block, count)) {
    const { collection } = lookups[0] as IndexLookup;
    const [best] = keyOptions(block, lookups);
    if (best) yield best.selector;
    const isSecret = isCredential(nameOf(collection.list.node) ?? "") || lookups.some(feedsCredential);
    yield { ...collection, fields: [], isSecret };
  }
}

/** A shift that a given state shows, for a block that stays as it is. */
export function shiftInState(block: Declaration, checker: SourceChecker): Refusal | undefined {
  const count = countOf(block);
  if (!count || block.kind === "data" || block.module.project.options.inputs.states.length === 0) return undefined;
  return selectorsFor(block, count)
    .map((selector) => shiftRefusal(checker.evaluate(block, checker.sourceFor(block, selector)), block, true))
    .find(Boolean);
}

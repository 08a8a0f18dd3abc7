import { isConcrete } from "../../../src/evaluate/typing.ts";
import { isMapping, type Value } from "../../../src/evaluate/value.ts";
import { hasNoKeys } from "../../../src/refactor/keys/items/no-keys.ts";
import { itemsOf, keyField, pathInto } from "../../../src/refactor/keys/items/selector.ts";
import type { KeySource } from "../../../src/refactor/keys/key-source.ts";
import { declarationAt, throughLocals } from "../../../src/terraform/graph/definitions.ts";
import { elementType, typeAt } from "../choice/declared-types.ts";
import type { Conversion } from "../conversion.ts";
import { isRegionZones } from "./numbers.ts";

/** Whether each key is one string in its item, so that `each.key` can stand for that string. */
export function hasStringKeys({ block, source, evaluations }: Conversion): boolean {
  const { selector } = source;
  const steps = keyField(selector);
  if (selector.isMap || source.idFlow || !steps) return false;
  if (steps.length === 0 && isRegionZones(block.module, selector.list)) return true;
  const declared = typeAt(elementType(block.module, selector), steps)?.kind;
  if (declared !== undefined && declared !== "any") return declared === "string";
  const lists = evaluations
    .filter(({ result }) => result.keys?.current.length)
    .map(({ instance }) => itemsOf(selector, instance));
  return (
    lists.length > 0 &&
    lists.every((items) => !hasNoKeys(items) && items.every((item) => pathInto(item, steps).kind === "string"))
  );
}

/** Whether each half of a product's combinations is always a string, or always a number. */
function holdsPlainPairs({ selector }: KeySource, evaluations: Conversion["evaluations"]): boolean {
  const kindsOf = (item: Value): string =>
    isMapping(item) ? [...item.entries.values()].map(({ kind }) => kind).join() : "";
  const lists = evaluations.map(({ instance }) => itemsOf(selector, instance));
  const [kinds = "", other] = new Set(lists.flatMap((items) => (hasNoKeys(items) ? [] : items.map(kindsOf))));
  return other === undefined && /^(string|number),(string|number)$/.test(kinds);
}

/** Whether all items are sure to have one type, which a conditional around them would otherwise impose. */
export function hasUniformItems({ block, source, count, evaluations }: Conversion): boolean {
  if (count.product?.list === source.selector.list) return holdsPlainPairs(source, evaluations);
  const type = elementType(block.module, source.selector);
  return type !== undefined && isConcrete(type);
}

/** Whether the collection is there whatever the conditions say, so that they can move into a filter. */
export function isAlwaysThere({ block, source }: Conversion): boolean {
  const { node } = throughLocals(block.module, source.selector.list);
  const isBuiltOutside = node !== source.selector.list.node && ["tuple", "object", "for"].includes(node.kind);
  return isBuiltOutside || ["resource", "data", "module"].includes(declarationAt(block.module, node)?.kind ?? "");
}

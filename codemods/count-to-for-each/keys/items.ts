import { isConcrete } from "../../../src/evaluate/types.ts";
import type { Conversion } from "../conversion.ts";
import { isStuck } from "../obstacle.ts";
import { declarationAt, throughLocals } from "../shape/lists.ts";
import { itemsOf, pathInto } from "./column.ts";
import { elementType, typeAt } from "./options.ts";

/** Whether each key is one string in its item, so that `each.key` can stand for that string. */
export function hasStringKeys({ block, source, situations }: Conversion): boolean {
  const { column } = source;
  const [steps, more] = column.fields;
  if (column.isMap || source.supply || !steps || more) return false;
  const declared = typeAt(elementType(block.module, column), steps)?.kind;
  if (declared !== undefined && declared !== "any") return declared === "string";
  const lists = situations
    .filter(({ result }) => result.keys?.current.length)
    .map(({ instance }) => itemsOf(column, instance));
  return (
    lists.length > 0 &&
    lists.every((items) => !isStuck(items) && items.every((item) => pathInto(item, steps).kind === "string"))
  );
}

/** Whether all items are sure to have one type, which a conditional around them would otherwise impose. */
export function hasUniformItems({ block, source }: Conversion): boolean {
  const type = elementType(block.module, source.column);
  return type !== undefined && isConcrete(type);
}

/** Whether the collection is there whatever the guards say, so that they can move into a filter. */
export function isAlwaysThere({ block, source }: Conversion): boolean {
  const { node } = throughLocals(block.module, source.column.list);
  const isBuiltOutside = node !== source.column.list.node && ["tuple", "object", "for"].includes(node.kind);
  return isBuiltOutside || ["resource", "data", "module"].includes(declarationAt(block.module, node)?.kind ?? "");
}

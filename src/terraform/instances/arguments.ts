import { iterate } from "../../evaluate/order.ts";
import { isCollection, type Mapping, object, tuple, type Value, withMarksOf } from "../../evaluate/value.ts";
import { attributeOf } from "../../hcl/access.ts";
import type { Block } from "../../hcl/syntax.ts";
import type { Declaration } from "../config/declaration.ts";
import { iteratorOf } from "../config/references.ts";
import type { Bindings, ModuleInstance } from "./instance.ts";

interface Evaluator extends Pick<ModuleInstance, "evaluate"> {
  /** The key and value for which a dynamic block is read once, if its `for_each` cannot be listed. */
  standIn?: [key: Value, value: Value];
}

/** What Terraform reads itself, and no object stores. */
const META = new Set("count for_each depends_on provider providers lifecycle provisioner connection".split(" "));

function dynamicValues(dynamic: Block, module: Evaluator, bindings: Bindings): Value[] {
  const forEach = attributeOf(dynamic, "for_each");
  const collection = forEach && module.evaluate(forEach.value, bindings);
  const [content] = dynamic.blocks;
  if (!collection || !content) return [];
  const items = isCollection(collection) ? iterate(collection) : module.standIn && [module.standIn];
  if (!items) return [collection];
  return items.map(([key, value]) => {
    const iterator = withMarksOf(object(Object.entries({ key, value })), collection);
    return object(entriesOf(content, module, new Map(bindings).set(iteratorOf(dynamic) ?? "", iterator)));
  });
}

function entriesOf(body: Block, module: Evaluator, bindings: Bindings, skipped?: Set<string>): [string, Value][] {
  const nested = new Map<string, Value[]>();
  for (const block of body.blocks.filter(({ type }) => !skipped?.has(type))) {
    const isDynamic = block.type === "dynamic";
    const values = isDynamic ? dynamicValues(block, module, bindings) : [object(entriesOf(block, module, bindings))];
    nested.getOrInsert(isDynamic ? (block.labels[0] ?? "") : block.type, []).push(...values);
  }
  return [
    ...body.attributes
      .filter(({ name }) => !skipped?.has(name))
      .map(({ name, value }): [string, Value] => [name, module.evaluate(value, bindings)]),
    ...[...nested].map(([type, values]): [string, Value] => [type, tuple(values)]),
  ];
}

/** What one instance of a block is configured with. Nested blocks are lists of objects, as they are in a plan. */
export function argumentsOf(block: Declaration, module: Evaluator, bindings: Bindings): Mapping {
  return object([block, ...block.overrides].flatMap((written) => entriesOf(written.block, module, bindings, META)));
}

import { attributeOf } from "../../hcl/access.ts";
import type { Block, Expression, For } from "../../hcl/syntax.ts";
import type { Declaration, Located } from "../config/declaration.ts";
import { iteratorOf } from "../config/references.ts";
import type { GraphNode } from "./graph.ts";

/** What a name stands for: an item of a collection, or that item's key. */
export interface LoopBinding {
  collection: ScopedExpression;
  /** A `for` binds the item to its name. A dynamic block binds an object with a `key` and a `value`. */
  form: "value" | "key" | "pair";
  /** Which item. */
  step: TraceStep;
  /** The `for` that binds the name, if one does. */
  loop?: For;
}

/** Every item of a collection, as when a whole list is passed on. */
export const EACH = Symbol("each");
/** One item that the text does not name, as in `list[count.index]`. */
export const SOME = Symbol("some");

/** A way into a value: an attribute, a key or an index. */
export type TraceStep = string | number | typeof EACH | typeof SOME;

/** An expression with all that is needed to tell what its names mean. */
export interface ScopedExpression extends Located {
  /** The block or local that holds it. */
  owner: GraphNode;
  bindings: ReadonlyMap<string, LoopBinding>;
}

export function scopedIn(owner: GraphNode, located: Located): ScopedExpression {
  return { ...located, owner, bindings: new Map() };
}

export function within(scoped: ScopedExpression, node: Expression): ScopedExpression {
  return { ...scoped, node };
}

/** The expressions of an argument such as `vpc_id` or `vpc_config.subnet_ids`: one for each nested block that sets it. */
export function argumentExpressions(owner: GraphNode, argument: string): ScopedExpression[] {
  const { declaration } = owner;
  const [name = "", ...below] = argument.split(".");
  if (below.length === 0) {
    const located = declaration.argument(name);
    return located ? [scopedIn(owner, located)] : [];
  }
  const mayHave = (block: Declaration): boolean => block.module.project.mayMention(block, below.at(-1) ?? "");
  if (![declaration, ...declaration.overrides].some(mayHave)) return [];
  // Nested blocks in an override file replace all others of their type.
  const written = [declaration, ...declaration.overrides].findLast(({ block }) => nested(block, name).length > 0);
  if (!written) return [];
  const search = (
    block: Block,
    [first = "", ...rest]: string[],
    bindings: ScopedExpression["bindings"],
  ): ScopedExpression[] => {
    const scopedAt = (node: Expression): ScopedExpression => ({ owner, file: written.file, node, bindings });
    if (rest.length === 0) return [attributeOf(block, first) ?? []].flat().map(({ value }) => scopedAt(value));
    return nested(block, first).flatMap((inner) => {
      if (inner.type !== "dynamic") return search(inner, rest, bindings);
      const forEach = attributeOf(inner, "for_each");
      if (!forEach) return [];
      const item: LoopBinding = { collection: scopedAt(forEach.value), form: "pair", step: EACH };
      const bound = new Map(bindings).set(iteratorOf(inner) ?? first, item);
      return nested(inner, "content").flatMap((content) => search(content, rest, bound));
    });
  };
  return search(written.block, [name, ...below], new Map());
}

function nested(block: Block, type: string): Block[] {
  return block.blocks.filter((inner) => (inner.type === "dynamic" ? inner.labels[0] : inner.type) === type);
}

import { isCall } from "../../hcl/access.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import { HclFile } from "../../hcl/file.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Reference, referencesIn } from "../../terraform/config/references.ts";
import { throughLocals } from "../../terraform/graph/definitions.ts";
import { itemName } from "./item-name.ts";
import { canonical, lengthId, measuredList, nameOf, projectionOf, readsRepeatedBlock, sizeIdOf } from "./lists.ts";
import { lookupBy, type NodePath, parentOf, withWrappers } from "./node-path.ts";

/** `count = length(a) * length(b)`, where `count.index` is taken apart with `/` and `%`. A factor may be a number. */
export interface Product {
  /** Every combination, in the order of the positions. Its text is not in any file. */
  list: Located;
  /** The lookups of one factor's item, or of its number, each with its attribute in a combination. */
  parts: { use: Reference; nodePath: NodePath; name: string }[];
}

/** A `count.index` as an index into one factor. `divisor` is the size of the factor that changes fastest. */
interface FactorIndex {
  use: Reference;
  index: NodePath;
  isFast: boolean;
  divisor: string;
}

/** `count.index % n`, `element(list, count.index)` or `floor(count.index / n)`. */
function factorIndex(module: Module, use: Reference): FactorIndex | undefined {
  const at = (node: Expression): Located => ({ file: use.file, node });
  const lookup = lookupBy(use);
  if (lookup)
    return lookup.wraps ? { use, index: use, isFast: true, divisor: lengthId(module, at(lookup.list)) } : undefined;
  const inner = withWrappers(use);
  const outer = parentOf(inner);
  if (outer?.node.kind !== "binary" || outer.node.left !== inner.node) return undefined;
  const divisor = sizeIdOf(module, at(outer.node.right));
  if (outer.node.operator === "%") return { use, index: outer, isFast: true, divisor };
  const floor = outer.node.operator === "/" ? parentOf(withWrappers(outer)) : undefined;
  return floor && isCall(floor.node, "floor") ? { use, index: floor, isFast: false, divisor } : undefined;
}

/** In `floor(count.index / n) % m`, the remainder changes nothing where `m` is the other factor. */
function withRemainder(module: Module, { use, index }: FactorIndex, factor: Located): NodePath {
  const inner = withWrappers(index);
  const outer = parentOf(inner);
  const isIdle =
    outer?.node.kind === "binary" &&
    outer.node.operator === "%" &&
    outer.node.left === inner.node &&
    sizeIdOf(module, { file: use.file, node: outer.node.right }) === sizeIdOf(module, factor);
  return isIdle ? outer : index;
}

/** What one loop of the combinations goes over, and the lookups that its item replaces. */
function axisOf(module: Module, factor: Located, indexes: readonly FactorIndex[]): Axis | undefined {
  const paths = indexes.map((one) => ({ use: one.use, nodePath: withRemainder(module, one, factor) }));
  const counted = measuredList(module, factor);
  const block = counted && projectionOf(module, counted)?.block;
  const numbers = paths.filter(({ use, nodePath }) => nodePath !== use);
  if (block) return { code: `range(length(${block.address}))`, noun: "number", parts: numbers };

  const lookups = paths.flatMap(({ use, nodePath }) => {
    const lookup = lookupBy(nodePath);
    const list = lookup && { file: use.file, node: lookup.list };
    return list && lengthId(module, list) === sizeIdOf(module, factor) ? { use, nodePath: lookup.nodePath, list } : [];
  });
  const list = counted && (lookups[0]?.list ?? counted);
  // The text of the combinations is not rewritten along with the blocks that it names.
  const source = list ?? factor;
  if (readsRepeatedBlock(module, source.node)) return undefined;
  if (!list) return { code: `range(${factor.file.slice(unwrap(factor.node))})`, noun: "number", parts: numbers };
  const parts = lookups.filter((one) => canonical(module, one.list) === canonical(module, list));
  return { code: list.file.slice(list.node), noun: nameOf(list.node), parts, isList: true };
}

interface Axis {
  code: string;
  noun: string | undefined;
  parts: { use: Reference; nodePath: NodePath }[];
  isList?: boolean;
}

export function productOf(block: Declaration, size: Located): Product | undefined {
  const { module } = block;
  const { file, node } = throughLocals(module, size);
  if (node.kind !== "binary" || node.operator !== "*") return undefined;
  const uses = referencesIn(block).filter(({ address, bound }) => address === "count.index" && bound.size === 0);
  const all = uses.flatMap((use) => factorIndex(module, use) ?? []);
  const divisor = all.find(({ isFast }) => !isFast)?.divisor;
  const factors = [node.left, node.right].map((factor) => ({ file, node: factor }));
  const fast = factors.findLast((factor) => sizeIdOf(module, factor) === divisor);
  const slow = factors.find((factor) => factor !== fast);
  if (!fast || !slow) return undefined;
  const indexes = (isFast: boolean): FactorIndex[] =>
    all.filter((one) => one.divisor === divisor && one.isFast === isFast);
  const [outer, inner] = [axisOf(module, slow, indexes(false)), axisOf(module, fast, indexes(true))];
  if (!outer || !inner || !(outer.isList || inner.isList)) return undefined;

  const first = itemName(outer.noun, `${outer.code} ${inner.code}`);
  const second = itemName(inner.noun, `${first} ${inner.code}`);
  const code = `flatten([for ${first} in ${outer.code} : [for ${second} in ${inner.code} : { ${first} = ${first}, ${second} = ${second} }]])`;
  const named = (axis: Axis, name: string): Product["parts"] =>
    axis.parts.map(({ use, nodePath }) => ({ use, nodePath, name }));
  return {
    list: { file: new HclFile(block.file.path, code), node: parseExpression(code, block.file.path) },
    parts: [...named(outer, first), ...named(inner, second)],
  };
}

import { isCall } from "../../../src/hcl/access.ts";
import { canonical } from "../../../src/refactor/count/lists.ts";
import { lookupBy, usesOfName, withWrappers } from "../../../src/refactor/count/node-path.ts";
import { givesItems, type PositionKeys, positionKeysOf } from "../../../src/refactor/count/position-keys.ts";
import { type BlockReference, classifyReference, isAddress } from "../../../src/refactor/edits/block-references.ts";
import { nounOf } from "../../../src/refactor/edits/names.ts";
import { haveSameKeys } from "../../../src/refactor/keys/key-source.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import { type Reference, referencesTo } from "../../../src/terraform/config/references.ts";
import type { KeyCode } from "./key-code.ts";

/** Why a `for_each` that is keyed by position cannot take the keys that were chosen. */
export function rekeyRefusal({ conversion, context }: KeyCode, { leader }: PositionKeys): Refusal | undefined {
  const { source, count, isLimited, evaluations } = conversion;
  const byHand = 'Key the loop by hand, or choose another key with "# tfmod-key: FIELD" above the block.';
  if (leader ? !haveSameKeys(source, context.codes.get(leader)?.conversion.source) : isLimited && !count.leader)
    return refuse("unsupported-expression", "its keys would come from another list than its for_each does", byHand);
  // Terraform would chain the move from "0" to "1" with the move from "1".
  const isPosition = (key: string, keys: readonly string[]): boolean => /^\d+$/.test(key) && Number(key) < keys.length;
  const clashes = evaluations.some(({ result }) => result.current.some((key) => isPosition(key, result.current)));
  return clashes ? refuse("conflicting-move", "one of its new keys is also one of its old ones", byHand) : undefined;
}

/** Whether the keys come from the list that the loop goes over, so that `each.value` is their item. */
export function isKeyedByLoopList({ conversion: { block, source } }: KeyCode, { loop }: PositionKeys): boolean {
  return canonical(block.module, { ...loop, node: loop.node.collection }) === source.selector.id;
}

/** `for_each = { for i, arn in var.arns : i => arn }`, which a map can replace whole if it is the map of `var.arns`. */
export function hasPlainLoop(code: KeyCode): boolean {
  const { block } = code.conversion;
  const loop = positionKeysOf(block)?.loop;
  if (!loop || loop.node !== block.argument("for_each")?.node) return false;
  return givesItems(loop) && !loop.node.condition && isKeyedByLoopList(code, { loop });
}

/** The same loop with the new key: `{ for name in var.names : name => name }`. */
export function rekeyedLoop(code: KeyCode, { loop, condition }: PositionKeys): string {
  const { rewriter } = code.context;
  const { file, node } = loop;
  const { keyName, valueName } = node;
  const list = { file, node: node.collection };
  const isOwnList = !code.forwarded && isKeyedByLoopList(code, { loop });
  const key = isOwnList ? code.keyOf(valueName) : code.keyAt(keyName!);
  const value = givesItems(loop) ? valueName : rewriter.textOf({ file, node: node.value });
  // A pin may have taken the index out of the value.
  const readsIndex =
    !isOwnList ||
    value.split(/[^\p{L}\p{N}_]+/u).includes(keyName?.split("-")[0] ?? "") ||
    (node.condition !== undefined && usesOfName(node.condition, keyName).length > 0);
  const head = `for ${readsIndex ? `${keyName}, ` : ""}${valueName} in ${isOwnList ? code.collection() : rewriter.textOf(list)}`;
  const filter = node.condition ? ` if ${rewriter.textOf({ file, node: node.condition })}` : "";
  const map = `{ ${head} : ${key} => ${value}${filter} }`;
  if (!condition) return map;
  return `${code.test(condition)} ? ${condition.sense === "true" ? `${map} : {}` : `{} : ${map}`}`;
}

/** `each.key` was a string, which matters unless it is computed with, interpolated or used as an index. */
export function asOldKey(use: Reference, number: string): string {
  const inner = withWrappers(use);
  const outer = inner.parents.at(-1);
  const isConverted =
    outer &&
    (outer.kind === "template" ||
      (outer.kind === "binary" && !["==", "!="].includes(outer.operator)) ||
      lookupBy(inner) !== undefined ||
      isCall(outer, "tonumber", "tostring", "cidrsubnet", "cidrhost"));
  return isConverted ? number : `tostring(${number})`;
}

/** The block's instances under their old keys, for a reference that shows those keys or their order. */
export function instancesByPosition(code: KeyCode, { loop }: PositionKeys, mayBeLocal: boolean): string {
  const { block } = code.conversion;
  const filter = loop.node.condition || code.conditions.length > 0 ? ` if contains(keys(${block.address}), key)` : "";
  const value = `{ for index, key in ${code.shortKeys()} : index => ${block.address}[key]${filter} }`;
  return mayBeLocal ? code.context.locals.add(block, { name: `${nounOf(block)}_by_position`, value }) : value;
}

/** The references to a block that see its old keys. A `for_each` over the block that gets the same new keys does not. */
export function rekeyedReferences({ conversion: { block }, context }: KeyCode): BlockReference[] {
  return referencesTo(block.module, block.address).flatMap((reference): BlockReference | [] => {
    const { holder, attribute, blocks, node, parents } = reference;
    const isFollower =
      attribute.name === "for_each" && blocks.length + parents.length === 0 && context.codes.has(holder);
    const read = isFollower ? undefined : classifyReference(reference);
    if (read?.kind === "fixed" || (read?.kind === "one" && !read.splat)) return read;
    const outer = parents.at(-1);
    const isIndifferent = isFollower || isAddress(reference) || (outer !== undefined && isCall(outer, "length"));
    return isIndifferent ? [] : { kind: "all", reference, node };
  });
}

import { convert } from "../../evaluate/convert.ts";
import type { Split, Value } from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { type Count, countExpression, countOf } from "../count/count.ts";
import { canonical, lengthId } from "../count/lists.ts";
import type { Evaluation } from "./evaluations.ts";
import type { KeysByPosition, ListKeys } from "./items/list-keys.ts";
import { hasNoKeys, type NoKeys, REPLICAS, SENSITIVE, STATE_DISAGREES } from "./items/no-keys.ts";
import type { KeySource } from "./key-source.ts";
import type { KeyResolver } from "./resolver.ts";
import { positionCount, storedKeys } from "./state/stored-instances.ts";

/** A block's keys in one module instance. */
export interface InstanceKeys {
  kind: "instance-keys";
  /** The keys of the whole list, of which the block may use only the first few. */
  keys?: ListKeys;
  /** By position: the keys that `for_each` will have, and the keys that existing instances move to. */
  current: readonly string[];
  applied: KeysByPosition;
  /** `count` is 0 here. The keys, if any, are those that the block would have if it were switched on. */
  isDisabled: boolean;
  /** `count` is not known, so a caller could make it sensitive. */
  isCountUnknown: boolean;
  /** The list fails or is unknown here, and only a size of zero keeps it from being read. */
  isZeroSized?: boolean;
  /** The resource may still be in state without an index. */
  wasSingle: boolean;
  /** A state shows the key of each instance that it holds, so the moves are right whatever the inputs. */
  matchesState?: boolean;
  split?: Split;
}

export type BlockEvaluation = Evaluation<InstanceKeys>;

/** A counted block in one module instance. */
interface CountedBlock {
  block: Declaration;
  instance: ModuleInstance;
  /** The value of `count`. */
  count: Value;
  /** How many positions the block takes up in state. 0 without a state. */
  extent: number;
  /** `count` is 0, and the state has no instance either. */
  isDisabled: boolean;
}

const UNPROVEN: NoKeys = { kind: "unknown", cause: { kind: "variable", subject: "its variables" } };

const NO_INSTANCES: InstanceKeys = {
  kind: "instance-keys",
  current: [],
  applied: [],
  isDisabled: true,
  isCountUnknown: false,
  wasSingle: false,
};

/** Whether a block may have fewer instances than its list has items, as with `count = var.n` over `var.names`. */
export function isLimited(block: Declaration, { selector }: KeySource): boolean {
  const { size, sizeId, product } = countOf(block) as Count;
  if (product && canonical(block.module, product.list) === selector.id) return false;
  const { node } = selector.list;
  const isSpelledOut = node.kind === "tuple" && literalOf(size.node) === node.items.length;
  return !isSpelledOut && sizeId !== lengthId(block.module, selector.list);
}

function numberIn(instance: ModuleInstance, { node }: Located): Value {
  return convert(instance.evaluate(node), { kind: "number" });
}

function isZero(value: Value): boolean {
  return value.kind === "number" && value.value === 0;
}

function splitOf(value: Value): Split | undefined {
  return value.kind === "unknown" ? value.split : undefined;
}

/** The `n` of `count = var.enabled ? n : 0`. */
function sizeWhenEnabled({ block, instance }: CountedBlock): Value {
  return numberIn(instance, (countOf(block) as Count).size);
}

function noInstances({ count }: CountedBlock): InstanceKeys {
  return { ...NO_INSTANCES, isCountUnknown: count.kind === "unknown" };
}

/** A list that gives no keys does no harm where the block has no instances. */
function withoutList(counted: CountedBlock, noKeys: NoKeys): InstanceKeys | NoKeys {
  const { block, count, extent, isDisabled } = counted;
  if (isDisabled) return { ...noInstances(counted), isZeroSized: isZero(sizeWhenEnabled(counted)) };
  if (noKeys.kind === "unknown") return splitOf(count) ? { ...noKeys, split: splitOf(count) } : noKeys;
  if (noKeys.kind !== "failure") return noKeys;
  if (extent > 0) return STATE_DISAGREES;
  // With `count = var.enabled ? length(var.names) : 0`, a null list can only mean that the block is off.
  const isBehindCondition = count.kind !== "number" && (countOf(block) as Count).conditions.length > 0;
  return isBehindCondition ? noInstances(counted) : noKeys;
}

/** Why the instances in state cannot be those of the list. */
function stateRefusal(counted: CountedBlock, keys: ListKeys, takesWholeList: boolean): NoKeys | undefined {
  const { block, extent, isDisabled } = counted;
  if (isDisabled || block.kind === "data") return undefined;
  if (extent <= (keys.positionsInState ?? 0)) return undefined;
  if (keys.isFromState) return UNPROVEN;
  const lengths = [keys.current, keys.applied, keys.previous ?? []].map(({ length }) => length);
  return lengths.some((length) => (takesWholeList ? extent === length : extent <= length))
    ? undefined
    : STATE_DISAGREES;
}

/** How many of the list's items a block takes whose `count` is not the list's length. */
function limitedSize(counted: CountedBlock, keys: ListKeys): number | NoKeys {
  const { count, extent } = counted;
  const written = count.kind === "number" && count.value > 0 ? count : sizeWhenEnabled(counted);
  const size = written.kind === "number" ? written.value : extent || undefined;
  if (size !== undefined) return size > keys.current.length ? REPLICAS : size;
  return written.kind === "unknown" ? { ...written, split: splitOf(count) ?? written.split } : UNPROVEN;
}

function wholeSize({ count }: CountedBlock, { current, isFromState }: ListKeys): number | NoKeys {
  return count.kind === "number" && count.value !== 0 && !isFromState && count.value !== current.length
    ? UNPROVEN
    : current.length;
}

/** The keys of a block that takes the first `size` items of a list. */
function firstKeys(counted: CountedBlock, keys: ListKeys, size: number): InstanceKeys {
  const { instance, count, extent, isDisabled } = counted;
  const current = keys.current.slice(0, size);
  const isEdited = current.some((key, position) => position < keys.applied.length && key !== keys.applied[position]);
  return {
    ...noInstances(counted),
    keys: isEdited ? keys : { ...keys, shift: undefined },
    current,
    // Whatever exists gets a move, even beyond the count: the count in sight may not be the one that is planned.
    applied: isEdited ? keys.applied.slice(0, extent || undefined) : [...current, ...keys.applied.slice(size, extent)],
    isDisabled,
    matchesState: extent <= (keys.positionsInState ?? 0) && !keys.mayBeRenamed,
    split: keys.split ?? (instance.deployment?.assumptions && splitOf(count)),
  };
}

/** Which key each position of a block has in one module instance. This decides what moves where. */
export function instanceKeysOf(
  block: Declaration,
  source: KeySource,
  instance: ModuleInstance,
  resolver: KeyResolver,
): InstanceKeys | NoKeys {
  const count = numberIn(instance, countExpression(block) as Located);
  // A selector with no fields is only compared, so it can show a shift in a sensitive list.
  if (count.sensitive && source.selector.fields.length > 0) return SENSITIVE;
  if (count.kind === "failure") return count;
  const stored = block.kind === "data" ? undefined : resolver.stored(instance);
  const existing = stored ? storedKeys(stored, block) : [];
  const extent = positionCount(existing);
  const counted = { block, instance, count, extent, isDisabled: isZero(count) && extent === 0 };

  const keys = source.keysAt(instance);
  if (hasNoKeys(keys)) return withoutList(counted, keys);
  const takesWholeList = !isLimited(block, source);
  const refusal = stateRefusal(counted, keys, takesWholeList);
  if (refusal) return refusal;
  const size = takesWholeList ? wholeSize(counted, keys) : limitedSize(counted, keys);
  if (typeof size !== "number") return counted.isDisabled ? noInstances(counted) : size;

  const wasSingle = existing.length > 0 ? existing.includes(undefined) : resolver.history?.wasSingle(block, instance);
  return { ...firstKeys(counted, keys, size), wasSingle: block.kind === "resource" && wasSingle === true };
}

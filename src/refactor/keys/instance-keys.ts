import { convert } from "../../evaluate/convert.ts";
import type { Split, Value } from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { type Count, countOf } from "../count/count.ts";
import { lengthId } from "../count/lists.ts";
import { isDeterminedByCode } from "./state/determined.ts";
import { isHopeful } from "./evaluations.ts";
import type { KeySource } from "./key-source.ts";
import type { KeysByPosition } from "./state/keys-from-state.ts";
import type { KeyResolver, ListKeys } from "./resolver.ts";
import { extentOf, storedKeys } from "./state/stored-instances.ts";
import { REPLICAS, hasNoKeys, type NoKeys, SENSITIVE, STATE_DISAGREES } from "./items/no-keys.ts";

/** A block's keys in one module instance. */
export interface InstanceKeys {
  kind: "instance-keys";
  keys?: ListKeys;
  /** By position: the keys that `for_each` will have, and the keys that existing instances move to. */
  current: readonly string[];
  applied: KeysByPosition;
  /** It has no instances here. Its keys, if it has any, are those that it would have. */
  isDisabled: boolean;
  /** Its count is not known, so a caller could make it sensitive. */
  isCountOpen: boolean;
  /** Its list fails or is unknown here, and only a size of zero keeps it from being read. */
  isZeroSized?: boolean;
  /** The resource may still be in state without an index. */
  wasSingle: boolean;
  split?: Split;
}

/** Whether a block has fewer instances than its list has items, or may have. */
export function isLimited(block: Declaration, { selector }: KeySource): boolean {
  const { size, sizeId } = countOf(block) as Count;
  const { node } = selector.list;
  const isSpelledOut = node.kind === "tuple" && literalOf(size.node) === node.items.length;
  return !isSpelledOut && sizeId !== lengthId(block.module, selector.list);
}

function numberIn(instance: ModuleInstance, expression: Expression | undefined): Value {
  return expression
    ? convert(instance.evaluate(expression), { kind: "number" })
    : { kind: "failure", message: "no count" };
}

const UNPROVEN: NoKeys = { kind: "unknown", cause: { kind: "variable", subject: "its variables" } };

export const NO_INSTANCES: InstanceKeys = {
  kind: "instance-keys",
  current: [],
  applied: [],
  isDisabled: true,
  isCountOpen: false,
  wasSingle: false,
};

/** Reads a block in one module instance. `limited` is `isLimited`, which is the same for all of them. */
export function instanceKeysOf(
  block: Declaration,
  source: KeySource,
  instance: ModuleInstance,
  resolver: KeyResolver,
  limited: boolean,
): InstanceKeys | NoKeys {
  const { conditions, size: sizeAt } = countOf(block) as Count;
  const count = numberIn(instance, block.argument("count")?.node);
  // A column with no fields is only compared, so it can show a shift in a sensitive list.
  if (count.sensitive && source.selector.fields.length > 0) return SENSITIVE;
  if (count.kind === "failure") return count;
  const keys = source.keysAt(instance);
  const stored = block.kind === "data" ? undefined : resolver.stored(instance);
  const existing = stored ? storedKeys(stored, block) : [];
  const extent = extentOf(existing);
  const isZero = count.kind === "number" && count.value === 0;
  const isOff = isZero && extent === 0;
  const countSplit = count.kind === "unknown" ? count.split : undefined;
  const none = { ...NO_INSTANCES, isCountOpen: count.kind === "unknown" };

  if (hasNoKeys(keys)) {
    // A list that fails can only be one that its guard keeps out of reach.
    if (keys.kind === "failure" && count.kind !== "number" && conditions.length > 0 && extent === 0) return none;
    if (keys.kind === "failure" && extent > 0) return STATE_DISAGREES;
    if (!isOff) return keys.kind === "unknown" && countSplit ? { ...keys, split: countSplit } : keys;
    const size = numberIn(instance, sizeAt.node);
    return { ...none, isZeroSized: size.kind === "number" && size.value === 0 };
  }
  const isGuess = isHopeful(instance);
  if ((isGuess || keys.isFromState) && !isOff && block.kind !== "data" && (keys.positionsInState ?? -1) < extent)
    return UNPROVEN;
  const isUnaccounted = extent > Math.max(keys.current.length, keys.applied.length, keys.previous?.length ?? 0);
  if (isUnaccounted && !isDeterminedByCode(instance.path, source.selector.list.node, stored?.state))
    return STATE_DISAGREES;

  let size = keys.current.length;
  if (limited) {
    const written = count.kind === "number" && !isZero ? count : numberIn(instance, sizeAt.node);
    if ((isGuess || written.kind !== "number") && extent > 0) size = extent;
    else if (written.kind === "number") size = written.value;
    else if (isOff) return none;
    else return written.kind === "unknown" ? { ...written, split: countSplit ?? written.split } : UNPROVEN;
    if (size > keys.current.length) return isOff ? none : REPLICAS;
  } else if (count.kind === "number" && !isZero && !keys.isFromState && count.value !== size) return UNPROVEN;

  const current = keys.current.slice(0, size);
  const isEdited = current.some((key, position) => position < keys.applied.length && key !== keys.applied[position]);
  // Whatever exists gets a move, even beyond the count: the count in sight may not be the one that is planned.
  const applied = isEdited
    ? keys.applied.slice(0, extent || undefined)
    : [...current, ...keys.applied.slice(size, extent)];
  const wasSingle =
    block.kind === "resource" &&
    (existing.length > 0 ? existing.includes(undefined) : resolver.history?.wasSingle(block, instance) === true);
  const split = keys.split ?? (instance.deployment?.assumptions && countSplit);
  return {
    ...none,
    keys: isEdited ? keys : { ...keys, shift: undefined },
    current,
    applied,
    isDisabled: isOff,
    wasSingle,
    split,
  };
}

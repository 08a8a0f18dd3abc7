import { isSequence } from "../../../src/evaluate/value.ts";
import { isCall, literalOf } from "../../../src/hcl/access.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { walk } from "../../../src/hcl/walk.ts";
import { isOptional, standsAlone } from "../../../src/refactor/count/index-lookups.ts";
import type { IndexRole } from "../../../src/refactor/count/index-roles.ts";
import { lengthId, measuredList } from "../../../src/refactor/count/lists.ts";
import { lookupBy, type NodePath, parentOf, withWrappers } from "../../../src/refactor/count/node-path.ts";
import type { KnownKeys } from "../../../src/refactor/keys/placement.ts";
import type { Located } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { addressesIn, type Reference } from "../../../src/terraform/config/references.ts";
import { localValue, MAX_DEPTH, throughLocals } from "../../../src/terraform/graph/definitions.ts";
import type { KeyCode } from "./key-code.ts";
import type { KnownOrder } from "./known-orders.ts";

const ZONES = /^data\.\w*(availability_zones|compute_zones|availability_domains)\./;

/** Whether a list is the zones of a region, from which nobody removes an item. */
export function isRegionZones(module: Module, list: Located): boolean {
  const { file, node } = throughLocals(module, list);
  if (isCall(node, "slice", "sort", "tolist")) return isRegionZones(module, { file, node: node.args[0] });
  return ["attribute", "splat"].includes(node.kind) && addressesIn(node).some(({ address }) => ZONES.test(address));
}

/** The 1 of `var.devices[count.index + 1]`. */
function itemsSkippedBy(index: NodePath): number | undefined {
  const sum = parentOf(withWrappers(index));
  if (!sum || !lookupBy(sum) || sum.node.kind !== "binary" || sum.node.operator !== "+") return undefined;
  return [sum.node.left, sum.node.right].map(literalOf).find((term) => typeof term === "number");
}

/**
 * Whether a block spreads its instances over a shorter list, or takes from a longer one such as device names. A list
 * as long as the block's own runs side by side with that: an item leaves both, so its index must not be pinned.
 */
export function drawsFromPool({ conversion }: KeyCode, use: Reference, role: IndexRole & { kind: "lookup" }): boolean {
  const { block, count, evaluations } = conversion;
  const { list, wraps, isPlain, nodePath } = role;
  const located = { file: use.file, node: list };
  const skipped = wraps || isPlain ? 0 : itemsSkippedBy(use);
  if (!standsAlone(list, use) || count.lengths.has(lengthId(block.module, located)) || skipped === undefined)
    return false;
  if (isRegionZones(block.module, located)) return true;
  const active = evaluations.filter(({ result }) => !result.isDisabled && result.current.length > 0);
  const isPool = ({ instance, result }: KnownKeys): boolean => {
    const value = instance.evaluate(list);
    if (!isSequence(value)) return false;
    const length = value.items.length - skipped;
    if (length < result.current.length) return wraps && length > 1;
    const isWritten = value.items.every(({ kind }) => kind !== "unknown");
    return isWritten && length > (result.keys?.current.length ?? 0) && (wraps || !isOptional({ nodePath }));
  };
  return active.length > 0 && active.every(isPool);
}

/** The keys of a block in the order in which they were applied, and then those that an edit has added since. */
export function ordersOf({ conversion: { evaluations } }: KeyCode): KnownOrder[] {
  const active = evaluations.filter(({ result }) => !result.isDisabled);
  return (active.length > 0 ? active : evaluations).flatMap(({ instance, calls, result }) => {
    const applied = Array.from(result.applied, (key, position) => key ?? `unused-${position}`);
    const edited = [...new Set([...applied, ...result.current])];
    // Where the code's list only may be an edit of the state's, the next plan can have either of the two.
    const lists = !result.keys?.isFromState ? [edited] : result.keys.shift ? [applied, edited] : [applied];
    return lists.map((keys) => ({ instance, depth: calls.length, keys }));
  });
}

/** The arithmetic around a number, and the prefix length that it is cut with in `cidrsubnet(cidr, bits, number)`. */
export function termsOf(sum: Expression, { parents }: NodePath): Expression[] {
  const call = parents.find((node) => isCall(node, "cidrsubnet") && node.args[2] === sum);
  return call?.kind === "call" ? call.args.slice(1) : [sum];
}

/** `length(var.public) + length(var.private)`, or `ceil(log(length(var.zones), 2))`. */
function isMadeFromLength(module: Module, start: Located, depth = 0): boolean {
  const { file, node } = throughLocals(module, start);
  if (isCall(node, "length")) return true;
  return depth < MAX_DEPTH && operandsOf(node).some((one) => isMadeFromLength(module, { file, node: one }, depth + 1));
}

function operandsOf(node: Expression): Expression[] {
  if (node.kind === "binary") return [node.left, node.right];
  if (node.kind === "conditional") return [node.whenTrue, node.whenFalse];
  return isCall(node, "floor", "ceil", "min", "max", "log", "pow") ? node.args : [];
}

/**
 * The lengths that are added to a number, as in `count.index + length(var.zones)`, each with its list's `lengthId`.
 * A local that works something out from a length has none.
 */
export function offsetsIn(module: Module, { file, node: sum }: Located): { node: Expression; id?: string }[] {
  const offsets: ReturnType<typeof offsetsIn> = [];
  walk(sum, (node, parents) => {
    if (parents.some((parent) => parent.kind === "conditional" && parent.condition === node)) return false;
    if (node.kind === "parentheses") return undefined;
    const list = measuredList(module, { file, node });
    if (list) offsets.push({ node, id: lengthId(module, list) });
    else if (localValue(module, node) && isMadeFromLength(module, { file, node })) offsets.push({ node });
    return list ? false : undefined;
  });
  return offsets;
}

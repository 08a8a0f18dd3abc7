import { convert } from "../../src/evaluate/convert.ts";
import type { Split, Value } from "../../src/evaluate/value.ts";
import type { Expression } from "../../src/hcl/syntax.ts";
import { withoutKeys } from "../../src/terraform/address.ts";
import { type Declaration, literalOf } from "../../src/terraform/declaration.ts";
import type { Deployment } from "../../src/terraform/deployment.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import { pathsTo } from "../../src/terraform/module-path.ts";
import type { Module } from "../../src/terraform/module.ts";
import type { Keyring, Keys } from "./keys/keyring.ts";
import { climb, hopeful, isHopeful, readDeployment, type Situation } from "./keys/situations.ts";
import { type Sparse, storedKeys } from "./keys/witnesses.ts";
import { GOOD_USE, isStuck, SENSITIVE, type Stuck } from "./obstacle.ts";
import { type Count, countOf } from "./shape/count.ts";
import { lengthId } from "./shape/lists.ts";
import type { Source } from "./source.ts";

/** A block's keys in one module instance. */
export interface Reading {
  kind: "reading";
  keys?: Keys;
  /** By position: the keys that `for_each` will have, and the keys that existing instances move to. */
  current: readonly string[];
  applied: Sparse;
  /** It has no instances here. Its keys, if it has any, are those that it would have. */
  isDormant: boolean;
  /** Its count is not known, so a caller could make it sensitive. */
  isCountOpen: boolean;
  /** Its list fails or is unknown here, and only a size of zero keeps it from being read. */
  isZeroSized?: boolean;
  /** The resource may still be in state without an index. */
  wasSingle: boolean;
  split?: Split;
}

/** Whether a block has fewer instances than its list has items, or may have. */
export function isLimited(block: Declaration, { column }: Source): boolean {
  const { size, sizeId } = countOf(block) as Count;
  const { node } = column.list;
  const isSpelledOut = node.kind === "tuple" && literalOf(size.node) === node.items.length;
  return !isSpelledOut && sizeId !== lengthId(block.module, column.list);
}

function numberIn(instance: ModuleInstance, expression: Expression | undefined): Value {
  return expression
    ? convert(instance.evaluate(expression), { kind: "number" })
    : { kind: "failure", message: "no count" };
}

const UNPROVEN: Stuck = { kind: "unknown", cause: { kind: "variable", subject: "its variables" } };

function readBlock(
  block: Declaration,
  source: Source,
  instance: ModuleInstance,
  keyring: Keyring,
  limited: boolean,
): Reading | Stuck {
  const { guards, size: sizeAt } = countOf(block) as Count;
  const count = numberIn(instance, block.argument("count")?.node);
  if (count.sensitive) return SENSITIVE;
  if (count.kind === "failure") return count;
  const keys = source.keysAt(instance);
  const stored = keyring.stored(instance);
  const existing = stored ? storedKeys(stored, block) : [];
  const extent = existing.reduce<number>(
    (most, key) => Math.max(most, typeof key === "number" ? key + 1 : key === undefined ? 1 : 0),
    0,
  );
  const isGuess = isHopeful(instance);
  const isOff = count.kind === "number" && count.value === 0 && !(isGuess && extent > 0);
  const countSplit = count.kind === "unknown" ? count.split : undefined;
  const none: Reading = {
    kind: "reading",
    current: [],
    applied: [],
    isDormant: true,
    isCountOpen: count.kind === "unknown",
    wasSingle: false,
  };

  if (isStuck(keys)) {
    // A list that fails can only be one that its guard keeps out of reach.
    if (keys.kind === "failure" && count.kind === "unknown" && guards.length > 0) return none;
    if (isOff) {
      const size = numberIn(instance, sizeAt.node);
      return { ...none, isZeroSized: size.kind === "number" && size.value === 0 };
    }
    return keys.kind === "unknown" && countSplit ? { ...keys, split: countSplit } : keys;
  }
  if ((isGuess || keys.isFromState) && !isOff && (keys.witnessed ?? -1) < extent) return UNPROVEN;

  let size = keys.current.length;
  if (limited) {
    const written = count.kind === "number" && !isOff ? count : numberIn(instance, sizeAt.node);
    if (stored && (isGuess || written.kind === "unknown") && extent > 0) size = extent;
    else if (written.kind === "number") size = written.value;
    else if (isOff) return none;
    else return written.kind === "unknown" ? { ...written, split: countSplit ?? written.split } : UNPROVEN;
    if (size > keys.current.length) return isOff ? none : GOOD_USE;
  } else if (count.kind === "number" && !isOff && !keys.isFromState && count.value !== size) return UNPROVEN;

  const current = keys.current.slice(0, size);
  const isEdited = keys.applied !== keys.current && current.some((key, position) => key !== keys.applied[position]);
  const wasSingle =
    block.kind === "resource" &&
    (existing.length > 0 ? existing.includes(undefined) : keyring.history?.wasSingle(block, instance) === true);
  return {
    ...none,
    keys: isEdited ? keys : { ...keys, shift: undefined },
    current,
    applied: isEdited ? keys.applied.slice(0, extent || undefined) : current,
    isDormant: isOff,
    wasSingle,
    split: keys.split ?? (instance.deployment?.assumptions && countSplit),
  };
}

/** Whether every instance of the block that a state holds lies in one of the module instances that were read. */
function coversState(
  block: Declaration,
  deployment: Deployment,
  calls: readonly Declaration[],
  situations: Situation<Reading>[],
): boolean {
  const wanted = [...calls, block].map(({ address }) => address).join(".");
  const read = new Set(situations.map(({ instance }) => instance?.address));
  return (deployment.state?.resources ?? []).every(({ module, address }) => {
    const prefix = new RegExp(`^(module\\.[^.[]+(\\[(\\d+|"([^"\\\\]|\\\\.)*")\\])?\\.){${calls.length}}`).exec(
      module,
    )?.[0];
    return !`${withoutKeys(module)}${address}.`.startsWith(`${wanted}.`) || read.has(prefix);
  });
}

export interface Survey {
  situations: Situation<Reading>[];
  /** What the committed values of distrusted deployments would give. It can show a shift, never a move. */
  guesses: Situation<Reading>[];
}

/**
 * Reads a block's keys everywhere that it is deployed.
 * `requires` can hold back a module instance for which something else is still unknown.
 */
export function survey(
  block: Declaration,
  source: Source,
  keyring: Keyring,
  requires?: (instance: ModuleInstance) => Stuck | undefined,
): Survey {
  const { deployments } = block.module.project;
  const limited = isLimited(block, source);
  const plain = (instance: ModuleInstance): Reading | Stuck => readBlock(block, source, instance, keyring, limited);
  const read = (instance: ModuleInstance): Reading | Stuck => requires?.(instance) ?? plain(instance);
  const guesses: Situation<Reading>[] = [];
  const hasState = (top: Module): boolean => pathsTo(top).some((path) => deployments.hasState(path.top));

  const readRoot = (root: Module, deployment: Deployment, calls: readonly Declaration[]): Situation<Reading>[] => {
    const strict = readDeployment(root, deployment, calls, read);
    const isUnseen = strict.some(({ result }) => result.kind === "unknown" && result.cause.kind === "variable");
    if (!isUnseen || !deployment.distrust) return strict;
    if (deployment.state) {
      const proven = readDeployment(root, hopeful(deployment), calls, read);
      if (!proven.some(({ result }) => isStuck(result)) && coversState(block, deployment, calls, proven)) return proven;
    } else if (keyring.history) {
      const guess = (instance: ModuleInstance): Reading | Stuck => {
        const keys = source.keysAt(instance);
        return isStuck(keys)
          ? keys
          : {
              kind: "reading",
              keys,
              current: keys.current,
              applied: keys.applied,
              isDormant: false,
              isCountOpen: false,
              wasSingle: false,
            };
      };
      guesses.push(...readDeployment(root, hopeful(deployment), calls, guess));
    }
    return strict;
  };

  const situations: Situation<Reading>[] = [];
  const found = climb<Reading>(block.module, {
    detached: read,
    settle(readings, top) {
      // With a state, each deployment speaks for itself.
      if (hasState(top)) return "replace";
      return readings.some(({ result }) => result.kind === "reading" && result.isCountOpen) ? "confirm" : "settled";
    },
    deployed: readRoot,
    confirm: (root, deployment, calls) =>
      readDeployment(root, deployment, calls, plain).filter(({ result }) => result === SENSITIVE),
  });
  for (const situation of found) {
    situations.push(situation);
    // One refusal is enough, unless a later deployment may have a shift to report.
    if (isStuck(situation.result) && !keyring.history) break;
  }
  return { situations, guesses };
}

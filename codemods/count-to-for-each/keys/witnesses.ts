import { toText } from "../../../src/evaluate/convert.ts";
import type { Value } from "../../../src/evaluate/value.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { unwrap } from "../../../src/hcl/walk.ts";
import { attributeOf, type Declaration, literalOf } from "../../../src/terraform/declaration.ts";
import { countBindings, type ModuleInstance } from "../../../src/terraform/instance.ts";
import { addTo, memo } from "../../../src/terraform/memo.ts";
import { type Reference, referencesIn } from "../../../src/terraform/references.ts";
import type { InstanceKey, State } from "../../../src/terraform/state.ts";
import { isCall, type Step, stepsText } from "../shape/lists.ts";
import { type Place, picksOf } from "../shape/picks.ts";
import { type Column, KEY_SEPARATOR, pathInto } from "./column.ts";

/** Texts by position. State can lack an instance in the middle. */
export type Sparse = readonly (string | undefined)[];

/** A module instance as a state knows it. */
export interface Stored {
  state: State;
  address: string;
}

/** An expression whose value the state holds at a known place. */
interface Leaf {
  path: Step[];
  expression: Expression;
}

const callKeys = new WeakMap<State, Map<string, number[]>>();

function indexCallKeys(state: State): Map<string, number[]> {
  const index = new Map<string, number[]>();
  const prefixes = new Set(
    state.resources.flatMap(({ module }) =>
      [...module.matchAll(/\[\d+\]\./g)].map((key) => module.slice(0, key.index + key[0].length)),
    ),
  );
  for (const prefix of prefixes) {
    const open = prefix.lastIndexOf("[");
    addTo(index, prefix.slice(0, open), parseInt(prefix.slice(open + 1), 10));
  }
  return index;
}

/** The keys that a block's instances have in state. */
export function storedKeys({ state, address }: Stored, block: Declaration): InstanceKey[] {
  if (block.kind !== "module") return state.instances(address, block.address).map(({ key }) => key);
  return memo(callKeys, state, () => indexCallKeys(state)).get(address + block.address) ?? [];
}

function isIgnoredChange(holder: Declaration, name: string): boolean {
  return [holder, ...holder.overrides].some(({ file, block }) =>
    block.blocks.some((nested) => {
      const ignored = nested.type === "lifecycle" && attributeOf(nested, "ignore_changes");
      return (
        ignored &&
        file
          .slice(ignored.value)
          .split(/[^\w*-]+/)
          .some((word) => [name, "all", "*"].includes(word))
      );
    }),
  );
}

/** The smallest expression around a place that the state holds as it is. */
function leafAround({ attribute, blocks, holder }: Reference, place: Place): Leaf | undefined {
  const isSole = blocks.every(
    (block, depth) =>
      (blocks[depth - 1] ?? holder.block).blocks.filter(({ type, labels }) => [type, labels[0]].includes(block.type))
        .length === 1,
  );
  if (!isSole || isIgnoredChange(holder, blocks[0]?.type ?? attribute.name)) return undefined;
  const path: Step[] = [...blocks.flatMap(({ type }) => [type, 0]), attribute.name];
  const chain = [...place.parents, place.node];
  for (const [depth, node] of chain.entries()) {
    const next = chain[depth + 1];
    const key = node.kind === "object" ? literalOf(node.entries.find(({ value }) => value === next)?.key) : undefined;
    const isOrNull =
      node.kind === "conditional" &&
      next !== node.condition &&
      [node.whenTrue, node.whenFalse].some((branch) => literalOf(branch) === null);
    if (typeof key === "string") path.push(key);
    else if (next && node.kind === "tuple" && node.items.length === 1) path.push(0);
    else if (!next || !(unwrap(node) !== node || isOrNull || (isCall(node, "merge") && node.args.at(-1) === next))) {
      return { path, expression: node };
    }
  }
  return undefined;
}

function plainText(value: Value): string | undefined {
  return value.sensitive ? undefined : toText(value);
}

/** What the state holds at a path of each instance. A module call's argument is looked for in the resources inside. */
function storedTexts(stored: Stored, block: Declaration, path: Step[]): Sparse | undefined {
  const { state, address } = stored;
  const positions = storedKeys(stored, block).filter((key) => typeof key === "number");
  const complete = (textAt: (position: number) => string | undefined): Sparse | undefined => {
    const texts: (string | undefined)[] = [];
    for (const position of positions) texts[position] = textAt(position);
    return positions.length > 0 && positions.every((position) => texts[position] !== undefined)
      ? [...texts]
      : undefined;
  };
  if (block.kind !== "module") {
    const texts = new Map(
      state
        .instances(address, block.address)
        .map(({ key, attributes }) => [key, plainText(pathInto(attributes, path))]),
    );
    return complete((position) => texts.get(position));
  }
  const callee = path.length === 1 ? block.module.project.calls.calleeOf(block) : undefined;
  for (const resource of callee?.declarations("resource") ?? []) {
    for (const reference of referencesIn(resource).filter((one) => one.address === `var.${path[0]}`)) {
      const leaf = leafAround(reference, reference);
      if (leaf?.expression !== reference.node) continue;
      const texts = complete((position) => {
        const [only] = state.instances(`${address}${block.address}[${position}].`, resource.address);
        return only && plainText(pathInto(only.attributes, leaf.path));
      });
      if (texts) return texts;
    }
  }
  return undefined;
}

function leavesOf(block: Declaration, column: Column, field: Step[]): (Leaf & { item: Expression })[] {
  return picksOf(block).flatMap((pick) => {
    const isSameField = pick.isKey === column.isMap && stepsText(pick.field.steps) === stepsText(field);
    const leaf =
      pick.collection.id === column.id && pick.steps && isSameField && leafAround(pick.use, pick.field.place);
    return leaf ? [{ ...leaf, item: pick.field.place.node }] : [];
  });
}

/** The known text before and after the item in `"a-${item}-b"`. */
function affixes(
  { expression, item }: Leaf & { item: Expression },
  instance: ModuleInstance,
): [string, string] | undefined {
  if (expression === item) return ["", ""];
  const parts = expression.kind === "template" ? expression.parts : [];
  const at = parts.indexOf(item);
  const texts = parts.map((part) => (part === item ? "" : plainText(instance.evaluate(part))));
  return at < 0 || texts.includes(undefined) ? undefined : [texts.slice(0, at).join(""), texts.slice(at + 1).join("")];
}

function storedField(
  block: Declaration,
  column: Column,
  field: Step[],
  instance: ModuleInstance,
  stored: Stored,
): Sparse | undefined {
  for (const leaf of leavesOf(block, column, field)) {
    const around = affixes(leaf, instance);
    const texts = around && storedTexts(stored, block, leaf.path);
    if (!around || !texts) continue;
    const [before, after] = around;
    if (
      texts.every(
        (text) => text === undefined || (text.startsWith(before) && text.slice(before.length).endsWith(after)),
      )
    ) {
      return texts.map((text) => text?.slice(before.length, text.length - after.length));
    }
  }
  return undefined;
}

/** The keys of the instances that exist, where arguments hold them verbatim. */
export function witnessedKeys(
  block: Declaration,
  column: Column,
  instance: ModuleInstance,
  stored: Stored,
): Sparse | undefined {
  const parts = column.fields.map((field) => storedField(block, column, field, instance, stored));
  if (parts.includes(undefined)) return undefined;
  return parts[0]?.map((text, position) => text && parts.map((part) => part?.[position]).join(KEY_SEPARATOR));
}

/** Whether arguments that are worked out from the keys, as in `upper(name)`, come out as the state has them. */
export function isBorneOut(block: Declaration, column: Column, instance: ModuleInstance, stored: Stored): boolean {
  const matches = ({ path, expression }: Leaf): boolean => {
    const texts = storedTexts(stored, block, path);
    if (!texts || new Set(texts).size < texts.length) return false;
    return texts.every(
      (text, position) =>
        text === undefined || text === plainText(instance.evaluate(expression, countBindings(position))),
    );
  };
  return column.fields.length > 0 && column.fields.every((field) => leavesOf(block, column, field).some(matches));
}

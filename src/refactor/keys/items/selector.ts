import { getIndex } from "../../../evaluate/access.ts";
import { toText } from "../../../evaluate/convert.ts";
import { sortedEntries } from "../../../evaluate/order.ts";
import { isMapping, isSequence, number, string, type Value } from "../../../evaluate/value.ts";
import { parseExpression } from "../../../hcl/expression-text.ts";
import { type Step, stepsText } from "../../../hcl/steps.ts";
import type { Expression } from "../../../hcl/syntax.ts";
import type { Located } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import type { ModuleInstance } from "../../../terraform/instances/instance.ts";
import { MAX_INSTANCES } from "../../../terraform/instances/repetitions.ts";
import type { IndexedCollection } from "../../count/index-lookups.ts";
import { refuse } from "../../refusal.ts";
import { contentOf } from "./contents.ts";
import { hasNoKeys, type NoKeys, REPLICAS, SENSITIVE } from "./no-keys.ts";
import { looksSecret } from "./text-patterns.ts";

/** A way to give each item of a collection a key. */
export interface KeySelector extends IndexedCollection {
  /** The parts of an item that are joined into its key. `[[]]` is the item itself, and `[]` all that it holds. */
  fields: Step[][];
  /** What joins the fields, if not `KEY_SEPARATOR`. */
  separator?: string;
  /** Set where the key is more than its fields joined. With a `separator`, it is just that while none is null or empty. */
  computed?: ComputedKey;
  /** A description stands in for part of what identifies an item, so two items may well share a key. */
  isDescribed?: boolean;
  /** Set where the list is made from the text of a loop: the same list, as another version of the module has it. */
  listIn?(module: Module): Located | undefined;
  /** With no fields: what the items hold must not be shown. */
  isSecret?: boolean;
}

/** A key as an expression. */
interface ComputedKey {
  /** The HCL, given the HCL for the item. */
  code(item: string): string;
  /** The same, parsed, for the variable `item`. */
  node: Expression;
}

export function computedKey(code: (item: string) => string): ComputedKey {
  let node: Expression | undefined;
  return {
    code,
    get node(): Expression {
      return (node ??= parseExpression(code("item"), "a key"));
    },
  };
}

export const KEY_SEPARATOR = "-";
const MAX_KEY_LENGTH = 512;

const NOT_A_LIST = refuse(
  "unsupported-expression",
  "what it walks is not a list",
  "Write the items as a list, or give them names as keys and use for_each.",
);

const FULL_PATH = refuse(
  "no-identity",
  "its items hold the full path of this checkout, so their keys would differ on another machine",
  "Keep relative paths in the list, and put path.cwd or path.module in front where they are used.",
);

export const NO_IDENTITY = refuse(
  "no-identity",
  "nothing in its items says which is which, and changing a key replaces the object",
  'Give the items a name, or choose a field with "# tfmod-key: FIELD" above the block.',
);

const TOO_LONG = { ...NO_IDENTITY, why: `an item is longer than the ${MAX_KEY_LENGTH} characters that a key may have` };

const TOO_MANY = refuse(
  "unsupported-expression",
  `its list has over ${MAX_INSTANCES} items, and each would need a moved block`,
  "Split the block, or convert it by hand.",
);

export function pathInto(value: Value, steps: readonly Step[]): Value {
  return steps.reduce((inner, step) => getIndex(inner, typeof step === "number" ? number(step) : string(step)), value);
}

function allItemsIn(value: Value, isMap: boolean): readonly Value[] | NoKeys {
  if (value.kind === "unknown" || value.kind === "failure") return value;
  if (value.kind === "null") return { kind: "failure", message: "the list is null" };
  if (isMap) return isMapping(value) ? sortedEntries(value).map(([key]) => string(key)) : NOT_A_LIST;
  // In a map by number, removing an entry moves no other.
  if (isMapping(value)) return REPLICAS;
  return isSequence(value) && value.kind !== "set" ? value.items : NOT_A_LIST;
}

function itemsIn(value: Value, isMap: boolean): readonly Value[] | NoKeys {
  const items = allItemsIn(value, isMap);
  return !hasNoKeys(items) && items.length > MAX_INSTANCES ? TOO_MANY : items;
}

/** A list's items, or a map's keys, in the order in which `count.index` reaches them. */
export function itemsOf({ list, isMap }: IndexedCollection, instance: ModuleInstance): readonly Value[] | NoKeys {
  const value = instance.evaluate(list.node);
  return value.sensitive ? SENSITIVE : itemsIn(value, isMap);
}

function textOf(part: Value): string | NoKeys {
  if (part.sensitive) return SENSITIVE;
  if (part.kind === "unknown") return part;
  const text = toText(part);
  if (text !== undefined && text.length > MAX_KEY_LENGTH) return TOO_LONG;
  return text === undefined || looksSecret(text) ? NO_IDENTITY : text;
}

/** A full path differs from one checkout to the next, and so would a key that holds it. */
function holdsFullPath(key: string, { deployment, module, path }: ModuleInstance): boolean {
  if (!key.includes(module.project.repository.root)) return false;
  const modules = [...path.calls.map((call) => call.module), module];
  return !deployment || modules.some(({ files }) => files.some(({ text }) => text.includes("path.cwd")));
}

function contentsOf({ list, isMap, isSecret }: KeySelector, instance: ModuleInstance): string[] | NoKeys {
  const value = instance.evaluate(list.node);
  const items = itemsIn(value, isMap);
  return hasNoKeys(items) ? items : items.map((item) => contentOf(item, isSecret === true || value.sensitive));
}

function keyOf(selector: KeySelector, item: Value, instance: ModuleInstance): string | NoKeys {
  const { fields, computed, separator = KEY_SEPARATOR } = selector;
  const parts = computed
    ? [textOf(instance.evaluate(computed.node, new Map([["item", item]])))]
    : fields.map((steps) => textOf(pathInto(item, steps)));
  const noKeys = parts.find((part) => typeof part !== "string");
  if (noKeys) return noKeys;
  const key = (parts as string[]).join(separator);
  return holdsFullPath(key, instance) ? FULL_PATH : key;
}

/** The key of each item, by position. `standIn` gives a text for an item that has none. */
export function selectKeys(
  selector: KeySelector,
  instance: ModuleInstance,
  standIn?: (item: Value) => string,
): string[] | NoKeys {
  if (selector.fields.length === 0) return contentsOf(selector, instance);
  const items = itemsOf(selector, instance);
  if (hasNoKeys(items)) return items;
  const keys: string[] = [];
  for (const item of items) {
    const key = keyOf(selector, item, instance);
    if (typeof key === "string") keys.push(key);
    else if (standIn) keys.push(standIn(item));
    else return key;
  }
  return keys;
}

/** The HCL for the key of one item, such as `disk.name`. */
export function keyExpression({ fields, computed, separator = KEY_SEPARATOR }: KeySelector, item: string): string {
  if (computed) return computed.code(item);
  const parts = fields.map((steps) => item + stepsText(steps));
  return parts.length === 1 ? parts.join("") : `"${parts.map((part) => `\${${part}}`).join(separator)}"`;
}

/** The one part of an item that is its key as it stands. `[]` for the item itself. */
export function keyField({ fields: [first, second], computed }: KeySelector): Step[] | undefined {
  return second || computed ? undefined : first;
}

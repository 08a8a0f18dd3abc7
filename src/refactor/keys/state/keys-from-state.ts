import { isMapping } from "../../../evaluate/value.ts";
import { isCall } from "../../../hcl/access.ts";
import type { Step } from "../../../hcl/steps.ts";
import type { Expression } from "../../../hcl/syntax.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { ModuleInstance } from "../../../terraform/instances/instance.ts";
import { indexLookupsOf } from "../../count/index-lookups.ts";
import { someNode } from "../../count/node-path.ts";
import { bindingsAt } from "../../count/position-keys.ts";
import type { KeysByPosition } from "../items/list-keys.ts";
import { hasNoKeys } from "../items/no-keys.ts";
import { KEY_SEPARATOR, type KeySelector, pathInto, selectKeys } from "../items/selector.ts";
import { looksSecret } from "../items/text-patterns.ts";
import { isDeterminedByCode } from "./determined.ts";
import { isRespelled } from "./respelling.ts";
import {
  argumentsFromField,
  type ItemArgument,
  plainText,
  type StoredArgument,
  storedArgumentAround,
  storedTexts,
} from "./stored-arguments.ts";
import type { StoredModule } from "./stored-instances.ts";

/** A list in one module instance, and that instance as a state has it. */
export interface ListInState {
  selector: KeySelector;
  instance: ModuleInstance;
  stored: StoredModule;
}

/** The known text before and after the item in `"a-${item}-b"`. */
function affixes({ expression, item }: ItemArgument, instance: ModuleInstance): [string, string] | undefined {
  if (expression === item) return ["", ""];
  const parts = expression.kind === "template" ? expression.parts : [];
  const at = parts.indexOf(item);
  const texts = parts.map((part) => (part === item ? "" : plainText(instance.evaluate(part))));
  return at < 0 || texts.includes(undefined) ? undefined : [texts.slice(0, at).join(""), texts.slice(at + 1).join("")];
}

/** Whether the state may hold a lookup's fallback in place of an item, as with `lookup(item, "name", "main")`. */
function mayHoldFallback({ item, isPadded }: ItemArgument, texts: KeysByPosition, instance: ModuleInstance): boolean {
  const mayBeStored = (node: Expression): boolean => {
    const fallback = isCall(node, "lookup") && node.args[2] && instance.evaluate(node.args[2]);
    if (!fallback || fallback.kind === "null" || isMapping(fallback)) return false;
    return plainText(fallback) === undefined || texts.includes(plainText(fallback));
  };
  return (isPadded && texts.includes("")) || someNode(item, mayBeStored);
}

/**
 * Whether the text around the item may have been longer when it was applied. With `"${var.env}-${item}"`, and `prod`
 * in sight where `prod-eu` is deployed, all the keys would seem to start with `eu-`.
 */
function mayHaveLongerAffixes(
  { expression, item }: ItemArgument,
  keys: KeysByPosition,
  instance: ModuleInstance,
): boolean {
  const parts = expression.kind === "template" ? expression.parts : [];
  const at = parts.indexOf(item);
  const isOpen = (side: readonly Expression[], edge: number): boolean =>
    side.some((part) => !isDeterminedByCode(instance.path, part)) &&
    new Set(keys.flatMap((key) => key?.at(edge) ?? [])).size < 2;
  return isOpen(parts.slice(0, at), 0) || isOpen(parts.slice(at + 1), -1);
}

function storedField(block: Declaration, list: ListInState, field: Step[]): KeysByPosition | undefined {
  const { selector, instance, stored } = list;
  const written = selectKeys({ ...selector, fields: [field], computed: undefined }, instance);
  const inSight = new Set<string | undefined>(hasNoKeys(written) ? [] : written);
  for (const argument of argumentsFromField(block, selector, field)) {
    const around = affixes(argument, instance);
    const texts = around && storedTexts(stored, block, argument.path);
    if (!around || !texts) continue;
    const [before, after] = around;
    if (
      texts.some(
        (text) => text !== undefined && !(text.startsWith(before) && text.slice(before.length).endsWith(after)),
      )
    )
      continue;
    const keys = texts.map((text) => text?.slice(before.length, text.length - after.length));
    const isInDoubt = !keys.some((key) => inSight.has(key));
    const isUnsafe =
      keys.some((key) => key !== undefined && looksSecret(key)) ||
      (isInDoubt && mayHaveLongerAffixes(argument, keys, instance)) ||
      (keys.some((key) => !inSight.has(key)) && mayHoldFallback(argument, keys, instance)) ||
      (hasNoKeys(written) && isRespelled(block, argument.path, texts));
    if (!isUnsafe) return keys;
  }
  return undefined;
}

/** The keys of the instances that exist, where arguments hold them verbatim. */
export function keysFromState(block: Declaration, list: ListInState): KeysByPosition | undefined {
  const parts = list.selector.fields.map((field) => storedField(block, list, field));
  if (parts.includes(undefined)) return undefined;
  const { computed, separator } = list.selector;
  if (computed && !(separator && parts.every((part) => part?.every(Boolean)))) return undefined;
  const keyAt = (position: number): string => parts.map((part) => part?.[position]).join(separator ?? KEY_SEPARATOR);
  return parts[0]?.map((text, position) => text && keyAt(position));
}

type ComparedArgument = StoredArgument & { rest: Step[] };

/** What the code gives an argument of the instance at a position. */
function writtenText(
  block: Declaration,
  { expression, rest }: ComparedArgument,
  instance: ModuleInstance,
  position: number,
): string | undefined {
  return plainText(pathInto(instance.evaluate(expression, bindingsAt(block, instance, position)), rest));
}

/** For each instance in state, whether an argument comes out as the state has it. Nothing where either is not known. */
function compareArgument(block: Declaration, argument: ComparedArgument, list: ListInState): (boolean | undefined)[] {
  const { instance, stored } = list;
  return (storedTexts(stored, block, argument.path) ?? []).flatMap((text, position) => {
    if (text === undefined) return [];
    const written = writtenText(block, argument, instance, position);
    return [written === undefined ? undefined : written === text];
  });
}

/** Whether arguments that are worked out from the keys, as in `upper(name)`, come out as the state has them. */
export function matchesState(block: Declaration, list: ListInState): boolean {
  const { selector, stored } = list;
  const matches = (argument: ItemArgument): boolean => {
    const texts = storedTexts(stored, block, argument.path);
    return !!texts && new Set(texts).size === texts.length && compareArgument(block, argument, list).every(Boolean);
  };
  return (
    selector.fields.length > 0 &&
    selector.fields.every((field) => argumentsFromField(block, selector, field).some(matches))
  );
}

/** Whether some argument that is made from the items comes out otherwise than the state has it. */
export function contradictsState(block: Declaration, list: ListInState): boolean {
  return indexLookupsOf(block).some(({ collection, use, field }) => {
    const argument = collection.id === list.selector.id && storedArgumentAround(use, field.nodePath);
    return argument && compareArgument(block, { ...argument, rest: [] }, list).includes(false);
  });
}

/** For each instance in state, the key whose worked-out argument it has. An instance whose item is gone has none. */
export function recognisedKeys(
  block: Declaration,
  list: ListInState,
  keys: readonly string[],
): KeysByPosition | undefined {
  const { selector, instance, stored } = list;
  for (const argument of selector.fields.flatMap((field) => argumentsFromField(block, selector, field))) {
    const texts = storedTexts(stored, block, argument.path);
    const made = new Map(keys.map((key, position) => [writtenText(block, argument, instance, position), key]));
    const isTelling =
      texts && made.size === keys.length && !made.has(undefined) && new Set(texts).size === texts.length;
    if (isTelling && texts.some((text) => made.has(text))) return texts.map((text) => made.get(text));
  }
  return undefined;
}

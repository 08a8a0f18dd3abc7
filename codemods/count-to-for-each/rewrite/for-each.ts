import { isCall, repetitionIn } from "../../../src/hcl/access.ts";
import { stepsText } from "../../../src/hcl/steps.ts";
import type { Range } from "../../../src/hcl/syntax.ts";
import type { CountCondition } from "../../../src/refactor/count/count.ts";
import type { IndexLookup } from "../../../src/refactor/count/index-lookups.ts";
import { itemName } from "../../../src/refactor/count/item-name.ts";
import type { MapLoop } from "../../../src/refactor/count/map-loops.ts";
import { givesItems, positionKeysOf } from "../../../src/refactor/count/position-keys.ts";
import { isTrigger } from "../../../src/refactor/edits/block-references.ts";
import { argumentText } from "../../../src/refactor/edits/wrap.ts";
import { haveSameKeys } from "../../../src/refactor/keys/key-source.ts";
import type { Reference } from "../../../src/terraform/config/references.ts";
import { declaredType } from "../choice/declared-types.ts";
import { type IndexUse, mayName } from "./index-uses.ts";
import { hasUniformItems, isAlwaysThere } from "./item-types.ts";
import type { KeyCode } from "./key-code.ts";
import { isRegionZones } from "./numbers.ts";
import { asOldKey, isKeyedByLoopList, rekeyedLoop } from "./position-keyed.ts";

/** A `for_each`, and what stands for the item under it. */
interface ForEachForm {
  expression(): string;
  /** Not set where the item is still looked up by position. */
  item?: () => string;
  /** `each.value` is the key too, and reads better. */
  isSet?: boolean;
  /** `each.value` is the instance of the leader. */
  isLeader?: boolean;
}

const EACH_VALUE = (): string => "each.value";

function filter(code: KeyCode, condition: CountCondition): string {
  return condition.sense === "false" ? `!${code.context.rewriter.term(condition.test)}` : code.test(condition);
}

function filteredMap(code: KeyCode, map: string, noun: string | undefined, condition: CountCondition): string {
  const test = filter(code, condition);
  const key = itemName("keys", test);
  const value = itemName(noun, `${test} ${key}`);
  return `{ for ${key}, ${value} in ${map} : ${key} => ${value} if ${test} }`;
}

function leaderForm(code: KeyCode, kinds: Set<IndexUse["kind"]>): ForEachForm | undefined {
  const { block, count, source } = code.conversion;
  const { leader } = count;
  const isLeaderKeyed =
    leader &&
    haveSameKeys(source, code.context.codes.get(leader.block)?.conversion.source) &&
    mayName(block, leader.block);
  if (!isLeaderKeyed || kinds.has("item") || leader.conditions.length > 1) return undefined;
  const [condition] = leader.conditions;
  const { address, type, name } = leader.block;
  return {
    isLeader: true,
    expression: () => (condition ? filteredMap(code, address, type ?? name, condition) : address),
  };
}

/** Only the keys. Where positions are read, two equal items must fail the plan, and `toset` would drop one in silence. */
function keysForm(code: KeyCode, readsPosition: boolean): ForEachForm {
  if (!readsPosition) return { expression: () => setOfItems(code), isSet: true };
  const expression = (): string => {
    const keys = code.conditions.length > 0 ? code.shortKeys() : code.keys();
    const name = code.itemName(keys, undefined, !code.hasStringItems || keys.endsWith("_keys"));
    return `{ for ${name} in ${keys} : ${name} => ${name} }`;
  };
  return { expression, isSet: true };
}

function mapForm(code: KeyCode): ForEachForm {
  const { conversion, conditions } = code;
  const [condition] = conditions;
  if (!conversion.isLimited && (!condition || hasUniformItems(conversion)))
    return { expression: () => code.conditional(code.collection(), "{}"), item: EACH_VALUE };
  if (!conversion.isLimited && condition && conditions.length === 1 && isAlwaysThere(conversion))
    return { expression: () => filteredMap(code, code.collection(), "values", condition), item: EACH_VALUE };
  const map = (): string =>
    code.forwarded ? code.collection() : code.context.rewriter.term(conversion.source.selector.list);
  return { expression: () => `toset(${code.keys()})`, item: () => `${map()}[each.key]` };
}

/** `zipmap` fails if a caller passes IDs without their keys. */
function forwardedKeysForm(code: KeyCode): ForEachForm {
  if (code.conversion.isLimited) return keysForm(code, true);
  return {
    expression: () => code.conditional(`zipmap(${code.items()}, ${code.collection()})`, "{}"),
    item: EACH_VALUE,
  };
}

/** For the entries of a map behind a condition, which would convert them all to one type. The keys are all strings. */
function entryKeysForm(code: KeyCode, { file, node }: MapLoop): ForEachForm {
  const isEntry = node.value.kind === "variable" && node.value.name === node.valueName;
  const item = (): string => `${code.context.rewriter.term({ file, node: node.collection })}[each.key]`;
  return { expression: () => `toset(${code.keys()})`, item: isEntry ? item : undefined };
}

function setOfItems(code: KeyCode): string {
  const { block, source, isLimited } = code.conversion;
  const { file, node } = source.selector.list;
  const inner =
    isCall(node, "tolist") && !isLimited && code.conditions.length === 0 ? { file, node: node.args[0] } : undefined;
  const isSet = inner && declaredType(block.module, inner)?.kind === "set";
  return isSet ? code.context.rewriter.operand(inner) : `toset(${code.keys()})`;
}

/** `{ for index, key in local.user_keys : key => var.users[index] }`. With no keys, the list is not read. */
function keysWithItemsForm(code: KeyCode, uses: readonly IndexUse[]): ForEachForm {
  // A list that is only looped over, as in `[for user in var.users : user.name][count.index]`, may be a set.
  const isIndexed = uses.some((one) => one.kind === "item" && !one.lookup.isIndirect);
  if (!isIndexed || code.conversion.count.product || code.forwarded) return keysForm(code, true);
  const expression = (): string => {
    const [keys, list] = [code.shortKeys(), code.listTerm()];
    return `{ for index, key in ${keys} : key => ${list}[index] }`;
  };
  return { expression, item: EACH_VALUE };
}

function listForm(code: KeyCode, uses: readonly IndexUse[], readsPosition: boolean): ForEachForm {
  const { conversion, conditions } = code;
  if (code.hasStringItems) return keysForm(code, readsPosition);
  const loop = (test?: string): string => {
    const name = code.itemName(test);
    return `{ for ${name} in ${code.items()} : ${code.keyOf(name)} => ${name}${test ? ` if ${test}` : ""} }`;
  };
  const [condition] = conditions;
  if (!condition || hasUniformItems(conversion))
    return { expression: () => code.conditional(loop(), "{}"), item: EACH_VALUE };
  // A conditional would convert mixed items to one type. The keys are all strings.
  const canFilter = conditions.length === 1 && !conversion.isLimited && isAlwaysThere(conversion);
  return canFilter
    ? { expression: () => loop(filter(code, condition)), item: EACH_VALUE }
    : keysWithItemsForm(code, uses);
}

function formOf(code: KeyCode, uses: readonly IndexUse[]): ForEachForm {
  const kinds = new Set(uses.map(({ kind }) => kind));
  const keys = positionKeysOf(code.conversion.block);
  if (keys?.leader) return { expression: () => keys.leader?.address ?? "" };
  if (keys && code.forwarded?.as !== "map")
    return {
      expression: () => rekeyedLoop(code, keys),
      item: isKeyedByLoopList(code, keys) && givesItems(keys.loop) ? EACH_VALUE : undefined,
    };
  const following = leaderForm(code, kinds);
  if (following) return following;
  const readsPosition = kinds.has("position") || kinds.has("number");
  if (code.mayExceed) return keysForm(code, readsPosition);
  const { idFlow } = code.conversion.source;
  if (idFlow?.kind === "repeated") return keysForm(code, true);
  if (idFlow?.kind === "entries" && code.conditions.length > 0) return entryKeysForm(code, idFlow.loop);
  if (code.forwarded?.as === "keys") return forwardedKeysForm(code);
  return code.isMap ? mapForm(code) : listForm(code, uses, readsPosition);
}

function isKeyField({ conversion, hasStringKeys }: KeyCode, { field }: IndexLookup): boolean {
  return hasStringKeys && stepsText(field.steps) === stepsText(conversion.source.selector.fields[0] ?? []);
}

/** What takes the place of a whole lookup, if anything does. */
function lookupText(code: KeyCode, form: ForEachForm, one: IndexUse): (() => string) | undefined {
  if (one.kind === "key") return () => (form.isSet ? "each.value" : "each.key");
  if (one.kind !== "partner") return form.item;
  const isEachValue = form.isLeader && one.partner === code.conversion.count.leader?.block && !isTrigger(one.use);
  return () => (isEachValue ? "each.value" : `${one.partner.address}[each.key]`);
}

/** Turns `count` into `for_each`, and each `count.index` into what it was for. `order` gives the pinned order. */
export function rewriteBlock(code: KeyCode, uses: readonly IndexUse[], order: () => string): void {
  const { block } = code.conversion;
  const { file } = block;
  const { rewriter } = code.context;
  const form = formOf(code, uses);
  const replace = (node: Range, text: () => string): void => rewriter.replace(block, { file, node }, text);
  const isRekeyed = positionKeysOf(block) !== undefined;
  const replaceIndex = (use: Reference, number: () => string): void =>
    replace(use.node, () => (isRekeyed ? asOldKey(use, number()) : number()));
  const position = (): string => code.position();

  for (const one of uses) {
    if (one.kind === "position") replaceIndex(one.use, position);
    else if (one.kind === "number") {
      const { role } = one;
      // Pinned numbers grow as items come and go. Past the end of its list, a zone can be shared; a device name cannot.
      const isZone = role.kind === "lookup" && !role.wraps && isRegionZones(block.module, { file, node: role.list });
      const lookup = isZone ? role.nodePath.node : undefined;
      if (lookup?.kind === "index")
        replace(
          lookup,
          () => `element(${[lookup.source, lookup.key].map((node) => rewriter.textOf({ file, node })).join(", ")})`,
        );
      replaceIndex(one.use, () => `index(${order()}, each.key)`);
    } else {
      const text = lookupText(code, form, one);
      if (text) replace(one.lookup.nodePath.node, () => text() + stepsText(one.steps));
      else if (isKeyField(code, one.lookup)) replace(one.lookup.field.nodePath.node, () => "each.key");
      else replaceIndex(one.use, position);
    }
  }

  const attribute = repetitionIn(block.block);
  if (attribute) replace(attribute, () => argumentText(file, "for_each", form.expression()));
}

import { attributeOf } from "../../../src/terraform/declaration.ts";
import { hasUniformItems, isAlwaysThere } from "../keys/items.ts";
import { declaredType } from "../keys/options.ts";
import type { Guard } from "../shape/count.ts";
import { isCall, stepsText } from "../shape/lists.ts";
import type { ItemPick } from "../shape/picks.ts";
import { haveSameKeys } from "../source.ts";
import { type IndexUse, isTrigger, mayName } from "./index-uses.ts";
import type { KeyCode } from "./key-code.ts";
import { itemName } from "./names.ts";

/** A `for_each`, and what stands for the item and the position under it. */
interface Form {
  expression(): string;
  /** Without it, an item is looked up by position as before. */
  item?: () => string;
  position?: () => string;
  /** `each.value` is the key too, and reads better. */
  isSet?: boolean;
  /** `each.value` is the instance of the leader. */
  isLeader?: boolean;
}

const EACH_VALUE = (): string => "each.value";

function filter(code: KeyCode, guard: Guard): string {
  return guard.sense === "false" ? `!${code.desk.term(guard.test)}` : code.test(guard);
}

function filteredMap(code: KeyCode, map: string, noun: string | undefined, guard: Guard): string {
  const test = filter(code, guard);
  const key = itemName("keys", test);
  const value = itemName(noun, `${test} ${key}`);
  return `{ for ${key}, ${value} in ${map} : ${key} => ${value} if ${test} }`;
}

function leaderForm(code: KeyCode, kinds: Set<IndexUse["kind"]>): Form | undefined {
  const { block, count, source } = code.conversion;
  const { leader } = count;
  const isLeaderKeyed =
    leader &&
    haveSameKeys(source, code.desk.codes.get(leader.block)?.conversion.source) &&
    mayName(block, leader.block);
  if (!isLeaderKeyed || kinds.has("position") || kinds.has("item") || leader.guards.length > 1) return undefined;
  const [guard] = leader.guards;
  const { address, type, name } = leader.block;
  return { isLeader: true, expression: () => (guard ? filteredMap(code, address, type ?? name, guard) : address) };
}

function mapForm(code: KeyCode): Form {
  const { conversion, guards } = code;
  const position = (): string => `index(keys(${code.collection()}), each.key)`;
  const [guard] = guards;
  if (!conversion.isLimited && (!guard || hasUniformItems(conversion))) {
    return { expression: () => code.guarded(code.collection(), "{}"), item: EACH_VALUE, position };
  }
  if (!conversion.isLimited && guard && guards.length === 1 && isAlwaysThere(conversion)) {
    return { expression: () => filteredMap(code, code.collection(), "values", guard), item: EACH_VALUE, position };
  }
  const map = (): string => (code.handed ? code.collection() : code.desk.term(conversion.source.column.list));
  return {
    expression: () => `toset(${code.namedKeys() ?? code.keyList()})`,
    item: () => `${map()}[each.key]`,
    position,
  };
}

/** `zipmap` fails if a caller passes IDs without their keys. */
function handedKeysForm(code: KeyCode, needsPosition: boolean): Form {
  if (needsPosition || code.conversion.isLimited) {
    return {
      expression: () => code.guarded(`zipmap(${code.items()}, range(${code.size()}))`, "{}"),
      position: EACH_VALUE,
    };
  }
  return { expression: () => code.guarded(`zipmap(${code.items()}, ${code.collection()})`, "{}"), item: EACH_VALUE };
}

function positionForm(code: KeyCode): Form {
  const expression = (): string => {
    const [name, named] = [code.itemName(), code.namedKeys()];
    if (!named) return code.guarded(`{ for index, ${name} in ${code.items()} : ${code.keyOf(name)} => index }`, "{}");
    const key = code.isKeyedByItems ? name : "key";
    return `{ for index, ${key} in ${named} : ${key} => index }`;
  };
  return { expression, position: EACH_VALUE };
}

function setOfItems(code: KeyCode): string {
  const { block, source, isLimited } = code.conversion;
  const { file, node } = source.column.list;
  const inner =
    isCall(node, "tolist") && !isLimited && code.guards.length === 0 ? { file, node: node.args[0] } : undefined;
  const isSet = inner && declaredType(block.module, inner)?.kind === "set";
  return isSet ? code.desk.operand(inner) : `toset(${code.namedKeys() ?? code.keyList()})`;
}

function listForm(code: KeyCode, kinds: Set<IndexUse["kind"]>): Form {
  const { conversion, guards } = code;
  if (kinds.has("position")) return positionForm(code);
  if (code.hasStringItems) return { expression: () => setOfItems(code), isSet: true };
  const loop = (test?: string): string => {
    const name = code.itemName(test);
    return `{ for ${name} in ${code.items()} : ${code.keyOf(name)} => ${name}${test ? ` if ${test}` : ""} }`;
  };
  const [guard] = guards;
  if (!guard || hasUniformItems(conversion)) return { expression: () => code.guarded(loop(), "{}"), item: EACH_VALUE };
  // A conditional would convert mixed items to one type. Positions have one already.
  const canFilter = guards.length === 1 && !conversion.isLimited && isAlwaysThere(conversion);
  return canFilter ? { expression: () => loop(filter(code, guard)), item: EACH_VALUE } : positionForm(code);
}

function formOf(code: KeyCode, uses: readonly IndexUse[]): Form {
  const kinds = new Set(uses.map(({ kind }) => kind));
  const following = leaderForm(code, kinds);
  if (following) return following;
  if (code.handed?.as === "keys") return handedKeysForm(code, kinds.has("position"));
  return code.isMap ? mapForm(code) : listForm(code, kinds);
}

function isKeyField({ conversion, hasStringKeys }: KeyCode, { field }: ItemPick): boolean {
  return hasStringKeys && stepsText(field.steps) === stepsText(conversion.source.column.fields[0] ?? []);
}

/** Turns `count` into `for_each`, and each `count.index` into what it was for. */
export function rewriteBlock(code: KeyCode, uses: readonly IndexUse[]): void {
  const { block, count } = code.conversion;
  const { file } = block;
  const { rewriter } = code.desk;
  const form = formOf(code, uses);

  for (const one of uses) {
    let text: (() => string) | undefined;
    if (one.kind === "key") text = () => (form.isSet ? "each.value" : "each.key");
    else if (one.kind === "item") text = form.item;
    else if (one.kind === "partner") {
      const isEachValue = form.isLeader && one.partner === count.leader?.block && !isTrigger(one.use);
      text = () => (isEachValue ? "each.value" : `${one.partner.address}[each.key]`);
    }
    if (text && one.kind !== "position")
      rewriter.replace(block, { file, node: one.pick.place.node }, () => text() + stepsText(one.steps));
    else if (one.kind === "item" && isKeyField(code, one.pick))
      rewriter.replace(block, { file, node: one.pick.field.place.node }, () => "each.key");
    else rewriter.replace(block, one.use, form.position as () => string);
  }

  const attribute = attributeOf(block.block, "count");
  if (attribute) rewriter.replace(block, { file, node: attribute }, () => `for_each = ${form.expression()}`);
}

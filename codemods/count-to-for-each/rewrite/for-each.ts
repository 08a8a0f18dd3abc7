import { attributeOf } from "../../../src/hcl/access.ts";
import type { CountCondition } from "../../../src/refactor/count/count.ts";
import type { IndexLookup } from "../../../src/refactor/count/index-lookups.ts";
import { isCall, stepsText } from "../../../src/refactor/count/lists.ts";
import { isTrigger } from "../../../src/refactor/edits/block-references.ts";
import { itemName } from "../../../src/refactor/edits/names.ts";
import { haveSameKeys } from "../../../src/refactor/keys/key-source.ts";
import { declaredType } from "../choice/declared-types.ts";
import { type IndexUse, mayName } from "./index-uses.ts";
import { hasUniformItems, isAlwaysThere } from "./item-types.ts";
import type { KeyCode } from "./key-code.ts";

/** A `for_each`, and what stands for the item and the position under it. */
interface ForEachForm {
  expression(): string;
  /** Not set where the item is still looked up by position. */
  item?: () => string;
  position?: () => string;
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
  if (!isLeaderKeyed || kinds.has("position") || kinds.has("item") || leader.conditions.length > 1) return undefined;
  const [condition] = leader.conditions;
  const { address, type, name } = leader.block;
  return {
    isLeader: true,
    expression: () => (condition ? filteredMap(code, address, type ?? name, condition) : address),
  };
}

function mapForm(code: KeyCode): ForEachForm {
  const { conversion, conditions } = code;
  const position = (): string => `index(keys(${code.collection()}), each.key)`;
  const [condition] = conditions;
  if (!conversion.isLimited && (!condition || hasUniformItems(conversion))) {
    return { expression: () => code.conditional(code.collection(), "{}"), item: EACH_VALUE, position };
  }
  if (!conversion.isLimited && condition && conditions.length === 1 && isAlwaysThere(conversion)) {
    return { expression: () => filteredMap(code, code.collection(), "values", condition), item: EACH_VALUE, position };
  }
  const map = (): string =>
    code.forwarded ? code.collection() : code.context.rewriter.term(conversion.source.selector.list);
  return {
    expression: () => `toset(${code.namedKeys() ?? code.keyList()})`,
    item: () => `${map()}[each.key]`,
    position,
  };
}

/** `zipmap` fails if a caller passes IDs without their keys. */
function forwardedKeysForm(code: KeyCode, needsPosition: boolean): ForEachForm {
  if (needsPosition || code.conversion.isLimited) {
    return {
      expression: () => code.conditional(`zipmap(${code.items()}, range(${code.size()}))`, "{}"),
      position: EACH_VALUE,
    };
  }
  return {
    expression: () => code.conditional(`zipmap(${code.items()}, ${code.collection()})`, "{}"),
    item: EACH_VALUE,
  };
}

function positionForm(code: KeyCode): ForEachForm {
  const expression = (): string => {
    const [name, named] = [code.itemName(), code.namedKeys()];
    if (!named)
      return code.conditional(`{ for index, ${name} in ${code.items()} : ${code.keyOf(name)} => index }`, "{}");
    const key = code.isKeyedByItems ? name : "key";
    return `{ for index, ${key} in ${named} : ${key} => index }`;
  };
  return { expression, position: EACH_VALUE };
}

function setOfItems(code: KeyCode): string {
  const { block, source, isLimited } = code.conversion;
  const { file, node } = source.selector.list;
  const inner =
    isCall(node, "tolist") && !isLimited && code.conditions.length === 0 ? { file, node: node.args[0] } : undefined;
  const isSet = inner && declaredType(block.module, inner)?.kind === "set";
  return isSet ? code.context.rewriter.operand(inner) : `toset(${code.namedKeys() ?? code.keyList()})`;
}

function listForm(code: KeyCode, kinds: Set<IndexUse["kind"]>): ForEachForm {
  const { conversion, conditions } = code;
  if (kinds.has("position")) return positionForm(code);
  if (code.hasStringItems) return { expression: () => setOfItems(code), isSet: true };
  const loop = (test?: string): string => {
    const name = code.itemName(test);
    return `{ for ${name} in ${code.items()} : ${code.keyOf(name)} => ${name}${test ? ` if ${test}` : ""} }`;
  };
  const [condition] = conditions;
  if (!condition || hasUniformItems(conversion))
    return { expression: () => code.conditional(loop(), "{}"), item: EACH_VALUE };
  // A conditional would convert mixed items to one type. Positions are all numbers.
  const canFilter = conditions.length === 1 && !conversion.isLimited && isAlwaysThere(conversion);
  return canFilter ? { expression: () => loop(filter(code, condition)), item: EACH_VALUE } : positionForm(code);
}

function formOf(code: KeyCode, uses: readonly IndexUse[]): ForEachForm {
  const kinds = new Set(uses.map(({ kind }) => kind));
  const following = leaderForm(code, kinds);
  if (following) return following;
  if (code.forwarded?.as === "keys") return forwardedKeysForm(code, kinds.has("position"));
  return code.isMap ? mapForm(code) : listForm(code, kinds);
}

function isKeyField({ conversion, hasStringKeys }: KeyCode, { field }: IndexLookup): boolean {
  return hasStringKeys && stepsText(field.steps) === stepsText(conversion.source.selector.fields[0] ?? []);
}

/** Turns `count` into `for_each`, and each `count.index` into what it was for. */
export function rewriteBlock(code: KeyCode, uses: readonly IndexUse[]): void {
  const { block, count } = code.conversion;
  const { file } = block;
  const { rewriter } = code.context;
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
      rewriter.replace(block, { file, node: one.lookup.nodePath.node }, () => text() + stepsText(one.steps));
    else if (one.kind === "item" && isKeyField(code, one.lookup))
      rewriter.replace(block, { file, node: one.lookup.field.nodePath.node }, () => "each.key");
    else rewriter.replace(block, one.use, form.position as () => string);
  }

  const attribute = attributeOf(block.block, "count");
  if (attribute) rewriter.replace(block, { file, node: attribute }, () => `for_each = ${form.expression()}`);
}

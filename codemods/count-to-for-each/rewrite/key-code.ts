import type { CountCondition } from "../../../src/refactor/count/count.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { itemName } from "../../../src/refactor/edits/names.ts";
import { isOperation } from "../../../src/refactor/edits/rewriter.ts";
import { keyExpression, keyField } from "../../../src/refactor/keys/items/selector.ts";
import { addressesIn } from "../../../src/terraform/config/references.ts";
import type { Conversion } from "../conversion.ts";
import type { RewriteContext } from "./context.ts";
import { hasStringKeys } from "./item-types.ts";

/** Longer expressions, and calls within calls, are given a name rather than repeated. */
const MAX_REPEATED_LENGTH = 60;

function isShort(code: string): boolean {
  return code.length <= MAX_REPEATED_LENGTH && !/\n|\([^)]*\w\(/.test(code);
}

/** The pieces of code that give a converted block's keys. */
export class KeyCode {
  /** Set for IDs from another module: the map that takes their list's place, or the list of their keys. */
  forwarded?: { as: "map" | "keys"; text: () => string };
  /** References must get the keys in a way that validation cannot see through. */
  hidesKeys = false;
  readonly hasStringKeys: boolean;

  constructor(
    readonly context: RewriteContext,
    readonly conversion: Conversion,
  ) {
    this.hasStringKeys = hasStringKeys(conversion);
  }

  /** Each item is its own key, and nothing is lost in a set. */
  get hasStringItems(): boolean {
    return this.hasStringKeys && this.isKeyedByItems;
  }

  get isMap(): boolean {
    return this.conversion.source.selector.isMap || this.forwarded?.as === "map";
  }

  /** The list or map as the code has it. A long one that is spelled out in a block, and is needed elsewhere, gets a name. */
  collection(): string {
    if (this.forwarded?.as === "map") return this.forwarded.text();
    const { source } = this.conversion;
    const { list } = source.selector;
    const text = this.context.rewriter.operand(list);
    const isSpelledOut = list.node.kind === "tuple" && addressesIn(list.node).length === 0;
    return isSpelledOut && !isShort(text) && this.context.reused.has(source)
      ? this.context.locals.add(source.owner, "items", text)
      : text;
  }

  size(): string {
    return this.context.rewriter.textOf(this.conversion.count.size);
  }

  /** A list with one item for each instance, conditions aside. */
  items(): string {
    const whole =
      this.forwarded?.as === "keys"
        ? this.forwarded.text()
        : this.isMap
          ? `keys(${this.collection()})`
          : this.collection();
    return this.conversion.isLimited ? `slice(${whole}, 0, ${this.size()})` : whole;
  }

  get isKeyedByItems(): boolean {
    return keyField(this.conversion.source.selector)?.length === 0;
  }

  keyOf(item: string): string {
    return keyExpression(this.conversion.source.selector, item);
  }

  itemName(inside = "", bound?: ReadonlySet<string>, isKey = false): string {
    const isOpaque = isKey || this.isMap || this.forwarded;
    const { selector, owner } = this.conversion.source;
    const { file, node } = selector.list;
    // A list that is joined from several is not named by the first of them.
    const isJoined = node.kind === "call" && /\b(concat|setunion)\(/.test(file.slice(node));
    if (isJoined && !isOpaque)
      return itemName(/^(this|main)$/.test(owner.name) ? undefined : owner.name, inside, bound);
    const listName = isOpaque ? "keys" : nameOf(node);
    return itemName(listName && /(s|list)$/.test(listName) ? listName : undefined, inside, bound);
  }

  /** The conditions, and one more where a size of zero is all that keeps a list that fails out of reach. */
  get conditions(): CountCondition[] {
    const { count, isLimited, evaluations } = this.conversion;
    const needsOne = isLimited && evaluations.some(({ result }) => result.isZeroSized);
    return needsOne ? [...count.conditions, { test: count.size, sense: "positive" }] : count.conditions;
  }

  test({ test, sense }: CountCondition): string {
    if (sense === "can") return `can(${this.context.rewriter.textOf(test)})`;
    return sense === "positive" ? `${this.context.rewriter.term(test)} > 0` : this.context.rewriter.operand(test);
  }

  /** `value` where the conditions hold, and `otherwise` elsewhere. Only the branch that is taken can fail. */
  conditional(value: string, otherwise: string): string {
    return this.conditions.reduceRight((inner, condition, depth) => {
      const branch = depth === this.conditions.length - 1 ? inner : `(${inner})`;
      return condition.sense === "false"
        ? `${this.test(condition)} ? ${otherwise} : ${branch}`
        : `${this.test(condition)} ? ${branch} : ${otherwise}`;
    }, value);
  }

  /** The keys as a list, in the order of the old positions. */
  keyList(): string {
    const name = this.itemName();
    return this.conditional(
      this.isKeyedByItems ? this.items() : `[for ${name} in ${this.items()} : ${this.keyOf(name)}]`,
      "[]",
    );
  }

  private isShort(): boolean {
    const { isLimited, source } = this.conversion;
    const items = this.items();
    return (
      !this.hidesKeys &&
      this.conditions.length === 0 &&
      !isLimited &&
      keyField(source.selector) !== undefined &&
      isShort(items) &&
      !items.startsWith("[")
    );
  }

  /** The local that holds this key list, if some reference has needed one. */
  namedKeys(): string | undefined {
    const { block } = this.conversion;
    return this.context.locals.has(block, this.keyList())
      ? this.context.locals.add(block, "keys", this.keyList())
      : undefined;
  }

  /** Short code for the keys in order. */
  orderedKeys(): string {
    const { block } = this.conversion;
    if (!this.hidesKeys)
      return this.isShort() ? this.keyList() : this.context.locals.add(block, "keys", this.keyList());
    const note = "slice() hides these from validation, which also checks blocks that have no instances.";
    return this.context.locals.add(block, "keys", `slice(${this.keyList()}, 0, length(${block.address}))`, note);
  }

  /** A list in the order of the old positions, and how to get the key from one of its items. */
  ordered(): { list: string; keyOf(item: string): string } {
    if (!this.isShort()) return { list: this.orderedKeys(), keyOf: (key) => key };
    const items = this.items();
    const isLoose = !this.isMap && !this.forwarded && isOperation(this.conversion.source.selector.list.node);
    return { list: isLoose ? `(${items})` : items, keyOf: (item) => this.keyOf(item) };
  }
}

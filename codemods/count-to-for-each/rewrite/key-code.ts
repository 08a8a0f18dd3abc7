import { type CountCondition, isLengthLike } from "../../../src/refactor/count/count.ts";
import { itemName } from "../../../src/refactor/count/item-name.ts";
import { canonical, nameOf } from "../../../src/refactor/count/lists.ts";
import { listName, nounOf } from "../../../src/refactor/edits/names.ts";
import type { LocalRequest } from "../../../src/refactor/edits/new-locals.ts";
import { keyExpression, keyField } from "../../../src/refactor/keys/items/selector.ts";
import { Rank, rankOf, singular } from "../../../src/refactor/name-meanings.ts";
import { addressesIn } from "../../../src/terraform/config/references.ts";
import { localValue } from "../../../src/terraform/graph/definitions.ts";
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
  /** The count may pass the end of the list, as it may under `element()` and `try()`. */
  mayExceed = false;
  private knownExtent?: string;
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

  /** What the block's locals are named after: the list, unless other blocks take other parts of that list. */
  get noun(): string {
    const { block, source } = this.conversion;
    const peers = this.context.codesOver(this);
    const name = listName(source.selector.list);
    const rivals = this.isWholeList ? peers.filter((peer) => peer.isWholeList) : peers;
    if (name && rivals.every((peer) => peer.extent === this.extent)) return singular(name);
    const first = peers.find((peer) => peer.extent === this.extent && peer.conversion.source === source);
    return nounOf(first?.conversion.block ?? block);
  }

  /** Equal for blocks that have instances for the same items of a list. */
  private get extent(): string {
    const { block, count, source } = this.conversion;
    return (this.knownExtent ??= JSON.stringify([
      source.selector.id,
      this.keyOf("item"),
      count.sizeId,
      this.mayExceed,
      this.conditions.map(({ test, sense }) => [canonical(block.module, test), sense]),
    ]));
  }

  /** The list or map as the code has it. A long one that is needed more than once gets a name, if it cannot fail. */
  collection(): string {
    if (this.forwarded?.as === "map") return this.forwarded.text();
    const { block, source, isLimited } = this.conversion;
    const { list } = source.selector;
    const value = this.context.rewriter.operand(list);
    const isConstant = list.node.kind === "tuple" && addressesIn(list.node).length === 0;
    const isAlwaysRead = this.conditions.length === 0 && !isLimited && block.kind !== "data";
    return (isConstant || isAlwaysRead) && !isShort(value) && this.context.reused.has(source)
      ? this.context.locals.add(source.owner, { name: `${nounOf(source.owner)}_items`, value })
      : value;
  }

  size(): string {
    return this.context.rewriter.textOf(this.conversion.count.size);
  }

  /** A list with one item for each key, whatever the conditions and the size. */
  private wholeList(): string {
    if (this.forwarded?.as === "keys") return this.forwarded.text();
    return this.isMap ? `keys(${this.collection()})` : this.collection();
  }

  /** `wholeList`, fit to stand before `[`. */
  listTerm(): string {
    const list = this.wholeList();
    const { node } = this.conversion.source.selector.list;
    // A conditional has its parentheses already.
    const isLoose = !this.isMap && !this.forwarded && node.kind === "splat" && !/^local\.[\w-]+$/.test(list);
    return isLoose ? `(${list})` : list;
  }

  /** A list with one item for each instance, conditions aside. */
  items(): string {
    return this.conversion.isLimited ? `slice(${this.wholeList()}, 0, ${this.size()})` : this.wholeList();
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
    const name = isOpaque ? "keys" : listName(selector.list);
    return itemName(name && /(s|list)$/.test(name) ? name : undefined, inside, bound);
  }

  /** The conditions, and one more where a size of zero is all that keeps a list that fails out of reach. */
  get conditions(): CountCondition[] {
    const { count, isLimited, evaluations } = this.conversion;
    const needsOne = isLimited && !this.mayExceed && evaluations.some(({ result }) => result.isZeroSized);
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

  /** The key of an item as a string, which is what `each.key` is compared with. */
  private stringKeyOf(item: string): string {
    const key = this.keyOf(item);
    return this.hasStringKeys || this.isMap || this.forwarded || key.startsWith('"') ? key : `tostring(${key})`;
  }

  /** Instances that are dealt out over zones can be given one zone twice, and its second use must not fail the plan. */
  private get mayRepeat(): boolean {
    const name = nameOf(this.conversion.source.selector.list.node) ?? "";
    return this.mayExceed && this.hasStringItems && rankOf(name) === Rank.place;
  }

  private get pastEndComment(): string[] {
    return [
      `An instance past the end of the list${this.mayRepeat ? ", or whose item repeats," : ""} is keyed by its position.`,
    ];
  }

  private keysPastEnd(length = `length(${this.listTerm()})`): string {
    const item = `${this.listTerm()}[index]`;
    const hasKey = this.mayRepeat ? `try(index(${this.listTerm()}, ${item}), -1) == index` : `index < ${length}`;
    return `[for index in range(${this.size()}) : ${hasKey} ? ${this.keyOf(item)} : "position-\${index}"]`;
  }

  /** One local for the blocks that differ only in their conditions, if it cannot fail where none of those holds. */
  private sharedKeysPastEnd(): string | undefined {
    const { block, count, source } = this.conversion;
    const { list } = source.selector;
    const peers = this.context
      .codesOver(this)
      .filter((peer) => peer.mayExceed && peer.conversion.count.sizeId === count.sizeId);
    const isSafe =
      this.hasStringItems && localValue(block.module, count.size.node) && isLengthLike(block.module, count.size);
    if (!isSafe || peers.every((peer) => peer.extent === this.extent)) return undefined;
    const [size, items] = [
      singular(nameOf(count.size.node)?.replace(/^(len|num)_|_(count|length)$/, "") ?? ""),
      singular(listName(list) ?? "item"),
    ];
    return this.context.locals.add(block, {
      name: `${size === items ? "all" : size}_${items}_keys`,
      value: this.keysPastEnd(`try(length(${this.listTerm()}), 0)`),
      comment: this.pastEndComment,
    });
  }

  /** The keys as a list of strings, in the order of the old positions. Past the list's end, the key is the position. */
  keyList(): string {
    if (this.mayExceed) return this.conditional(this.sharedKeysPastEnd() ?? this.keysPastEnd(), "[]");
    const [items, name] = [this.items(), this.itemName()];
    const key = this.stringKeyOf(name);
    return this.conditional(key === name ? items : `[for ${name} in ${items} : ${key}]`, "[]");
  }

  /** Whether the list is as easy to repeat as a local would be. */
  private hasShortList(): boolean {
    const list = this.wholeList();
    return isShort(list) && !list.startsWith("[") && keyField(this.conversion.source.selector) !== undefined;
  }

  private get isWholeList(): boolean {
    return this.conditions.length === 0 && !this.conversion.isLimited;
  }

  private keysLocal(): LocalRequest {
    const value = this.keyList();
    return {
      name: `${this.noun}_keys`,
      value,
      comment: value.includes('"position-${index}"') ? this.pastEndComment : [],
    };
  }

  /** `keyList`, by its name if something else has needed one. */
  keys(): string {
    const local = this.keysLocal();
    const { locals } = this.context;
    const { block } = this.conversion;
    return local.comment?.length || locals.has(block, local) ? locals.add(block, local) : local.value;
  }

  /** `keyList`, by its name unless it is short. */
  shortKeys(): string {
    const steps = this.stringKeyOf("");
    if (!this.isWholeList || !this.hasShortList() || steps.startsWith("tostring("))
      return this.context.locals.add(this.conversion.block, this.keysLocal());
    return steps ? `${this.listTerm()}[*]${steps}` : this.wholeList();
  }

  /** The key at a position. After `disks[*].name`, an index would apply to each name. */
  keyAt(position: string): string {
    const keys = this.shortKeys();
    return `${keys.includes("[*]") ? `(${keys})` : keys}[${position}]`;
  }

  /** An instance's position in the list, for use in the block, where the conditions hold. */
  position(): string {
    const isOwnKey = !this.mayExceed && this.stringKeyOf("") === "" && this.hasShortList();
    return `index(${isOwnKey ? this.wholeList() : this.shortKeys()}, each.key)`;
  }

  /** Short code for the keys in order, for use outside the block. */
  orderedKeys(): string {
    if (!this.hidesKeys) return this.shortKeys();
    const { block } = this.conversion;
    return this.context.locals.add(block, {
      name: `${nounOf(block)}_instance_keys`,
      value: `slice(${this.keys()}, 0, length(${block.address}))`,
      comment: ["slice() hides these from validation, which also checks blocks that have no instances."],
    });
  }

  /** A list in the order of the old positions, and how to get the key from one of its items. */
  ordered(): { list: string; keyOf(item: string): string; holdsKeys: boolean } {
    return !this.hidesKeys && this.isWholeList && this.hasShortList()
      ? { list: this.listTerm(), keyOf: (item) => this.keyOf(item), holdsKeys: false }
      : { list: this.orderedKeys(), keyOf: (key) => key, holdsKeys: true };
  }
}

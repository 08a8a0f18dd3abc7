import type { For } from "../../../src/hcl/syntax.ts";
import { lengthId } from "../../../src/refactor/count/lists.ts";
import { isEditable } from "../../../src/refactor/edits/block-edits.ts";
import { listName, nounOf } from "../../../src/refactor/edits/names.ts";
import { keyExpression, type KeySelector } from "../../../src/refactor/keys/items/selector.ts";
import { plural } from "../../../src/refactor/name-meanings.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import type { RewriteContext } from "./context.ts";
import { type IndexLoop, loopOrders } from "./index-loops.ts";
import type { KeyCode } from "./key-code.ts";
import type { KnownOrder } from "./known-orders.ts";
import { offsetsIn, ordersOf } from "./numbers.ts";
import { type NumberedList, PinnedOrder } from "./pinned-order.ts";

/** Code that uses the positions of a list as numbers: a converted block, or a loop that feeds one. */
export interface NumberUser {
  owner: Declaration;
  list: ListInUse;
  /** The code for its keys, in the list's order. */
  keys(): string;
  /** What to name its order after, if not after the list. */
  noun?: string;
  /** Whether it numbers the whole list: always, or wherever it has instances. */
  covers: "always" | "when-enabled" | "part";
  /** The arithmetic around each number. */
  sums: Located[];
  /** Set where a length is added to a number, which then changes when an item is added, or also when one is removed. */
  offset?: "pinned" | "unpinned";
}

interface ListInUse extends NumberedList {
  users: NumberUser[];
  pinned?: PinnedOrder;
}

/** Gives the items of each list numbers that stay when other items come and go. All that number one list share its order. */
export class Pins {
  private readonly lists = new Map<string, ListInUse>();
  private readonly usersByLoop = new Map<For, NumberUser | "map" | undefined>();
  private readonly listsByLength = new Map<string, ListInUse>();

  constructor(private readonly context: RewriteContext) {}

  private add(user: Omit<NumberUser, "list">, selector: KeySelector, orders: readonly KnownOrder[]): NumberUser {
    const { owner } = user;
    const { dir } = owner.module;
    const list = this.lists.getOrInsertComputed(
      `${dir}\0${selector.id}\0${keyExpression(selector, "item")}`,
      (): ListInUse => {
        const name = listName(selector.list) ?? plural(nounOf(owner));
        return { owner, list: selector.list, name, orders: [], hasUnknownOrders: false, isGuarded: false, users: [] };
      },
    );
    this.listsByLength.set(`${dir}\0${lengthId(owner.module, selector.list)}`, list);
    const added = { ...user, list };
    list.orders = list.orders.concat(orders);
    list.users.push(added);
    this.context.rewriter.join(list.owner, owner);
    return added;
  }

  addBlock(code: KeyCode, sums: Located[]): NumberUser {
    const { block, source, isLimited, deferral } = code.conversion;
    const covers = isLimited ? "part" : code.conditions.length > 0 ? "when-enabled" : "always";
    const keys = (): string => code.shortKeys();
    const user = this.add({ owner: block, keys, noun: code.noun, covers, sums }, source.selector, ordersOf(code));
    user.list.hasUnknownOrders ||= deferral !== undefined;
    user.list.isGuarded ||= block.kind !== "data";
    return user;
  }

  /** Pins a loop, once. Nothing if its items are not known to be distinct names, or it cannot be edited. */
  addLoop(loop: IndexLoop): NumberUser | "map" | undefined {
    return this.usersByLoop.getOrInsertComputed(loop.loop.node, () => {
      const { holder, list, numbers } = loop;
      const found = loop.standsAlone ? loopOrders(loop) : undefined;
      if (typeof found !== "object" || !isEditable(holder) || numbers.length === 0)
        return found === "map" ? found : undefined;
      const { rewriter } = this.context;
      const { file, node } = loop.loop;
      const steps = keyExpression(found.selector, "");
      const names = (): string => (steps ? `${rewriter.term(list)}[*]${steps}` : rewriter.textOf(list));
      // The order is a local, which is evaluated even where the loop is not.
      const keys = (): string => (loop.mayBeSkipped ? `try(concat(${names()}), [])` : names());
      const sums = numbers.flatMap(({ terms }) => terms.map((term) => ({ file, node: term })));
      const user = this.add({ owner: holder, keys, covers: "always", sums }, found.selector, found.orders);
      const item = (): string =>
        list.node === node.collection ? node.valueName : `${rewriter.term(list)}[${node.valueName}]`;
      for (const number of numbers)
        rewriter.replace(holder, { file, node: number.node }, () => `index(${this.orderOf(user)}, ${item()}${steps})`);
      const head = { start: node.start, end: node.collection.start };
      if (!loop.keepsIndex)
        rewriter.replace(holder, { file, node: head }, () => file.slice(head).replace(/(?<=for\s+)[\w-]+\s*,\s*/, ""));
      return user;
    });
  }

  /** The local that lists a user's items by their numbers. */
  orderOf({ list, owner, keys, noun }: NumberUser): string {
    return (list.pinned as PinnedOrder).order(owner, keys(), noun);
  }

  /** Writes the orders, once every user is known. */
  write(): void {
    for (const list of this.lists.values()) list.pinned = new PinnedOrder(this.context, list);
    for (const user of [...this.lists.values()].flatMap(({ users }) => users)) {
      const sums = new Map(user.sums.map((sum) => [sum.node, sum]));
      for (const sum of sums.values()) this.pinOffsets(user, sum);
    }
  }

  /** In `index + length(var.zones)`, the length comes to count the zones that are gone too. */
  private pinOffsets(user: NumberUser, sum: Located): void {
    const { owner } = user;
    for (const { node, id } of offsetsIn(owner.module, sum)) {
      const list = id === undefined ? undefined : this.listsByLength.get(`${owner.module.dir}\0${id}`);
      const whole =
        list === user.list && user.covers !== "part" ? user : list?.users.find(({ covers }) => covers === "always");
      const isPinned = whole && list?.pinned?.isExact;
      user.offset = isPinned && user.offset !== "unpinned" ? "pinned" : "unpinned";
      if (isPinned)
        this.context.rewriter.replace(owner, { file: sum.file, node }, () => `length(${this.orderOf(whole)})`);
    }
  }
}

import {
  type Address,
  type AddressStep,
  blockPath,
  formatAddress,
  type InstanceKey,
} from "../../terraform/address/address.ts";
import { isPosition } from "../moves/statements.ts";
import { unrivalled } from "./candidates.ts";
import { textOfLeaf } from "./leaves.ts";
import type { Match, Matching } from "./matching.ts";
import { oldOrdersOf } from "./old-order.ts";
import { rekeyedSteps, withoutLastKey } from "./rekeying.ts";
import type { RoutedObject } from "./routed-object.ts";

/** The list behind a `for_each`. Blocks with the same keys in the same order share one. */
interface KeyList {
  /** The orders that no match has contradicted. */
  orders: string[][];
  /** The keys that matched objects show some positions to have had. */
  shown: Map<number, Set<string>>;
}

/** The keys that the numbered instances of `for_each` blocks had. */
class OldKeys {
  private readonly lists = new Map<string, KeyList>();
  private readonly listsByBlock = new Map<string, KeyList | undefined>();
  private readonly storedKeys = new Map<string, Set<InstanceKey>>();
  /** The module instances in which some list has been edited since it was applied. */
  private readonly edited = new Set<string>();

  constructor(private readonly matching: Matching) {
    for (const { renamed } of matching.objects) {
      for (const [depth, { key }] of renamed.entries()) {
        this.storedKeys.getOrInsert(withoutLastKey(renamed.slice(0, depth + 1)), new Set()).add(key);
      }
    }
    for (const { object, to, evidence } of matching.matches.values()) {
      if (evidence !== "values" && evidence !== "readers") continue;
      for (const { at, index } of rekeyedSteps(object.renamed, to)) this.learn(at, index);
    }
  }

  private listAt(address: Address): KeyList | undefined {
    return this.listsByBlock.getOrInsertComputed(withoutLastKey(address), () => {
      const site = this.matching.code?.siteOf(address);
      const orders = site ? oldOrdersOf(site) : [];
      if (orders.length === 0) return undefined;
      return this.lists.getOrInsertComputed(JSON.stringify(orders), () => ({ orders, shown: new Map() }));
    });
  }

  private learn(instance: Address, index: number): void {
    const [list, key] = [this.listAt(instance), String(instance.at(-1)?.key)];
    if (!list) return;
    list.shown.getOrInsert(index, new Set()).add(key);
    list.orders = list.orders.filter((keys) => keys[index] === key);
    if (list.orders.length === 0) this.edited.add(formatAddress(instance.slice(0, -1)));
  }

  /** Stops trusting the order of the list behind a block. */
  distrust(instance: Address): void {
    const list = this.listAt(instance);
    if (list) list.orders = [];
  }

  /** The key of a numbered instance, whose module instance has the address `module` now. */
  private keyOf(old: Address, module: Address): string | undefined {
    const step = old.at(-1) as AddressStep;
    const list = this.listAt([...module, step]);
    const [shown, rival] = list?.shown.get(Number(step.key)) ?? [];
    if (shown !== undefined) return rival === undefined ? shown : undefined;
    if (!list || this.edited.has(formatAddress(module))) return undefined;
    // A list of another length has been edited, and nothing shows where.
    const size = this.storedKeys.get(withoutLastKey(old))?.size;
    const [key, other] = new Set(
      list.orders.map((keys) => (keys.length === size ? keys[Number(step.key)] : undefined)),
    );
    return other === undefined ? key : undefined;
  }

  /** An address with a key in place of each number that its block no longer takes. */
  rekey(old: Address): Address | undefined {
    const address: AddressStep[] = [];
    for (const [depth, step] of old.entries()) {
      const site = this.matching.code?.siteOf([...address, step]);
      const isGone = isPosition(step.key) && this.matching.code?.declares([...address, step]) === false;
      const isRekeyed = isGone && site && site.block.argument("for_each");
      const key = isRekeyed ? this.keyOf(old.slice(0, depth + 1), address) : step.key;
      if (!site || (isRekeyed && key === undefined)) return undefined;
      address.push({ block: step.block, key });
    }
    return address;
  }
}

/**
 * Whether an object's values show that it was made for another item than the instance at `to`: the code puts the key
 * where the object does not have it, or wants a value that a sibling has. Other differences are mere updates.
 */
export function isOfAnotherItem(matching: Matching, object: RoutedObject, to: Address): boolean {
  const held = object.leaves;
  const lacking = matching.describe(to).leaves.filter((leaf) => !held.has(leaf));
  const mentions = (leaves: Iterable<string>, key: InstanceKey): boolean =>
    typeof key === "string" && [...leaves].some((leaf) => hasWord(textOfLeaf(leaf), key));
  const block = blockPath(object.address);
  return (
    to.some(({ key }) => mentions(lacking, key) && !mentions(held, key)) ||
    lacking.some((leaf) => matching.holdersOf(leaf).some(({ address }) => blockPath(address) === block))
  );
}

/** `web` is in `prod-web-1`, and not in `webhook`. */
function hasWord(text: string, word: string): boolean {
  const spaced = (one: string): string => ` ${one.replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  return spaced(text).includes(spaced(word));
}

/** Where a `for_each` still shows the list that `count` walked, position 1 is its second key. */
export function matchByOrder(matching: Matching): Match[] {
  const oldKeys = new OldKeys(matching);
  const propose = (): Match[] =>
    [...matching.unmatched].flatMap((object): Match[] => {
      const to = oldKeys.rekey(object.renamed);
      return to && matching.vacancies.has(formatAddress(to)) ? [{ object, to, evidence: "order" }] : [];
    });
  const contradicted = propose().filter(({ object, to }) => isOfAnotherItem(matching, object, to));
  for (const { object, to } of contradicted) {
    for (const { at } of rekeyedSteps(object.renamed, to)) oldKeys.distrust(at);
  }
  return unrivalled(propose().filter(({ object, to }) => !isOfAnotherItem(matching, object, to)));
}

/** The moves from numbers to keys that the code has are right, unless a guard or the objects' values say otherwise. */
export function matchByMovesInCode(matching: Matching): Match[] {
  const isContradicted = [...matching.matches].some(
    ([address, { object }]) =>
      object.isRekeyed && formatAddress(object.arrival) !== address && matching.declares(object.arrival),
  );
  if (matching.closedGuards.length > 0 || isContradicted) return [];
  return unrivalled(
    [...matching.unmatched]
      .filter(({ isRekeyed }) => isRekeyed)
      .flatMap((object): Match[] => {
        const to = object.arrival;
        const isFree = !matching.matches.has(formatAddress(to)) && matching.declares(to) !== false;
        return isFree ? [{ object, to, evidence: "code" }] : [];
      }),
  );
}

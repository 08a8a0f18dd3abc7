import { quote } from "../../../hcl/quote.ts";
import { listed } from "../../wording.ts";
import { isHidden } from "./contents.ts";
import type { KeysByPosition } from "./list-keys.ts";

/** Whether some item now stands where another stood. Adding or removing at the end and renaming in place are no shift. */
export function isShifted(before: KeysByPosition, after: readonly string[]): boolean {
  const displaced = new Set(before.filter((key, position) => key !== after[position]));
  return after.some((key, position) => key !== before[position] && displaced.has(key));
}

/** The key that each existing instance goes to. An item that was renamed in place stays an update, as it is under count. */
export function reconcile(before: KeysByPosition, after: readonly string[]): KeysByPosition {
  const [old, current] = [new Set(before), new Set(after)];
  return before.map((key, position) => {
    const replacement = after[position];
    const isFree = replacement !== undefined && !old.has(replacement);
    if (isFree && (key === undefined || !current.has(key))) return replacement;
    return key !== undefined && isHidden(key) ? undefined : key;
  });
}

/** A key for a sentence. Only one that could be misread is quoted. */
export function keyInWords(key: string): string {
  return /^[\p{L}\p{N}_./:@(][\p{L}\p{N}_./:@*-]*$|^\(.*\)$/u.test(key) ? key : quote(key);
}

function itemsInWords(keys: readonly string[]): string {
  if (!keys.some(isHidden)) return listed(keys.map(keyInWords));
  return keys.length === 1 ? "an item" : `${keys.length} items`;
}

/** What an edit does to a list. */
export interface ListEdit {
  removed: readonly string[];
  added: readonly string[];
  isReordered: boolean;
}

/** Each verb that has something to act on, with that: "shifts a[1] and destroys a[2]". */
function clauses(objects: Record<string, string>): string {
  return Object.entries(objects)
    .flatMap(([verb, words]) => (words ? `${verb} ${words}` : []))
    .join(" and ");
}

/** "removing data shifts disk[1] and destroys disk[2]". `effects` has the instances that each verb applies to. */
export function shiftInWords({ removed, added, isReordered }: ListEdit, effects: Record<string, string>): string {
  const edit = clauses({ removing: itemsInWords(removed), adding: itemsInWords(added) });
  return `${edit || (isReordered ? "reordering the list" : "the edit")} ${clauses(effects)}`;
}

/** A shift between two orders of a block's keys, in words. */
export function describeShift(name: string, before: KeysByPosition, after: readonly string[]): string {
  const [old, current] = [new Set(before), new Set(after)];
  const removed = before.filter((key): key is string => key !== undefined && !current.has(key));
  const added = after.filter((key) => !old.has(key));
  const changed = [...before.keys()].filter((at) => before[at] !== undefined && before[at] !== after[at]);
  const named = (isWanted: (at: number) => boolean): string =>
    listed(changed.filter(isWanted).map((at) => `${name}[${at}]`));
  const effects = { shifts: named((at) => at < after.length), destroys: named((at) => at >= after.length) };
  return shiftInWords({ removed, added, isReordered: before.length === after.length }, effects);
}

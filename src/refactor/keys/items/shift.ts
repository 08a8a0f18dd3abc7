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

/** "removing data and adding logs", or "". */
export function editInWords(removed: readonly string[], added: readonly string[]): string {
  const edits = [
    removed.length > 0 && `removing ${itemsInWords(removed)}`,
    added.length > 0 && `adding ${itemsInWords(added)}`,
  ];
  return edits.filter(Boolean).join(" and ");
}

/** "removing data shifts disk[1] and destroys disk[2]" */
export function describeShift(name: string, before: KeysByPosition, after: readonly string[]): string {
  const [old, current] = [new Set(before), new Set(after)];
  const removed = before.filter((key): key is string => key !== undefined && !current.has(key));
  const added = after.filter((key) => !old.has(key));
  const changed = [...before.keys()].filter(
    (position) => before[position] !== undefined && before[position] !== after[position],
  );
  const named = (positions: number[]): string => listed(positions.map((position) => `${name}[${position}]`));
  const [shifted, destroyed] = [
    changed.filter((position) => position < after.length),
    changed.filter((position) => position >= after.length),
  ];
  const effects = [
    shifted.length > 0 && `shifts ${named(shifted)}`,
    destroyed.length > 0 && `destroys ${named(destroyed)}`,
  ];
  const edit =
    editInWords(removed, added) || (before.length === after.length ? "reordering the list" : "editing the list");
  return `${edit} ${effects.filter(Boolean).join(" and ")}`;
}

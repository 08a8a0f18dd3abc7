import { addTo, memo } from "../common/memo.ts";
import { type Change, fingerprint, hasUnknown } from "./plan.ts";

/** The attributes that a new instance is known to get. */
function knownAttributes({ after }: Change): string[] {
  return Object.keys(after).filter((name) => after[name] !== null && !hasUnknown(after[name]));
}

/** Pairs of a delete and a create of one type, where the old object has every known value of the new, and no other does. */
export function missedMoves(changes: readonly Change[]): { from: Change; to: Change }[] {
  const deletesByType = new Map<string, Change[]>();
  for (const change of changes) if (change.action === "delete") addTo(deletesByType, change.type, change);

  const indexes = new Map<string, Map<string, Change[]>>();
  const suitors = new Map<Change, Change[]>();
  for (const create of changes.filter(({ action }) => action === "create")) {
    const names = knownAttributes(create);
    const index = memo(indexes, fingerprint([create.type, names]), () => {
      const byValues = new Map<string, Change[]>();
      for (const one of deletesByType.get(create.type) ?? []) {
        addTo(byValues, fingerprint(names.map((name) => one.before[name])), one);
      }
      return byValues;
    });
    const [match, rival] = index.get(fingerprint(names.map((name) => create.after[name]))) ?? [];
    if (match && !rival) addTo(suitors, match, create);
  }
  return [...suitors].flatMap(([from, [to, rival]]) => (to && !rival ? [{ from, to }] : []));
}

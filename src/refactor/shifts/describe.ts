import { containsSensitive } from "../../evaluate/inspect.ts";
import { isCollection } from "../../evaluate/value.ts";
import { type Address, formatAddress, lastKey } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { ROOT_MODULE } from "../../terraform/config/module-names.ts";
import { referencesIn } from "../../terraform/config/references.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { type ListEdit, shiftInWords } from "../keys/items/shift.ts";
import { isCredential, Rank, rankOf } from "../name-meanings.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { listed } from "../wording.ts";
import type { Shift, ShiftedInstance } from "./block-shift.ts";
import { lastName, type ShiftedValue } from "./compare.ts";
import { isReordering, itemOf, itemsMissingFrom } from "./list-edits.ts";
import { storageOf } from "./traces.ts";

/** Arguments that are known, without the provider's schema, to replace an object. */
const FORCES_REPLACEMENT = /^(triggers_replace|triggers|keepers|cidr_block|availability_zone(_id)?)$/;

export const MOVE_BY_HAND = "Put the list back, or move the instances with terraform state mv.";
const IF_MEANT = "If the edit is meant, or is applied already, pass --applied worktree.";

function isReplaced({ changes }: ShiftedInstance): boolean {
  return changes.some(({ steps: [name] }) => name === undefined || FORCES_REPLACEMENT.test(String(name)));
}

/** A provider may take any `value` or `content` to be sensitive, so a list of plain values is shown only if it names something. */
function mayBeSecret(changes: readonly ShiftedValue[], block: Declaration): boolean {
  const names = referencesIn(block).map(({ address }) => address);
  return (
    names.some(isCredential) ||
    changes.some(({ steps, value }) => containsSensitive(value) || steps.some((step) => isCredential(String(step)))) ||
    changes.every(({ steps }) => rankOf(lastName(steps)) < Rank.neutral)
  );
}

/** The edit of the first list that has lost or gained an item. */
function editOf(changes: readonly ShiftedValue[], block: Declaration): ListEdit {
  let isReordered = false;
  for (const { before, after } of changes.slice(0, 8)) {
    if (!before.list || !after.list) continue;
    const list = storageOf(after.list);
    const readers = changes.filter((other) => other.after.list && storageOf(other.after.list) === list);
    const isSecret = !isCollection(itemOf(after)) && mayBeSecret(readers, block);
    const removed = itemsMissingFrom(after.list, before.list, isSecret);
    const added = itemsMissingFrom(before.list, after.list, isSecret);
    if (removed.length + added.length > 0) return { removed, added, isReordered: false };
    isReordered ||= isReordering(before.list, after.list);
  }
  return { removed: [], added: [], isReordered };
}

function effectsOf({ node, shifted, destroyed }: Shift, block: Declaration): Record<string, string> {
  const depth = [...node.path.calls, node.declaration].indexOf(block);
  const named = (addresses: readonly Address[]): string =>
    listed(
      addresses.map((address) =>
        address.length > depth + 1
          ? formatAddress(address.slice(depth + 1))
          : block.name + formatAddress(address.slice(depth)).slice(block.address.length),
      ),
    );
  const withArguments = (instances: readonly ShiftedInstance[]): string => {
    // Deeper names may be the keys of a sensitive map.
    const names = instances.flatMap(({ changes }) => changes.map(({ steps }) => String(steps[0] ?? "its key")));
    return instances.length > 0 ? `${named(instances.map(({ address }) => address))} (${listed(names)})` : "";
  };
  return {
    replaces: withArguments(shifted.filter(isReplaced)),
    "updates or replaces": withArguments(shifted.filter((one) => !isReplaced(one))),
    destroys: named(destroyed),
  };
}

function placeOf({ node, deployment, shifted }: Shift, block: Declaration): string {
  const depth = [...node.path.calls, node.declaration].indexOf(block);
  const call = formatAddress(shifted[0]?.address.slice(0, depth) ?? []);
  const root = deploymentsIn(block.module.project).describe(deployment);
  const isEvident = root === ROOT_MODULE || root === block.module.name;
  const place = [call, isEvident ? "" : root].filter(Boolean).join(" of ");
  return place && ` in ${place}`;
}

function wayOut({ shifted: [first] }: Shift, block: Declaration, isInside: boolean): string {
  if (isInside) {
    return "The module ties its objects to positions in this input. Put the list back, and add or remove only at its end; or give each item that stays the values that it had, and move its instances with terraform state mv.";
  }
  if (/^\d+$/.test(String(lastKey(first?.address ?? [])))) return MOVE_BY_HAND;
  if (first?.changes.every(({ after }) => after.isFixed))
    return "Name the item that is meant by its key, in place of a fixed index.";
  if (first?.changes.every(({ after }) => after.use === "lookup") && block.argument("for_each"))
    return "Make the same edit in each list that is read by the same position, or write the value into the item.";
  return "Keep the number that each item had: write it into the item, or take it from index(distinct(concat(OLD_LIST, LIST)), ITEM).";
}

/** What a shift would do and how to avoid it. `block` is the shifted block, or the call of the download that holds it. */
export function shiftAlarm(shift: Shift, block: Declaration, ref: string): Refusal {
  const { shifted, node } = shift;
  const edit = editOf(shifted[0]?.changes ?? [], node.declaration);
  const why = `compared with ${ref}, ${shiftInWords(edit, effectsOf(shift, block))}${placeOf(shift, block)}`;
  const isInside = shifted[0]?.address.at(-1)?.block !== block.address;
  return { ...refuse("list-shifted", why, `${wayOut(shift, block, isInside)} ${IF_MEANT}`), isUrgent: true };
}

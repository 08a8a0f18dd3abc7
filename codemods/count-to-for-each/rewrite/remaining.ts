import { isCall, literalOf, repetitionIn } from "../../../src/hcl/access.ts";
import { destinationOf } from "../../../src/refactor/count/index-lookups.ts";
import { lengthId } from "../../../src/refactor/count/lists.ts";
import { listed } from "../../../src/refactor/wording.ts";
import { type Reference, referencesIn } from "../../../src/terraform/config/references.ts";
import type { Conversion } from "../conversion.ts";
import type { IndexUse } from "./index-uses.ts";
import type { NumberUser } from "./pins.ts";

/** Where a converted block's values depend on positions, pinned or not. */
export interface PositionalReads {
  uses: readonly IndexUse[];
  /** The block if it has numbers, and the pinned loops that feed it. */
  numbered: readonly NumberUser[];
  /** What holds the loops that make its items from positions, and could not be pinned. */
  unpinnedLoops: readonly string[];
  /** The arguments that take one of its own items by a fixed index. */
  fixed: readonly string[];
  /** What chooses one of its instances by position. */
  readers: readonly string[];
  /** The blocks of which it chooses an instance by position. */
  chosen: readonly string[];
  /** The block, if a deployment out of sight may have instances past the end of its list. */
  overruns: readonly string[];
}

/** `index(var.users, var.users[count.index])` finds the position again. */
function isSearchedFor({ use }: IndexUse): boolean {
  return use.parents.some((node) => isCall(node, "index"));
}

/** The arguments in which every instance reads one item of the block's own list, as with `var.users[0]`. */
export function fixedItemReads({ block, source }: Conversion): string[] {
  const listId = lengthId(block.module, source.selector.list);
  const isFixed = (reference: Reference): boolean => {
    const { file, node, parents, attribute } = reference;
    const outer = parents.at(-1);
    const key = outer?.kind === "index" ? outer.key : outer && isCall(outer, "element") ? outer.args[1] : undefined;
    const isArgument = attribute !== repetitionIn(block.block);
    return isArgument && typeof literalOf(key) === "number" && lengthId(block.module, { file, node }) === listId;
  };
  return referencesIn(block)
    .filter(isFixed)
    .map((reference) => destinationOf(reference, reference));
}

/** What has been pinned, as notes for the report. */
export function pinNotes({ numbered }: PositionalReads): string[] {
  const pinned = numbered.flatMap(({ list }) => (list.pinned?.isComplete ? list.pinned.address : []));
  return pinned.length > 0
    ? [`Each item keeps its number through ${listed(pinned)}. Add new items at the end there too.`]
    : [];
}

/** What can still change for one item when another comes or goes, as notes for the report. */
export function remainingNotes(reads: PositionalReads): string[] {
  const { uses, numbered, unpinnedLoops, fixed, readers, chosen, overruns } = reads;
  const positions = uses.filter((one) => one.kind === "position").filter(({ isOwn }) => !isOwn);
  const destinations = (isPaired: boolean): string[] =>
    positions.filter(({ isSideBySide }) => isSideBySide === isPaired).map(({ use }) => destinationOf(use, use));
  const spreads = uses.flatMap((one) =>
    one.kind === "number" && one.role.kind === "lookup" ? destinationOf(one.use, one.use) : [],
  );
  const searches = uses.filter(isSearchedFor).map(({ use }) => destinationOf(use, use));
  const offsets = (offset: NumberUser["offset"]): string[] =>
    numbered.filter((user) => user.offset === offset).map(({ owner }) => owner.address);
  const unset = numbered.flatMap(({ list }) => (list.pinned?.isComplete === false ? list.pinned.address : []));
  const notes: [string[], (names: string) => string][] = [
    [
      destinations(true),
      (names) => `Still taken from another list by position, so remove an item from both lists at once: ${names}.`,
    ],
    [
      [...destinations(false), ...searches, ...fixed, ...unpinnedLoops, ...offsets("unpinned")],
      (names) => `Still taken from the position, so removing an item can change it for others: ${names}.`,
    ],
    [
      spreads,
      (names) => `Still chosen from another list by number, so editing that list can change it for others: ${names}.`,
    ],
    [
      offsets("pinned"),
      (names) => `Still numbered on from a list's length, so adding an item changes the numbers: ${names}.`,
    ],
    [
      unset,
      (names) =>
        `Items are numbered by position until each caller or deployment sets ${names} to the keys that it has now, in order.`,
    ],
    [
      [...overruns],
      (names) => `Instances past the end of the list, if a deployment has any, are still keyed by position: ${names}.`,
    ],
    [[...readers], (names) => `Still reads an instance by its position: ${names}.`],
    [
      [...chosen],
      (names) => `Still takes an instance of ${names} by its position, so removing an item can change the others.`,
    ],
  ];
  return notes.flatMap(([names, sentence]) => (names.length > 0 ? sentence(listed(names)) : []));
}

import { toText } from "../../../src/evaluate/convert.ts";
import { isCall } from "../../../src/hcl/access.ts";
import { stepsText } from "../../../src/hcl/steps.ts";
import { destinationOf, type IndexLookup } from "../../../src/refactor/count/index-lookups.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { lookupBy } from "../../../src/refactor/count/node-path.ts";
import type { KeySelector } from "../../../src/refactor/keys/items/selector.ts";
import { looksLikeContent, looksLikeMachine } from "../../../src/refactor/keys/items/text-patterns.ts";
import {
  isListOfPasswords,
  isListOfSettings,
  Rank,
  rankOf,
  rankOfArgument,
} from "../../../src/refactor/name-meanings.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { throughLocals } from "../../../src/terraform/graph/definitions.ts";
import { elementType } from "./declared-types.ts";
import { exampleItemsOf } from "./example-items.ts";
import { feedsOf, type Field, isComputedField, itemFieldsOf, type ListUse } from "./fields.ts";
import { descriptionIn, fieldsOfKind, isRule, mayHoldId, partnersOf } from "./identities.ts";
import { joinedKey } from "./joined-key.ts";
import { fieldsByLoopVariable, holdsPosition } from "./loop-variables.ts";

/** A way to key a list, with how well it names the items. */
export interface KeyOption {
  selector: KeySelector;
  rank: number;
}

/** Combinations grow with the cube of this. */
const MAX_COMBINED_FIELDS = 6;

/** The fields that can name an item or complete its name, best first. */
function usableIn(fields: readonly Field[]): Field[] {
  return fields
    .filter(({ shape, rank }) => shape === "text" && (rank > Rank.neutral || rank === Rank.qualifier))
    .sort((a, b) => b.rank - a.rank || Number(b.isUsed) - Number(a.isUsed))
    .slice(0, MAX_COMBINED_FIELDS);
}

/** Two items may leave an optional field out, unless both would then have the same name. */
function canBeWholeKey({ isOptional, fallback, rank }: Field): boolean {
  return !isOptional || (fallback !== undefined && rank === Rank.name);
}

/** Some fields alone, and then with one or two more: a name that repeats is better completed than passed over. */
function completions(base: readonly Field[], usable: readonly Field[]): Field[][] {
  const others = usable.filter((field) => !base.includes(field));
  const extras = [[], ...others.flatMap((one, at) => [[one], ...others.slice(at + 1).map((two) => [one, two])])];
  const cost = (set: Field[]): number => set.length + (set.some(({ rank }) => rank === Rank.qualifier) ? 3 : 0);
  return extras.sort((a, b) => cost(a) - cost(b)).map((extra) => [...base, ...extra]);
}

/** A lone field is as good as a plain string, and pairs from `setproduct` have no names to judge. */
function anonymousFields(fields: readonly Field[]): Field[] {
  const texts = fields.filter(({ shape }) => shape === "text");
  if (texts.length !== 1 && !texts.every(({ steps }) => typeof steps[0] === "number")) return [];
  const unnamed = texts
    .filter(({ rank }) => rank >= Rank.neutral)
    .sort((a, b) => stepsText(a.steps).localeCompare(stepsText(b.steps)));
  const naming = unnamed.filter(
    ({ names: [, ...feeds] }) => feeds.length === 0 || feeds.some((feed) => rankOf(feed) >= Rank.neutral),
  );
  return naming.length > 0 ? naming : unnamed;
}

/** The sets of fields that identify an item, best first. Whether they differ today is not asked yet. */
function identitiesIn(fields: readonly Field[]): Field[][] {
  const leads = usableIn(fields)
    .filter(({ rank }) => rank > Rank.neutral)
    .sort((a, b) => Number(canBeWholeKey(b)) - Number(canBeWholeKey(a)));
  const paired = leads.map((lead) => [lead, ...partnersOf(lead, fields)]);
  return [anonymousFields(fields), ...paired].filter((set) => set.length > 0);
}

/** A set with one more field for each loop variable of which it says nothing. Nothing if no field does. */
function withLoopVariables(set: readonly Field[], byVariable: readonly Field[][]): Field[] | undefined {
  const completed = [...set];
  for (const telling of byVariable) {
    if (!telling[0]) return undefined;
    if (!telling.some((field) => completed.includes(field))) completed.push(telling[0]);
  }
  return completed;
}

/** A set, and the same with the description in place of what a plan may not know. The likelier comes first. */
function withDescription(set: Field[], description: Field | undefined): Field[][] {
  const doubtful = set.filter((field) => isComputedField(field) || mayHoldId(field));
  if (!description || doubtful.length === 0) return [set];
  const described = [...set.filter((field) => !doubtful.includes(field)), description];
  const isSpelledOut = doubtful.every((field) => field.values.length > 0 && !isComputedField(field));
  return isSpelledOut ? [set, described] : [described, set];
}

function objectOptions(list: ListUse, fields: readonly Field[]): KeyOption[] {
  const byVariable = fieldsByLoopVariable(list, fields);
  const ofKind = fieldsOfKind(list, fields);
  const identities = ofKind ? [ofKind] : identitiesIn(fields);
  const inWrittenOrder = (a: Field, b: Field): number =>
    typeof a.steps[0] === "number"
      ? 0
      : Math.floor(b.rank) - Math.floor(a.rank) || fields.indexOf(a) - fields.indexOf(b);
  const [usable, description] = [usableIn(fields), descriptionIn(fields)];
  const mayBeNull = isRule(list, fields);
  const options = (identities.length > 0 ? identities : [[]]).flatMap((identity) => {
    const whole = withLoopVariables(identity, byVariable);
    if (!whole?.length) return [];
    const rank = Math.max(...whole.map((field) => field.rank), whole.length > 1 ? Rank.identity : Rank.neutral);
    const bases = withDescription(whole, description);
    const lastResort = mayBeNull && description ? [[...whole, description]] : [];
    return [...bases, ...bases.flatMap((base) => completions(base, usable).slice(1)), ...lastResort]
      .filter((set) => set.length > 1 || set.every(canBeWholeKey))
      .map((set) => ({
        set: ofKind ? set : set.toSorted(inWrittenOrder),
        rank,
        isDescribed: whole.some((field) => !set.includes(field)),
      }));
  });
  const distinct = new Map<string, (typeof options)[number]>();
  for (const option of options) {
    distinct.getOrInsert(JSON.stringify(option.set.map(({ steps }) => stepsText(steps)).sort()), option);
  }
  return [...distinct.values()].map(({ set, rank, isDescribed }) => ({
    selector: { ...joinedKey(list.collection, set, mayBeNull), isDescribed },
    rank,
  }));
}

function holdsText({ samples }: ListUse, test: (text: string) => boolean): boolean {
  return samples.some((item) => test(toText(item) ?? ""));
}

/** Whether a list of strings holds credentials or content, which no choice should make into keys. */
export function holdsContent(list: ListUse): boolean {
  return isListOfPasswords(nameOf(list.collection.list.node) ?? "") || holdsText(list, looksLikeContent);
}

/** Whether a list's items are strings or numbers, as far as its type and its samples show. */
export function hasPlainItems({ block, collection, samples }: ListUse): boolean {
  const kinds = [elementType(block.module, collection)?.kind ?? "any", ...samples.map(({ kind }) => kind)];
  return kinds.every((kind) => /^(string|number|any|unknown|null)$/.test(kind));
}

function scalarOptions(list: ListUse): KeyOption[] {
  const { collection, lookups } = list;
  if (!hasPlainItems(list)) return [];
  const feeds = feedsOf(lookups).map(rankOfArgument);
  const listName = nameOf(collection.list.node) ?? "";
  const bestFeed = feeds.length > 0 ? Math.max(...feeds) : Rank.neutral;
  // The items of `var.subnet_indices` in `aws_subnet.a[var.subnet_indices[count.index]]` are positions themselves.
  const holdsPositions =
    /(^|_)(indices|indexes|index)$/.test(listName) && lookups.every(({ field }) => lookupBy(field.nodePath));
  if (bestFeed < Rank.neutral || holdsContent(list) || holdsPositions) return [];
  // An argument called `key` may well take a secret one.
  const isNamed =
    lookups.some(({ use, field }) => destinationOf(use, field.nodePath) !== "key") && bestFeed > Rank.neutral;
  if (!isNamed && (isListOfSettings(listName) || holdsText(list, looksLikeMachine))) return [];
  return [{ selector: { ...collection, fields: [[]] }, rank: Math.max(bestFeed, rankOf(listName)) }];
}

/** The keys that a list could have, best first. */
function optionsFor(list: ListUse): KeyOption[] {
  const { block, collection } = list;
  if (collection.isMap) return [{ selector: { ...collection, fields: [[]] }, rank: Rank.name }];
  const fields = itemFieldsOf(list);
  if (fields.length === 0) return scalarOptions(list);
  // A list that is passed whole, such as a chunk of addresses, is a setting. Its parts are not fields.
  const isList = fields.every(({ steps, isUsed }) => typeof steps[0] === "number" && !isUsed);
  const isProduct = isCall(throughLocals(block.module, collection.list).node, "setproduct");
  return isList && !isProduct
    ? []
    : objectOptions(
        list,
        fields.filter((field) => !holdsPosition(list, field)),
      );
}

const optionsByLookups = new WeakMap<readonly IndexLookup[], KeyOption[]>();

export function listUse(block: Declaration, lookups: readonly IndexLookup[]): ListUse {
  const { collection } = lookups[0] as IndexLookup;
  return { block, collection, lookups, samples: exampleItemsOf(block.module, collection).items };
}

export function keyOptions(block: Declaration, lookups: readonly IndexLookup[]): KeyOption[] {
  return optionsByLookups.getOrInsertComputed(lookups, () => optionsFor(listUse(block, lookups)));
}

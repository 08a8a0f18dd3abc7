import { toText } from "../../../src/evaluate/convert.ts";
import type { Type } from "../../../src/evaluate/types.ts";
import { isMapping, isSequence, type Value } from "../../../src/evaluate/value.ts";
import {
  destinationOf,
  feedOf,
  type IndexedCollection,
  type IndexLookup,
} from "../../../src/refactor/count/index-lookups.ts";
import { isCall, nameOf, type Step, stepsFrom, stepsText } from "../../../src/refactor/count/lists.ts";
import { type KeySelector, pathInto } from "../../../src/refactor/keys/items/selector.ts";
import { looksLikeContent, looksLikeMachine } from "../../../src/refactor/keys/items/text-patterns.ts";
import {
  isListOfPasswords,
  isListOfSettings,
  isShared,
  Rank,
  rankOf,
  rankOfArgument,
  singular,
} from "../../../src/refactor/words.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import { directiveAbove } from "../../../src/terraform/config/directives.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { addressAt } from "../../../src/terraform/config/references.ts";
import { throughLocals } from "../../../src/terraform/graph/definitions.ts";
import { typeOf } from "../../../src/terraform/instances/variables.ts";

/** A selector that may serve as the key, with how well it names the items. */
export interface KeyOption {
  selector: KeySelector;
  rank: number;
}

interface ItemField {
  steps: Step[];
  rank: number;
  isUsed: boolean;
  /** It goes only into arguments such as `value`. */
  isText: boolean;
}

/** Where an object keeps its name one level down. */
const NESTED_NAMES = [
  ["tags", "Name"],
  ["metadata", "name"],
];

/** Less than a rank, so it only decides between fields of one. */
const TIE_BREAK = 0.25;

/** Combinations grow with the cube of this. */
const MAX_COMBINED_FIELDS = 6;

/** The type that a variable declares for an expression that is the variable or an attribute of it. */
export function declaredType(module: Module, located: Located): Type | undefined {
  const [name, ...steps] =
    stepsFrom((root) => root.kind === "variable" && root.name === "var", throughLocals(module, located).node) ?? [];
  const variable = name === undefined ? undefined : module.declaration(`var.${name}`);
  return typeAt(variable && typeOf(variable), steps);
}

export function typeAt(start: Type | undefined, steps: readonly Step[]): Type | undefined {
  return steps.reduce((type, step) => (type?.kind === "object" ? type.attributes.get(String(step)) : undefined), start);
}

export function elementType(module: Module, { list }: IndexedCollection): Type | undefined {
  const type = declaredType(module, list);
  return type && "element" in type ? type.element : undefined;
}

function fieldNames(sample: Value): Step[] {
  const members: [Step, Value][] = isMapping(sample)
    ? [...sample.entries]
    : isSequence(sample)
      ? [...sample.items.entries()]
      : [];
  return members
    .filter(([, value]) => value.kind === "unknown" || (value.kind !== "bool" && toText(value) !== undefined))
    .map(([step]) => step);
}

/** A name is judged by itself and by the arguments that it feeds. */
function judge(ownRank: number, feeds: number[]): number {
  const best = Math.max(...feeds);
  if (feeds.length > 0 && best < Rank.neutral) return best;
  if (ownRank < Rank.neutral) return ownRank;
  return ownRank === Rank.neutral ? Math.max(ownRank, Math.min(best, Rank.identity)) : ownRank;
}

function feedRanks(lookups: readonly IndexLookup[]): number[] {
  return lookups
    .filter(({ isIndirect }) => !isIndirect)
    .map(({ use, field }) => rankOfArgument(feedOf(use, field.nodePath)));
}

function holdsText(samples: readonly Value[], steps: Step[], test: (text: string) => boolean): boolean {
  return samples.some((item) => test(toText(pathInto(item, steps)) ?? ""));
}

function fieldsOf(
  block: Declaration,
  collection: IndexedCollection,
  lookups: readonly IndexLookup[],
  samples: readonly Value[],
): ItemField[] {
  const type = elementType(block.module, collection);
  const declared =
    type?.kind === "object"
      ? [...type.attributes].filter(([, { kind }]) => kind === "string" || kind === "number")
      : [];
  const paths = [
    ...lookups.map(({ field }) => field.steps).filter((steps) => steps.length > 0),
    ...[...new Set([...samples.flatMap(fieldNames), ...declared.map(([name]) => name)])].map((step) => [step]),
  ];
  paths.push(...NESTED_NAMES.filter((steps) => samples.some((item) => pathInto(item, steps).kind === "string")));
  const isPassedWhole = lookups.some(({ field }) => field.steps.length === 0);
  const ownNames = [singular(nameOf(collection.list.node) ?? ""), block.name];
  return [...new Map(paths.map((steps) => [stepsText(steps), steps]))].map(([text, steps]) => {
    const uses = lookups.filter(({ field }) => stepsText(field.steps) === text);
    const name = steps.at(-1);
    let rank: number = typeof name === "string" ? rankOf(name) : Rank.neutral;
    if (rank === Rank.neutral && ownNames.includes(String(name))) rank = Rank.identity;
    rank = holdsText(samples, steps, looksLikeContent) ? Rank.setting : judge(rank, feedRanks(uses));
    if (rank === Rank.identity && (uses.length > 0 || isPassedWhole)) {
      const isOwn = ownNames.some((own) => [own, `${own}_name`, `${own}_id`].includes(String(name)));
      rank += isOwn ? 2 * TIE_BREAK : isShared(String(name)) ? 0 : TIE_BREAK;
    }
    const isText =
      uses.length > 0 && uses.every(({ use, field }) => rankOf(feedOf(use, field.nodePath)) < Rank.neutral);
    return { steps, rank, isUsed: uses.length > 0, isText };
  });
}

/** Single fields, and then combinations, led by the best name: a name that repeats is better completed than passed over. */
function combinations(fields: ItemField[]): ItemField[][] {
  const usable = fields
    .filter(({ rank }) => rank > Rank.neutral || rank === Rank.qualifier)
    .sort((a, b) => b.rank - a.rank || Number(b.isUsed) - Number(a.isUsed))
    .slice(0, MAX_COMBINED_FIELDS);
  const sets = usable.flatMap((first, i) =>
    first.rank < Rank.neutral
      ? []
      : [
          [first],
          ...usable
            .slice(i + 1)
            .flatMap((second, j) => [
              [first, second],
              ...usable.slice(i + j + 2).map((third) => [first, second, third]),
            ]),
        ],
  );
  const cost = (set: ItemField[]): number => set.length + (set.some(({ rank }) => rank === Rank.qualifier) ? 3 : 0);
  const ranked = sets
    .sort((a, b) => (b[0]?.rank ?? 0) - (a[0]?.rank ?? 0) || cost(a) - cost(b))
    .map((set) =>
      set.toSorted((a, b) => Math.floor(b.rank) - Math.floor(a.rank) || fields.indexOf(a) - fields.indexOf(b)),
    );
  // A lone field is as good as a plain string, and pairs from `setproduct` have no names to judge.
  const isAnonymous = fields.length === 1 || fields.every(({ steps }) => typeof steps[0] === "number");
  const unnamed = fields.filter(({ rank }) => rank >= Rank.neutral);
  if (!isAnonymous || unnamed.length === 0) return ranked;
  const inOrder = unnamed.toSorted((a, b) => stepsText(a.steps).localeCompare(stepsText(b.steps)));
  const naming = inOrder.filter(({ isText }) => !isText);
  return naming.length > 0 ? [naming, ...ranked] : [inOrder, ...ranked];
}

/** The selectors that could key a collection, best first. */
export function optionsFor(
  block: Declaration,
  collection: IndexedCollection,
  lookups: readonly IndexLookup[],
  samples: readonly Value[],
): KeyOption[] {
  if (collection.isMap) return [{ selector: { ...collection, fields: [[]] }, rank: Rank.name }];
  const fields = fieldsOf(block, collection, lookups, samples);
  // A list that is passed whole, such as a chunk of addresses, is a setting. Its parts are not fields.
  const isList = fields.length > 0 && fields.every(({ steps, isUsed }) => typeof steps[0] === "number" && !isUsed);
  if (isList && !isCall(throughLocals(block.module, collection.list).node, "setproduct")) return [];
  if (fields.length > 0) {
    return combinations(fields).map((set) => ({
      selector: { ...collection, fields: set.map(({ steps }) => steps) },
      rank: set[0]?.rank ?? Rank.neutral,
    }));
  }
  if (samples.some(({ kind }) => kind === "bool")) return [];
  const feeds = feedRanks(lookups);
  const listName = nameOf(collection.list.node) ?? "";
  const bestFeed = feeds.length > 0 ? Math.max(...feeds) : Rank.neutral;
  if (bestFeed < Rank.neutral || isListOfPasswords(listName) || holdsText(samples, [], looksLikeContent)) return [];
  // An argument called `key` may well take a secret one.
  const isNamed =
    lookups.some(({ use, field }) => destinationOf(use, field.nodePath) !== "key") && bestFeed > Rank.neutral;
  if (!isNamed && (isListOfSettings(listName) || holdsText(samples, [], looksLikeMachine))) return [];
  return [{ selector: { ...collection, fields: [[]] }, rank: Math.max(bestFeed, rankOf(listName)) }];
}

export function keyDirective(block: Declaration): string | undefined {
  return directiveAbove(block, "tfmod-key");
}

/** What `# tfmod-key:` asks for: fields such as `name` or `tags.Name, port`, or one of the lists, or `value` for the items. */
export function directedSelector(
  directive: string,
  collection: IndexedCollection,
  samples: readonly Value[],
  lookups: readonly IndexLookup[],
): KeySelector | undefined {
  const { node } = collection.list;
  const isScalar =
    lookups.every(({ field }) => field.steps.length === 0) &&
    !samples.some((item) => isMapping(item) || isSequence(item));
  if (collection.isMap || isScalar) {
    const names = [
      addressAt(node),
      nameOf(node),
      collection.isMap ? "key" : "value",
      ...lookups.map(({ use, field }) => feedOf(use, field.nodePath)),
    ];
    return names.includes(directive) ? { ...collection, fields: [[]] } : undefined;
  }
  const fields = directive
    .split(/\s*[,+]\s*/)
    .map((path) => path.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step)));
  const exists = (item: Value, [first]: Step[]): boolean => !isMapping(item) || item.entries.has(String(first));
  return fields.every((steps) => samples.every((item) => exists(item, steps))) ? { ...collection, fields } : undefined;
}

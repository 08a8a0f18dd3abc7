import { toText } from "../../../src/evaluate/convert.ts";
import type { Type } from "../../../src/evaluate/typing.ts";
import { isCollection, isMapping, isSequence, type Value } from "../../../src/evaluate/value.ts";
import { isCall, literalOf } from "../../../src/hcl/access.ts";
import { type Step, stepsText } from "../../../src/hcl/steps.ts";
import type { Expression } from "../../../src/hcl/syntax.ts";
import { feedOf, type IndexedCollection, type IndexLookup } from "../../../src/refactor/count/index-lookups.ts";
import { nameOf } from "../../../src/refactor/count/lists.ts";
import { parentOf, withWrappers } from "../../../src/refactor/count/node-path.ts";
import { pathInto } from "../../../src/refactor/keys/items/selector.ts";
import { looksLikeContent, looksSecret } from "../../../src/refactor/keys/items/text-patterns.ts";
import { isCredential, isShared, Rank, rankOf, rankOfArgument, singular } from "../../../src/refactor/name-meanings.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { elementType, typeAt } from "./declared-types.ts";

/** A list as one block uses it. */
export interface ListUse {
  block: Declaration;
  collection: IndexedCollection;
  lookups: readonly IndexLookup[];
  /** Empty where no deployment in sight has items. Types and use must then do. */
  samples: readonly Value[];
}

/** A part of an item that could go into its key. */
export interface Field {
  steps: Step[];
  /** The field's name, and then the arguments that the field feeds. */
  names: [string, ...string[]];
  /** How well it says which item is which. */
  rank: number;
  shape: "text" | "bool" | "list" | "other";
  /** The field's value in each sample that has the field. */
  values: Value[];
  isUsed: boolean;
  /** An item may leave it out, or set it to null. */
  isOptional: boolean;
  /** What the block takes for an item that leaves it out, if that is one constant name. */
  fallback?: string;
  /** A secret, or content such as a script. It goes into no key. */
  isExcluded: boolean;
  /** It is named after the block or the list, as `disk_name` is in `var.disks`. */
  isOwn: boolean;
}

/** Where an object keeps its name one level down. */
const NESTED_NAMES = [
  ["tags", "Name"],
  ["metadata", "name"],
];

/** Less than a rank, so it only decides between fields of one. */
const TIE_BREAK = 0.25;

function memberNames(sample: Value): Step[] {
  return isMapping(sample) ? [...sample.entries.keys()] : isSequence(sample) ? [...sample.items.keys()] : [];
}

/** A name is judged by itself and by the arguments that it feeds. */
function judge(ownRank: number, feeds: number[]): number {
  const best = Math.max(...feeds);
  if (feeds.length > 0 && best < Rank.neutral) return best;
  if (ownRank < Rank.neutral) return ownRank;
  return ownRank === Rank.neutral ? Math.max(ownRank, Math.min(best, Rank.identity)) : ownRank;
}

export function feedsOf(lookups: readonly IndexLookup[]): string[] {
  return lookups.filter(({ isIndirect }) => !isIndirect).map(({ use, field }) => feedOf(use, field.nodePath));
}

/** The `"main"` of `lookup(item, "name", "main")`, `try(item.name, "main")` or `coalesce(item.name, "main")`. */
function fallbackOf({ field: { nodePath } }: IndexLookup): Expression | undefined {
  const { node } = nodePath;
  const wrapped = withWrappers(nodePath);
  const parent = parentOf(wrapped)?.node;
  if (isCall(node, "lookup") && node.args[2]) return node.args[2];
  const isTried = parent && isCall(parent, "try", "can", "coalesce") && parent.args[0] === wrapped.node;
  return isTried ? (parent.args[1] ?? parent) : undefined;
}

/** `optional(string, "main")` always has a value, and so is not. */
function isDeclaredOptional(item: Type | undefined, steps: readonly Step[]): boolean {
  return steps.some((step, depth) => {
    const holder = typeAt(item, steps.slice(0, depth));
    const fallback = holder?.kind === "object" ? holder.optional?.get(String(step)) : undefined;
    return fallback !== undefined && !toText(fallback);
  });
}

function constantFallback(uses: readonly IndexLookup[]): string | undefined {
  const [text, other] = new Set(uses.map((use) => literalOf(fallbackOf(use))));
  return typeof text === "string" && text !== "" && other === undefined ? text : undefined;
}

function shapeOf(values: readonly Value[], type: Type | undefined, name: string): Field["shape"] {
  const known = values.find(({ kind }) => kind !== "unknown");
  const kind = known?.kind ?? type?.kind ?? "any";
  if (kind === "any") return singular(name) === name ? "text" : "list";
  if (kind === "string" || kind === "number") return "text";
  if (kind === "bool") return "bool";
  const holdsCollections = values.some((value) => isSequence(value) && value.items.some(isCollection));
  return ["list", "set", "tuple"].includes(kind) && !holdsCollections ? "list" : "other";
}

function rankOfField({ names: [name, ...feeds], isUsed, isOwn }: Field, isPassedWhole: boolean): number {
  const own = rankOf(name) === Rank.neutral && isOwn ? Rank.identity : rankOf(name);
  const rank = judge(own, feeds.map(rankOfArgument));
  if (rank !== Rank.identity || !(isUsed || isPassedWhole)) return rank;
  return rank + (isOwn ? 2 * TIE_BREAK : isShared(name) ? 0 : TIE_BREAK);
}

export function fieldAt({ block, collection, lookups, samples }: ListUse, steps: Step[]): Field {
  const item = elementType(block.module, collection);
  const uses = lookups.filter(({ field }) => stepsText(field.steps) === stepsText(steps));
  const name = typeof steps.at(-1) === "string" ? String(steps.at(-1)) : "";
  const values = samples.map((sample) => pathInto(sample, steps)).filter(({ kind }) => !/null|failure/.test(kind));
  const type = typeAt(item, steps);
  const names: Field["names"] = [name, ...feedsOf(uses)];
  const texts = values.map((value) => toText(value) ?? "");
  const ownNames = [singular(nameOf(collection.list.node) ?? ""), block.name];
  const field: Field = {
    steps,
    names,
    rank: Rank.setting,
    shape: shapeOf(values, type, name),
    values,
    isUsed: uses.length > 0,
    isOptional:
      values.length < samples.length ||
      isDeclaredOptional(item, steps) ||
      (!type && uses.length > 0 && uses.every(fallbackOf)),
    fallback: constantFallback(uses),
    isExcluded: names.some(isCredential) || texts.some((text) => looksLikeContent(text) || looksSecret(text)),
    isOwn: ownNames.some((own) => own !== "" && [own, `${own}_name`, `${own}_id`].includes(name)),
  };
  const isPassedWhole = lookups.some((lookup) => lookup.field.steps.length === 0);
  return texts.some(looksLikeContent) ? field : { ...field, rank: rankOfField(field, isPassedWhole) };
}

/** The fields that the block reads, and then the others that the samples or the type have. */
export function itemFieldsOf(list: ListUse): Field[] {
  const { block, collection, lookups, samples } = list;
  const type = elementType(block.module, collection);
  const declared = type?.kind === "object" ? [...type.attributes.keys()] : [];
  const isThere = (steps: Step[]): boolean =>
    typeAt(type, steps)?.kind === "string" || samples.some((item) => pathInto(item, steps).kind === "string");
  const paths = [
    ...lookups.map(({ field }) => field.steps).filter((steps) => steps.length > 0),
    ...[...new Set([...samples.flatMap(memberNames), ...declared])].map((step) => [step]),
    ...NESTED_NAMES.filter(isThere),
  ];
  return [...new Map(paths.map((steps) => [stepsText(steps), steps])).values()].map((steps) => fieldAt(list, steps));
}

/** Whether some item has a value that is known only after apply, such as the ID of a security group. */
export function isComputedField({ values }: Field): boolean {
  return values.flatMap((value) => (isSequence(value) ? value.items : [value])).some(({ kind }) => kind === "unknown");
}

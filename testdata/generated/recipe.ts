import * as fc from "fast-check";
import { CONSUMER_EXTRAS, ID_LISTS } from "./consumers.ts";
import {
  CONDITIONS,
  DERIVATIONS,
  FIELDS,
  ITEM_USES,
  LOOKUPS,
  NAMINGS,
  NULL_CONDITIONS,
  POSITION_USES,
  SIZES,
} from "./forms.ts";
import { KINDS, PLAIN_ROWS, ROWS } from "./items.ts";
import { OTHER_INSTANCES, PAIRINGS, REFERENCES } from "./references.ts";

const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table & string)[];
const nameIn = <Table extends object>(table: Table) => fc.constantFrom(...keysOf(table));
const upTo = <T>(maxLength: number, item: fc.Arbitrary<T>) => fc.array(item, { maxLength, size: "max" });

/** The first choice `percent` times in a hundred, and otherwise any of the rest. It shrinks to the first. */
function mostly<const T>(percent: number, first: T, ...rest: T[]) {
  return fc.oneof(
    { withCrossShrink: true },
    { weight: percent, arbitrary: fc.constant(first) },
    { weight: 100 - percent, arbitrary: fc.constantFrom(...rest) },
  );
}

const mostlyFirstIn = <Table extends object>(percent: number, table: Table) =>
  mostly(percent, keysOf(table)[0]!, ...keysOf(table).slice(1));
const chance = (percent: number) => mostly(100 - percent, false, true);

const table = fc.record({
  rows: fc.uniqueArray(fc.oneof(fc.constantFrom(...PLAIN_ROWS), fc.constantFrom(...ROWS)), {
    minLength: 2,
    maxLength: 4,
  }),
  /** Where a number says how many items to build, the last is left out. */
  hasSpare: chance(40),
  state: mostly(65, "on", "off", "empty"),
});

const countedBlock = {
  block: mostly(76, "resource", "module", "data"),
  lookup: mostlyFirstIn(50, LOOKUPS),
  field: mostlyFirstIn(50, FIELDS),
  uses: upTo(2, fc.oneof(nameIn(ITEM_USES), nameIn(POSITION_USES))),
  extra: mostly(70, "none", "triggers_replace", "precondition", "postcondition", "provisioner"),
};

const follower = fc.record({
  ...countedBlock,
  count: fc.constantFrom("same", "length", "splat", "local"),
  pairing: mostlyFirstIn(40, PAIRINGS),
  reads: fc.constantFrom("id", "label"),
  /** It looks into the list as well as into its leader. */
  readsList: chance(40),
  /** It also reads other instances of its leader than its own. */
  others: mostly<keyof typeof OTHER_INSTANCES | undefined>(70, undefined, ...keysOf(OTHER_INSTANCES)),
  followsPrevious: chance(50),
  hasCondition: chance(15),
  link: mostly(70, "none", "replace_triggered_by", "depends_on"),
});

const reference = fc.record({
  form: nameIn(REFERENCES),
  target: fc.nat(2),
  place: mostly(
    40,
    "output",
    ...(["local", "resource", "data", "toggle", "replicas", "ignored follower", "for_each", "precondition"] as const),
    ...(["depends_on", "depends_on one", "replace_triggered_by"] as const),
  ),
});

const choices = fc.record({
  kind: mostlyFirstIn(20, KINDS),
  /** For the first caller, the second, and the inputs that were never deployed. */
  tables: fc.tuple(table, table, table),
  mayBeEmpty: chance(50),
  home: fc.constantFrom("default", "local", "tfvars", "auto json", "var files", "workspaces", "file", "remote state"),
  structure: mostly(
    40,
    "root",
    ...(["called", "own list", "two callers", "optional caller", "nested", "for_each call", "counted call"] as const),
  ),
  derivation: mostlyFirstIn(45, DERIVATIONS),
  /** The derived list is written out wherever it is used, and not given a name. */
  isInline: chance(30),
  size: mostlyFirstIn(50, SIZES),
  condition: mostlyFirstIn(35, CONDITIONS),
  countInLocal: mostly(70, "none", "size", "whole"),
  lead: fc.record({
    ...countedBlock,
    naming: mostlyFirstIn(60, NAMINGS),
    /** What counts over a list of its own inside a counted call. */
    inner: mostly(35, "none", "resource", "module"),
    /** The call makes that list from its item, so the inner moves are written further up. */
    passesRoles: chance(60),
    wasRenamed: chance(8),
  }),
  followers: upTo(2, follower),
  consumer: fc.record({
    from: mostly(70, "nowhere", "beside", "output"),
    list: nameIn(ID_LISTS),
    isInLocal: chance(30),
    variable: mostly(60, "list(string)", "any", "with a default", "validated"),
    hasCondition: chance(25),
    extra: mostlyFirstIn(50, CONSUMER_EXTRAS),
    lookup: mostlyFirstIn(50, LOOKUPS),
    isNested: chance(30),
    usesPosition: chance(25),
    hasSecondCaller: chance(20),
  }),
  references: upTo(3, reference),
  /** An edit to the list that is in the code, and how tfmod can learn whether it was applied. */
  edit: mostly(76, "none", "removal", "insertion", "swap"),
  evidence: fc.constantFrom("--applied HEAD", "--applied worktree", "--state", "--state after a commit"),
  givesState: chance(15),
  givesWorkspaces: chance(50),
  /** How a deployment that tfmod does not see differs from the first. */
  hidden: fc.constantFrom("other items", "swap", "removal", "insertion", "append", "other count", "other settings"),
  /** What makes a refusal the right answer. */
  hazard: mostly(90, "none", "duplicates", "sensitive", "conflict", "no evidence", "destroy provisioner"),
  /** Which item is removed or inserted. */
  position: fc.nat(3),
  layout: fc.record({
    crlf: chance(15),
    bom: chance(5),
    tabs: chance(10),
    noFinalNewline: chance(10),
    comments: chance(50),
    count: mostly(55, "plain", "several lines", "interpolated", "last"),
  }),
});

export type Recipe = typeof choices extends fc.Arbitrary<infer Value> ? Value : never;

export function isInVariables({ home, structure }: Recipe) {
  return ["default", "tfvars", "auto json", "var files"].includes(home) && structure !== "own list";
}

/** Whether the instances are in the order of their names, however the values are written. */
export function isSorted({ kind, derivation }: Recipe) {
  return "isMap" in KINDS[kind] || (kind === "strings" && ["sorted", "through a set"].includes(derivation));
}

/** The name of the block that a follower counts over. */
export function leaderOf({ followers }: Recipe, index: number) {
  const previous = followers[index - 1];
  return followers[index]!.followsPrevious && previous && !previous.hasCondition ? `next_${index - 1}` : "lead";
}

/** Replaces the choices that would be invalid beside the others. */
function reconciled(chosen: Recipe): Recipe {
  const recipe = { ...chosen };
  if (recipe.structure === "own list") recipe.home = recipe.home === "file" ? "file" : "local";
  // Validation rejects an index into a null that is a constant.
  if (recipe.condition in NULL_CONDITIONS && !isInVariables(recipe)) recipe.condition = "flag";
  if (recipe.condition in NULL_CONDITIONS) {
    recipe.derivation = "none";
    if (recipe.countInLocal === "size") recipe.countInLocal = "whole";
    if (recipe.condition === "try" && ["number", "parallel"].includes(recipe.size)) recipe.size = "length";
  }
  // A list that is switched off is shorter than any size but its own.
  if (recipe.derivation === "switched" && recipe.size !== "parts") recipe.size = "length";
  if (recipe.edit === "swap" && isSorted(recipe)) recipe.edit = "removal";
  if (recipe.hazard === "no evidence") recipe.edit = "removal";
  const isMoot = {
    none: false,
    duplicates: "isMap" in KINDS[recipe.kind] || ["distinct", "through a set"].includes(recipe.derivation),
    sensitive: !isInVariables(recipe),
    conflict: !["var files", "workspaces"].includes(recipe.home),
    "no evidence": false,
    "destroy provisioner": recipe.lead.block !== "resource",
  };
  if (isMoot[recipe.hazard]) recipe.hazard = "none";
  if (recipe.hazard === "duplicates") recipe.edit = "none";
  // Nothing can tell a hidden deployment that has the edited list from one in which the edit waits to be applied.
  if (recipe.edit !== "none" || (recipe.hidden === "swap" && isSorted(recipe))) recipe.hidden = "other items";
  return recipe;
}

export const recipes = choices.map(reconciled);

/** Each configuration has a seed of its own, so that it can be run alone. */
export async function recipeOf(seed: number) {
  const [recipe] = await fc.sample(fc.noBias(recipes), { seed, numRuns: 1 });
  return recipe!;
}

/** The seeds that `TFMOD_SEED` and `TFMOD_RUNS` ask for. */
export function seeds(defaultRuns: number) {
  const first = Number(process.env.TFMOD_SEED ?? 1);
  return Array.from({ length: Number(process.env.TFMOD_RUNS ?? defaultRuns) }, (_, index) => first + index);
}

import { NULL_GUARDS } from "./forms.ts";
import { byName, collection, type Kind, KINDS, type Row, ROWS } from "./items.ts";
import { isSorted, type Recipe } from "./recipe.ts";

/** What one caller is given. The rows are in the order of the instances. */
interface Table {
  rows: Row[];
  /** How many rows at the end are not built. */
  spare: number;
  enabled: boolean;
}

/** The tables of each deployment. */
export type World = Table[][];

/** An item that the first caller loses, gains or swaps with the next, in every deployment that reaches its position. */
export interface Edit {
  kind: "removal" | "insertion" | "swap";
  position: number;
}

export const ENVIRONMENTS = ["prod", "dev"];

function ordered(recipe: Recipe, rows: Row[]) {
  return isSorted(recipe) ? rows.toSorted(byName) : rows;
}

function tableOf(recipe: Recipe, { rows, hasSpare, state }: Recipe["tables"][number]): Table {
  const isEmpty = recipe.mayBeEmpty && state === "empty";
  return {
    rows: isEmpty ? [] : ordered(recipe, rows),
    spare: Number(hasSpare && !isEmpty && rows.length > 2 && ["number", "min"].includes(recipe.size)),
    enabled: !recipe.mayBeEmpty || state !== "off",
  };
}

export function hasTwoCallers({ structure }: Recipe) {
  return structure === "two callers" || structure === "for_each call";
}

/** The values before any edit. The first caller has instances in the first deployment. */
export function firstWorld(recipe: Recipe): World {
  const [first, second] = recipe.tables;
  const main = tableOf(recipe, { ...first, state: "on" });
  if (recipe.hazard === "duplicates") main.rows = ordered(recipe, [main.rows[0]!, ...main.rows]);
  const others = hasTwoCallers(recipe) ? [tableOf(recipe, second)] : [];
  if (!["var files", "workspaces"].includes(recipe.home)) return [[main, ...others]];

  const rows = recipe.hazard === "conflict" ? second.rows : main.rows.slice(0, 2);
  const smaller = tableOf(recipe, { rows, hasSpare: false, state: first.state });
  return [main, smaller].map((table) => [table, ...others]);
}

/**
 * Values that were never deployed, and that the moves know nothing of. They bring no new type of item, since tfmod
 * takes an untyped list that holds only strings to be a list of strings.
 */
export function otherWorld(recipe: Recipe, deployed: World): World {
  const typeOf = (row: Row) => typeof KINDS[recipe.kind].item(row);
  const types = deployed[0]![0]!.rows.map(typeOf);
  const [, , other] = recipe.tables;
  const rows = other.rows.filter((row) => types.includes(typeOf(row)));
  return deployed.map((tables) => tables.with(0, tableOf(recipe, { ...other, rows })));
}

/** The first caller switched off, or with no guard, given an empty list. */
export function idleWorld({ guard }: Recipe, deployed: World): World {
  const idle = guard === "none" ? { rows: [], spare: 0 } : { enabled: false };
  return deployed.map((tables) => tables.with(0, { ...tables[0]!, ...idle }));
}

export function edited(recipe: Recipe, world: World, kind: Edit["kind"]): { world: World; edit: Edit } {
  const main = world[0]![0]!;
  const added = ROWS.find((row) => world.every(([table]) => !table!.rows.includes(row)))!;
  let position = kind === "swap" ? 0 : recipe.position % (main.rows.length - main.spare);
  if (kind === "insertion") position = ordered(recipe, main.rows.toSpliced(position, 0, added)).indexOf(added);
  const change = ({ rows, ...rest }: Table) => {
    if (position >= rows.length + Number(kind === "insertion")) return { rows, ...rest };
    if (kind === "swap") return { rows: [rows[1]!, rows[0]!, ...rows.slice(2)], ...rest };
    return { rows: kind === "removal" ? rows.toSpliced(position, 1) : rows.toSpliced(position, 0, added), ...rest };
  };
  return { world: world.map((tables) => tables.with(0, change(tables[0]!))), edit: { kind, position } };
}

/** The type of each input that the code may read. */
export function inputTypes({ kind }: Recipe): Record<string, string> {
  return { [KINDS[kind].noun]: KINDS[kind].type, sizes: "list(number)", enabled: "bool", wanted: "number" };
}

/** One deployment's values by name. The second caller's names start with `second_`. */
export function valuesOf(recipe: Recipe, tables: Table[]): Record<string, unknown> {
  const kind: Kind = KINDS[recipe.kind];
  const entries = tables.flatMap(({ rows, spare, enabled }, caller) => {
    const written = recipe.derivation === "reversed" || isSorted(recipe) ? rows.toReversed() : rows;
    const isNull = !enabled && recipe.guard in NULL_GUARDS;
    const values = {
      [kind.noun]: isNull ? null : collection(kind, written),
      sizes: rows.map(({ size }) => size),
      enabled,
      wanted: rows.length - spare,
    };
    return Object.entries(values).map(([name, value]) => [caller > 0 ? `second_${name}` : name, value]);
  });
  return Object.fromEntries(entries);
}

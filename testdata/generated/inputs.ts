import { NULL_CONDITIONS } from "./forms.ts";
import { byName, collection, type Kind, KINDS, PLAIN_ROWS, type Row, ROWS } from "./items.ts";
import { isSorted, type Recipe } from "./recipe.ts";

/** What one caller is given. The rows are in the order of the instances. */
export interface Table {
  rows: Row[];
  /** How many rows at the end are not built. */
  spare: number;
  enabled: boolean;
}

/** The tables of each deployment. */
export type DeploymentInputs = Table[][];

/** An item that the first caller loses, gains or swaps with the next, in every deployment that reaches its position. */
export interface Edit {
  kind: "removal" | "insertion" | "append" | "swap";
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
  return ["two callers", "optional caller", "for_each call"].includes(structure);
}

/** The values before any edit. The first caller has instances in the first deployment. */
export function firstInputs(recipe: Recipe): DeploymentInputs {
  const [first, second] = recipe.tables;
  const main = tableOf(recipe, { ...first, state: "on" });
  if (recipe.hazard === "duplicates") main.rows = ordered(recipe, [main.rows[0]!, ...main.rows]);
  const others = hasTwoCallers(recipe) ? [tableOf(recipe, second)] : [];
  if (recipe.structure === "optional caller") others[0]!.enabled = false;
  if (!["var files", "workspaces"].includes(recipe.home)) return [[main, ...others]];

  const rows = recipe.hazard === "conflict" ? second.rows : main.rows.slice(0, 2);
  const smaller = tableOf(recipe, { rows, hasSpare: false, state: first.state });
  return [main, smaller].map((table) => [table, ...others]);
}

/** The rows that bring no new type of item: tfmod takes an untyped list that holds only strings to be a list of strings. */
function ofDeployedTypes(recipe: Recipe, deployed: DeploymentInputs, rows: Row[]) {
  const typeOf = (row: Row) => typeof KINDS[recipe.kind].item(row);
  const types = deployed[0]![0]!.rows.map(typeOf);
  return rows.filter((row) => types.includes(typeOf(row)));
}

/** Values that were never deployed, and that the moves know nothing of. */
export function otherInputs(recipe: Recipe, deployed: DeploymentInputs): DeploymentInputs {
  const [, , other] = recipe.tables;
  const rows = ofDeployedTypes(recipe, deployed, other.rows);
  return deployed.map((tables) => tables.with(0, tableOf(recipe, { ...other, rows })));
}

/** The first caller switched off, or with no condition, given an empty list. */
export function emptyInputs({ condition }: Recipe, deployed: DeploymentInputs): DeploymentInputs {
  const idle = condition === "none" ? { rows: [], spare: 0 } : { enabled: false };
  return deployed.map((tables) => tables.with(0, { ...tables[0]!, ...idle }));
}

/** While the moves from a `for_each` that was keyed by position stand, Terraform rejects a new key such as "0". */
function mayBePosition({ name, port }: Row) {
  return [name, String(port)].some((key) => /^[0-4]$/.test(key));
}

export function edited(
  recipe: Recipe,
  inputs: DeploymentInputs,
  kind: Edit["kind"],
): { inputs: DeploymentInputs; edit: Edit } {
  const main = inputs[0]![0]!;
  const candidates = ofDeployedTypes(recipe, inputs, kind === "append" ? [...PLAIN_ROWS.toReversed(), ...ROWS] : ROWS);
  const added = candidates.find((row) => !mayBePosition(row) && inputs.every(([table]) => !table!.rows.includes(row)))!;
  let position = kind === "swap" ? 0 : recipe.position % (main.rows.length - main.spare);
  const adds = kind === "insertion" || kind === "append";
  if (kind === "append") position = main.rows.length;
  if (adds) position = ordered(recipe, main.rows.toSpliced(position, 0, added)).indexOf(added);
  const change = ({ rows, ...rest }: Table) => {
    if (position >= rows.length + Number(adds)) return { rows, ...rest };
    if (kind === "swap") return { rows: [rows[1]!, rows[0]!, ...rows.slice(2)], ...rest };
    return { rows: kind === "removal" ? rows.toSpliced(position, 1) : rows.toSpliced(position, 0, added), ...rest };
  };
  return { inputs: inputs.map((tables) => tables.with(0, change(tables[0]!))), edit: { kind, position } };
}

/** What the first caller has in a deployment that tfmod does not see. */
function hiddenTable(recipe: Recipe, inputs: DeploymentInputs): Table {
  const main = inputs[0]![0]!;
  const other = otherInputs(recipe, inputs)[0]![0]!;
  switch (recipe.hidden) {
    case "other items":
      return other.rows.length > 0 || recipe.mayBeEmpty
        ? other
        : { ...main, rows: ordered(recipe, ofDeployedTypes(recipe, inputs, PLAIN_ROWS).slice(-3)) };
    case "other count":
      return { ...main, spare: ["number", "min"].includes(recipe.size) ? 1 - main.spare : 0 };
    case "other settings":
      return { ...main, rows: main.rows.map((row) => ({ ...row, size: row.size === 10 ? 10 : 50 - row.size })) };
    default:
      return edited(recipe, inputs, recipe.hidden).inputs[0]![0]!;
  }
}

/** By name, the deployments that differ from the first: in its list, or in that the second caller is switched on. */
export function hiddenInputs(recipe: Recipe): Record<string, Table[]> {
  const inputs = firstInputs(recipe);
  const tables = inputs[0]!;
  const [main, second] = tables;
  const isOff = second && recipe.edit === "none" && (!second.enabled || second.rows.length === 0);
  return {
    staging: tables.with(0, hiddenTable(recipe, inputs)),
    ...(isOff && { full: [main!, tableOf(recipe, { ...recipe.tables[1], state: "on" })] }),
  };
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
    const isNull = !enabled && recipe.condition in NULL_CONDITIONS;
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

import { quote } from "../../../hcl/quote.ts";
import type { InstanceKey } from "../../../terraform/address/address.ts";
import { listText } from "../../edits/literals.ts";

/** The lists of keys that pass in one module instance, which `path` names by the key of each repeated call. */
interface InstanceRow {
  path: readonly InstanceKey[];
  lists: readonly (readonly string[])[];
}

function listsOf(rows: readonly InstanceRow[]): string[] {
  return [...new Set(rows.flatMap(({ lists }) => lists.map(listText)))];
}

function byFirstKey(rows: readonly InstanceRow[]): Map<string, InstanceRow[]> {
  const groups = new Map<string, InstanceRow[]>();
  for (const { path, lists } of rows) groups.getOrInsert(String(path[0]), []).push({ path: path.slice(1), lists });
  return groups;
}

function hasOneListEach(rows: readonly InstanceRow[]): boolean {
  return rows[0]?.path.length ? [...byFirstKey(rows).values()].every(hasOneListEach) : listsOf(rows).length === 1;
}

function tableCode(rows: readonly InstanceRow[], isSingle: boolean): string {
  if (!rows[0]?.path.length) return isSingle ? listsOf(rows).join("") : `[${listsOf(rows).join(", ")}]`;
  return `{ ${[...byFirstKey(rows)].map(([key, own]) => `${quote(key)} = ${tableCode(own, isSingle)}`).join(", ")} }`;
}

/** An index would fail for a module instance that is added later, and not every guard can use `try`. */
function rowCode(rows: readonly InstanceRow[], keyNames: readonly string[], isSingle: boolean): string {
  const missing = (depth: number): string => (depth < keyNames.length - 1 ? "{}" : isSingle ? "null" : "[]");
  return keyNames.reduce(
    (table, name, depth) => `lookup(${table}, ${name}, ${missing(depth)})`,
    tableCode(rows, isSingle),
  );
}

/** The lists that pass in a module instance. */
export function listsIn(rows: readonly InstanceRow[], keyNames: readonly string[]): string {
  return rowCode(rows, keyNames, false);
}

/** `keys == lookup({ "eu" = ["a", "b"] }, app_key, null)`. */
export function matchesTable(keys: string, rows: readonly InstanceRow[], keyNames: readonly string[]): string {
  const isSingle = hasOneListEach(rows);
  const row = rowCode(rows, keyNames, isSingle);
  return isSingle ? `${keys} == ${row}` : `contains(${row}, ${keys})`;
}

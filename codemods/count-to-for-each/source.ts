import type { Declaration } from "../../src/terraform/declaration.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import type { Column } from "./keys/column.ts";
import type { Keys } from "./keys/keyring.ts";
import type { Stuck } from "./obstacle.ts";
import { stepsText } from "./shape/lists.ts";
import type { Supply } from "./supply.ts";

/** Where keys come from. Blocks that follow one another share one. */
export interface Source {
  kind: "source";
  /** The block that walks the list. */
  owner: Declaration;
  column: Column;
  /** Set when the items are IDs from another module, which has to hand their keys over too. */
  supply?: Supply;
  keysAt(instance: ModuleInstance): Keys | Stuck;
}

/** Whether two blocks of a module have the same key at the same position, whatever the inputs. */
export function haveSameKeys(a: Source, b: Source | undefined): boolean {
  const describe = ({ column, supply }: Source): string =>
    JSON.stringify([column.id, column.fields.map(stepsText), !supply]);
  return b !== undefined && (a === b || describe(a) === describe(b));
}

import type { Declaration } from "../../src/terraform/declaration.ts";
import type { ModuleInstance } from "../../src/terraform/instance.ts";
import type { Column } from "./keys/column.ts";
import type { Keys } from "./keys/keyring.ts";
import type { Stuck } from "./obstacle.ts";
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

import type { Declaration } from "../../terraform/config/declaration.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { type IdFlow, producersOf } from "./id-flow.ts";
import type { ListKeys } from "./items/list-keys.ts";
import type { NoKeys } from "./items/no-keys.ts";
import { keyExpression, type KeySelector } from "./items/selector.ts";

/** Where keys come from. Blocks that index one another, as in `aws_eip.a[count.index]`, share one source. */
export interface KeySource {
  kind: "source";
  /** The block that indexes the list. */
  owner: Declaration;
  selector: KeySelector;
  /** Set when the items are IDs from another module, which has to hand their keys over too. */
  idFlow?: IdFlow;
  keysAt(instance: ModuleInstance): ListKeys | NoKeys;
}

/** The blocks that must be converted for a source to have its keys. */
export function blocksKeying({ owner, idFlow }: KeySource): Declaration[] {
  return [owner, ...(idFlow ? producersOf(idFlow) : [])];
}

/** Whether the keys are made of what the items hold, and are not those of a map or of other instances. */
export function isKeyedByValues({ selector, idFlow }: KeySource): boolean {
  return idFlow ? idFlow.kind === "repeated" : !selector.isMap;
}

/** Whether two blocks of a module have the same key at the same position, whatever the inputs. */
export function haveSameKeys(a: KeySource, b: KeySource | undefined): boolean {
  const describe = ({ selector, idFlow }: KeySource): string =>
    JSON.stringify([selector.id, keyExpression(selector, "item"), !idFlow]);
  return b !== undefined && (a === b || describe(a) === describe(b));
}

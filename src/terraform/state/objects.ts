import type { Value } from "../../evaluate/value.ts";
import { type Address, prefixText } from "../address/address.ts";
import type { State } from "./state.ts";

/** One object of a managed resource. */
export interface StoredObject {
  /** Where the state has it. */
  readonly address: Address;
  readonly attributes: Value;
}

export function objectsOf(state: State): StoredObject[] {
  return state.resources
    .filter(({ address }) => !address.startsWith("data."))
    .flatMap(({ module, address: block }) =>
      state.instances(prefixText(module), block).map((instance) => ({
        address: [...module, { block, key: instance.key }],
        get attributes(): Value {
          return instance.attributes;
        },
      })),
    );
}

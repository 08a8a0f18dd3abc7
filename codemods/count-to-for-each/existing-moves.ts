import { addressText, withoutKeys } from "../../src/terraform/address.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import { addTo, memo } from "../../src/terraform/memo.ts";
import type { Module } from "../../src/terraform/module.ts";

export interface ExistingMove {
  from: string;
  to: string;
  block: Declaration;
}

const movesByModule = new WeakMap<Module, Map<string, ExistingMove[]>>();

function indexMoves(module: Module): Map<string, ExistingMove[]> {
  const index = new Map<string, ExistingMove[]>();
  for (const block of module.blocksOfKind("moved")) {
    const [from, to] = ["from", "to"].map((name) => block.argument(name)).map((end) => end && addressText(end.node));
    if (from === undefined || to === undefined) continue;
    for (const address of new Set([withoutKeys(from), withoutKeys(to)])) addTo(index, address, { from, to, block });
  }
  return index;
}

/** A module's `moved` blocks that have an address, which is given without keys, at either end. */
export function movesAbout(module: Module, address: string): ExistingMove[] {
  return memo(movesByModule, module, () => indexMoves(module)).get(address) ?? [];
}

/** A block's address, and those that `moved` blocks say it had in the same module, newest first. */
export function namesOf({ module, address }: Declaration): string[] {
  const names = new Set([address]);
  for (const name of names) {
    for (const { from, to } of movesAbout(module, name))
      if (to === name && /^[^.[]+\.[^.[]+$/.test(from)) names.add(from);
  }
  return [...names];
}

import { type Address, blockPath, formatAddress } from "../../../terraform/address/address.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import { ModulePath } from "../../../terraform/config/module-path.ts";
import type { Module } from "../../../terraform/config/module.ts";
import type { Project } from "../../../terraform/config/project.ts";
import { addressesFromCallers } from "../../../terraform/deployments/callers.ts";
import { type GraphNode, nodeAt } from "../../../terraform/graph/graph.ts";
import type { Move } from "../../fix.ts";
import { blocksAlong } from "../../moves/blocks-along.ts";
import { movesAbout } from "../../moves/existing-moves.ts";
import { movesAllInstances } from "../../moves/statements.ts";

/** Whether a `moved` block in a caller brought a block into its module, as when it was extracted. */
export function wasMovedBetweenModules(block: Declaration): boolean {
  return addressesFromCallers(block).some(
    ({ module, address }) => module !== block.module && movesAbout(module, address).some(movesAllInstances),
  );
}

/** Where a module's `moved` blocks say that a whole block was, newest first. A step with no key stands for any. */
export function formerAddresses(module: Module, current: Address): Address[] {
  const addresses = new Map([[formatAddress(current), current]]);
  for (const address of addresses.values()) {
    const arrives = ({ to }: Move): boolean =>
      blockPath(to) === blockPath(address) && address.every(({ key }, at) => key === undefined || key === to[at]?.key);
    for (const { from } of movesAbout(module, blockPath(address)).filter(movesAllInstances).filter(arrives))
      addresses.set(formatAddress(from), from);
  }
  return [...addresses.values()].slice(1);
}

function nodeBelow(path: ModulePath | undefined, address: Address): GraphNode | undefined {
  return blocksAlong(path, address)[address.length - 1];
}

function formerPath({ parent, call, module }: ModulePath, applied: Project): ModulePath | undefined {
  if (!parent || !call) return ModulePath.startingAt(applied.module(module.dir));
  const former = formerNode(nodeAt(parent, call), applied);
  return former?.path.child(former.declaration);
}

/** The same block in the applied code, where it may have had another name or been in another module. */
export function formerNode({ path, declaration }: GraphNode, applied: Project): GraphNode | undefined {
  let found = nodeBelow(formerPath(path, applied), [{ block: declaration.address }]);
  for (let base: ModulePath | undefined = path; base && !found; base = base.parent) {
    const current = [...path.calls.slice(base.calls.length), declaration].map(({ address }) => ({ block: address }));
    for (const address of formerAddresses(base.module, current))
      found ??= nodeBelow(formerPath(base, applied), address);
  }
  return found;
}

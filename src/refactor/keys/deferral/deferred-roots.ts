import { chainAddress, type Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { pathsTo } from "../../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import { movesHomeOf } from "../../../terraform/terragrunt/unit.ts";
import { isExample, isPublished } from "./published.ts";

/** A root or a Terragrunt unit that is left without moves for a block. */
export interface DeferredRoot {
  folder: Module;
  /** The block as the root addresses it, without keys. */
  address: string;
  /** A published module gets no guard, since its callers have moves of their own. Nor do its examples. */
  isPublished: boolean;
}

export function deferredRoots(block: Declaration, deferredIn: readonly Module[]): DeferredRoot[] {
  const { project } = block.module;
  const deployments = deploymentsIn(project);
  return (deferredIn.length > 0 ? pathsTo(block.module) : []).flatMap(({ top, calls }) => {
    const chain = [...calls, block];
    const isDeferred = chain.some(
      ({ module }) => deferredIn.includes(module) && (module === top || !isPublished(module)),
    );
    const address = chainAddress(chain);
    return [...new Set(deployments.of(top).map((one) => movesHomeOf(project, one)))]
      .filter((folder) => isDeferred || deferredIn.includes(folder))
      .map((folder) => ({ folder, address, isPublished: isPublished(top) || isExample(top, chain) }));
  });
}

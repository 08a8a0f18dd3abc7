import { SourceError } from "../../hcl/source-error.ts";
import { chainAddress, type Declaration } from "../config/declaration.ts";
import { cycleAt, ModulePath } from "../config/module-path.ts";
import type { Module } from "../config/module.ts";
import { separateUnitsOf } from "../terragrunt/units.ts";
import { deploymentsIn } from "./deployments.ts";

const MAX_PATHS_TO_MODULE = 10_000;

const pathsByModule = new WeakMap<Module, ModulePath[]>();

/** Every chain of calls from a root down to a module. */
export function pathsTo(module: Module, below: readonly Module[] = []): ModulePath[] {
  return pathsByModule.getOrInsertComputed(module, () => {
    const [{ calls }, deployments] = [module.project, deploymentsIn(module.project)];
    const paths = calls.callersOf(module).flatMap((call) => {
      if (below.includes(call.module) || call.module === module) throw cycleAt(call);
      return pathsTo(call.module, [...below, module]).flatMap((path) => path.child(call) ?? []);
    });
    if (paths.length > MAX_PATHS_TO_MODULE) {
      throw new SourceError(module.dir, `it is called in more than the limit of ${MAX_PATHS_TO_MODULE} ways`);
    }
    return deployments.isRoot(module) ? [ModulePath.startingAt(module), ...paths] : paths;
  });
}

/** The modules from which a block can be addressed, each with the block's address there, without keys. */
export function addressesFromCallers(block: Declaration): { module: Module; address: string }[] {
  const points = new Map<string, { module: Module; address: string }>();
  for (const { calls, top } of pathsTo(block.module)) {
    const chain = [...calls, block];
    const fromTop = chainAddress(chain);
    for (const { folder } of separateUnitsOf(top))
      points.set(`${folder.dir}\0${fromTop}`, { module: folder, address: fromTop });
    for (const [depth, { module }] of chain.entries()) {
      const address = chainAddress(chain.slice(depth));
      points.set(`${module.dir}\0${address}`, { module, address });
    }
  }
  return [...points.values()];
}

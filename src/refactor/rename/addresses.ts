import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesWrittenIn, resolveAddress, type ResolvedStep } from "../../terraform/config/written-addresses.ts";
import {
  overridesIn,
  resolveTarget,
  type TestFile,
  type TestOverride,
} from "../../terraform/deployments/test-files.ts";
import type { Occurrences } from "./occurrences.ts";
import { copiedBlocks } from "./terragrunt.ts";

export function refuseSharedOverride(found: Occurrences, { file, block }: TestOverride): void {
  const problem = "is an override that also applies to the runs of another module";
  found.refuseAt(file, block, problem, "Move it into the run blocks that need it.", "shared-setting");
}

/** Finds the blocks of a module in the `moved`, `removed` and `import` blocks of some modules, and in tests' targets. */
export function findInAddresses(
  sought: ReadonlyMap<string, Occurrences>,
  modules: ReadonlySet<Module>,
  tests: readonly TestFile[],
): void {
  const foundFor = ({ module, address }: ResolvedStep): Occurrences | undefined =>
    sought.get(address)?.module === module ? sought.get(address) : undefined;

  const search = (module: Module, holder: Declaration, block = holder.block): void => {
    for (const step of addressesWrittenIn(block).flatMap((node) => resolveAddress(module, node))) {
      foundFor(step)?.addLast(holder.file, step.node, { moved: holder.kind === "moved" ? holder : undefined });
    }
  };
  for (const module of modules) {
    for (const holder of ["moved", "removed", "import"].flatMap((kind) => module.blocksOfKind(kind))) {
      search(module, holder);
    }
    for (const holder of copiedBlocks(module)) search(module, holder);
  }
  for (const { holder, module } of tests.flatMap(({ runs }) => runs)) {
    const options = holder.block.blocks.find(({ type }) => type === "plan_options");
    if (module && options) search(module, holder, options);
  }

  for (const override of overridesIn(tests)) {
    const targets = resolveTarget(override);
    for (const step of targets.flat()) {
      const found = foundFor(step);
      found?.addLast(override.file, step.node);
      if (found && !targets.every((steps) => steps.some((other) => foundFor(other) === found))) {
        refuseSharedOverride(found, override);
      }
    }
  }
}

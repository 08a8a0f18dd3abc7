import path from "node:path";
import { attributeOf } from "../../../hcl/access.ts";
import type { Attribute, Block } from "../../../hcl/syntax.ts";
import { referencesIn } from "../../../terraform/config/references.ts";
import type { TestFile, TestRun } from "../../../terraform/deployments/test-files.ts";
import { autoVarFiles } from "../../../terraform/repository/file-kinds.ts";
import { addLabel } from "../declarations.ts";
import type { Occurrences } from "../occurrences.ts";

function settingsIn(blocks: readonly Block[], name: string): Attribute[] {
  return blocks.flatMap((block) => (block.type === "variables" && attributeOf(block, name)) || []);
}

/** Whether a run's module has a variable of the name too. One from a registry is taken not to. */
function declares({ module }: TestRun, name: string): boolean {
  return module?.hasVariable(name) === true;
}

/** A run of another module keeps its own variable of the name, but can read the test file's. */
function findInOtherRun(found: Occurrences, run: TestRun, isSetForAll: boolean): void {
  const { name, address } = found;
  const { file, block } = run.holder;
  if (isSetForAll && run.module) found.alsoFed.add(run.module);
  const isSetByRun = settingsIn(block.blocks, name).length > 0;
  if (isSetForAll && declares(run, name) && !isSetByRun) {
    const problem = `runs another module that also takes ${name} from the variables of the whole test`;
    found.refuseAt(file, block, problem, `Set ${name} in the variables block of that run.`, "shared-setting");
  }
  for (const reference of referencesIn(run.holder).filter((one) => one.address === address)) {
    // An assertion reads the run's own variable, if there is one. A `variables` block reads the file's.
    const readsFile = reference.blocks[0]?.type === "variables" || !(isSetByRun || declares(run, name));
    if (readsFile) found.addLast(file, reference.node);
  }
}

/**
 * A test file has variables of its own, which feed every run whose module has one of that name. Where they feed the
 * module of the renamed variable, they are renamed in the whole file. `varFiles` are the var files that set it.
 */
export function findTestVariables(found: Occurrences, test: TestFile, varFiles: readonly string[]): void {
  const { name, address, module } = found;
  const { file, home, runs, shared } = test;
  const isInVarFile = varFiles.some(
    (varFile) =>
      [home.dir, path.dirname(file.path)].includes(path.dirname(varFile)) &&
      autoVarFiles([path.basename(varFile)]).length > 0,
  );
  const own = runs.filter((run) => run.module === module);
  if (own.length === 0 && !isInVarFile) return;
  for (const { holder } of own) {
    for (const setting of settingsIn(holder.block.blocks, name)) found.addFirst(file, setting);
  }

  const sharedBlocks = shared.map(({ block }) => block);
  const settings = settingsIn(sharedBlocks, name);
  const declared = sharedBlocks.filter(({ type, labels }) => type === "variable" && labels[0] === name);
  for (const setting of settings) found.addFirst(file, setting);
  for (const block of declared) addLabel(found, file, block, false);
  for (const reference of shared.flatMap(referencesIn)) {
    if (reference.address === address) found.addLast(file, reference.node);
  }

  const isSetForAll = isInVarFile || settings.length + declared.length > 0;
  for (const run of runs) if (run.module !== module) findInOtherRun(found, run, isSetForAll);
}

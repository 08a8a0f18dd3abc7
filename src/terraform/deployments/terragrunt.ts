import path from "node:path";
import type { Deployment, VariableFlag } from "../config/inputs.ts";
import type { Module } from "../config/module.ts";
import { unitsOf } from "../terragrunt/units.ts";
import { isExampleOrTest } from "./examples.ts";
import { keepsLocalState } from "./local-states.ts";
import { isNamed } from "./usage.ts";
import { hasOwnVarFiles, nearestModuleDir, varFilesOf, variablesSetBy } from "./var-files.ts";

/** One deployment for each unit that runs a root. `--var` and `--var-file` are for a unit that is named alone. */
export function unitDeployments(root: Module): Deployment[] {
  const units = unitsOf(root);
  const { flags } = root.project.options.inputs;
  const named = flags.length > 0 && units.length > 1 ? units.filter(({ dir }) => isNamed(root.project, dir)) : units;
  const fits = (flag: VariableFlag): boolean =>
    "file" in flag ? variablesSetBy(root, flag.file).length > 0 : root.hasVariable(flag.name);
  return units.map((unit) => ({
    dir: root.dir,
    unit: unit.file,
    flags: named.length === 1 && named[0] === unit ? flags.filter(fits) : [],
  }));
}

/** Whether a module that units run from elsewhere has a state, or var files of its own that no unit reads. */
export function isAlsoRunDirectly(root: Module): boolean {
  const units = unitsOf(root);
  if (units.some(({ dir }) => dir === root.dir)) return false;
  if (keepsLocalState(root)) return true;
  if (!hasOwnVarFiles(root)) return false;
  const read = new Set(units.flatMap((unit) => unit.inputFiles(root)));
  const isOwn = (file: string): boolean =>
    nearestModuleDir(root.project, file) === root.dir && !isExampleOrTest(root, path.dirname(file));
  return varFilesOf(root).some((file) => isOwn(file) && !read.has(file));
}

import path from "node:path";
import { attributeOf, literalOf } from "../../../hcl/access.ts";
import { type Inputs, varFilesPassed } from "../../../terraform/config/inputs.ts";
import type { Module } from "../../../terraform/config/module.ts";
import { deploymentsIn } from "../../../terraform/deployments/deployments.ts";
import { whyPublished } from "../../../terraform/deployments/usage.ts";
import { nearestModuleDir, varFilesOf } from "../../../terraform/deployments/var-files.ts";
import { varFileValues } from "../../../terraform/instances/variables.ts";
import { autoVarFiles, isVarFile } from "../../../terraform/repository/file-kinds.ts";
import { realPath } from "../../../terraform/repository/files.ts";
import { unitsOf } from "../../../terraform/terragrunt/units.ts";
import type { Occurrences } from "../occurrences.ts";

function declaredDeployments({ project, dir }: Module): Inputs["declared"] {
  return project.options.inputs.declared.filter((deployment) => deployment.dir === dir);
}

/** The var files that the user says a module is deployed with, in `.tfmod.hcl`. Nothing if the user does not say. */
function declaredVarFiles(module: Module): string[] | undefined {
  const declared = declaredDeployments(module);
  return declared.length > 0 ? declared.flatMap(varFilesPassed) : undefined;
}

function varFilesBelow({ project, dir }: Module): string[] {
  return project.inventory.varFiles.filter((file) => file.startsWith(dir) && nearestModuleDir(project, file) === dir);
}

/** The var files that may be passed to a module, with their links resolved. */
function varFilesPassedTo(module: Module, given: readonly string[] = []): string[] {
  const passed = declaredVarFiles(module) ?? (deploymentsIn(module.project).isRoot(module) ? varFilesOf(module) : []);
  const ofUnits = unitsOf(module)
    .flatMap((unit) => unit.flags(module))
    .flatMap((flag) => ("file" in flag ? flag.file : []));
  const files = [...varFilesBelow(module), ...passed, ...ofUnits, ...given];
  return [...new Set(files.map((file) => realPath(file) ?? file))];
}

function sets({ module: { project }, name }: Occurrences, file: string): boolean {
  const mayHold = file.endsWith(".json") || project.files.readLoosely(file).includes(name);
  return mayHold && varFileValues(project, file).has(name);
}

/**
 * Whether a root may be given a var file that lies with another module, as in `-var-file=../network/common.tfvars`.
 * It would lose the value in silence.
 */
function mayBorrow(root: Module, file: string): boolean {
  if (declaredVarFiles(root) || whyPublished(root) || autoVarFiles([path.basename(file)]).length > 0) return false;
  return [...varFileValues(root.project, file).keys()].every((name) => root.hasVariable(name));
}

/** Another root that has a variable of the same name, and may take its value from a file. */
function otherReaderOf(found: Occurrences, file: string): Module | undefined {
  const { project } = found.module;
  return project.inventory.moduleFolders
    .map((dir) => project.module(dir))
    .filter((other) => other !== found.module && other.hasVariable(found.name) && deploymentsIn(project).isRoot(other))
    .find((other) => {
      const own = varFilesPassedTo(other).filter((passed) => sets(found, passed));
      return own.includes(file) || (own.length === 0 && mayBorrow(other, file));
    });
}

/** Another module that would take a variable's value under a new name, from a setting that both are passed. */
export function otherTakerOf(found: Occurrences, newName: string): Module | undefined {
  const { project } = found.module;
  const files = new Set(found.all.map(({ file }) => file.path).filter(isVarFile));
  const modules = files.size > 0 ? project.inventory.moduleFolders.map((dir) => project.module(dir)) : [];
  return [...found.alsoFed, ...modules]
    .filter((other) => other !== found.module && other.hasVariable(newName))
    .find((other) => found.alsoFed.has(other) || varFilesPassedTo(other).some((file) => files.has(file)));
}

/** Finds a variable in var files, and gives their paths. */
export function findInVarFiles(found: Occurrences): string[] {
  const { module, name } = found;
  const { project } = module;
  const given = deploymentsIn(project).isRoot(module) ? varFilesPassed(project.options.inputs) : [];
  const paths = varFilesPassedTo(module, given).filter((file) => sets(found, file));
  for (const file of paths.flatMap((varFile) => project.file(varFile) ?? [])) {
    const setting = file.body.attributes.find((attribute) => attribute.name === name)!;
    found.addFirst(file, setting);
    const other = otherReaderOf(found, file.path);
    if (!other) continue;
    const problem = `may also set the variable ${name} of ${other.name}, which keeps its name`;
    const nextStep = "Give each root a var file of its own for it, or list both roots' deployments in .tfmod.hcl.";
    found.refuseAt(file, setting, problem, nextStep, "shared-setting");
  }
  return paths;
}

/** Finds a variable in the `vars` of the module's deployments in `.tfmod.hcl`. */
export function findInConfiguration(found: Occurrences): void {
  const { project, dir } = found.module;
  const declared = declaredDeployments(found.module);
  for (const file of new Set(declared.flatMap(({ declaredIn }) => (declaredIn && project.file(declaredIn)) || []))) {
    for (const block of file.body.blocks.filter(({ type }) => type === "deployment")) {
      const vars = attributeOf(block, "vars")?.value;
      if (vars?.kind !== "object" || project.files.resolve(path.dirname(file.path), block.labels[0]!) !== dir) continue;
      for (const { key } of vars.entries) if (literalOf(key) === found.name) found.addKey(file, key);
    }
  }
}

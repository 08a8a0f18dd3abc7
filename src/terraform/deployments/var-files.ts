import path from "node:path";
import { leniently } from "../../hcl/source-error.ts";
import type { VariableFlag } from "../config/inputs.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { constantValue, varFileValues, variableValue } from "../instances/variables.ts";
import { autoVarFiles, isConfigFile, isTestFile } from "../repository/file-kinds.ts";
import { isInside } from "../repository/files.ts";
import type { Inventory } from "../repository/inventory.ts";
import { isExampleOrTest } from "./examples.ts";

const MAX_COMBINATIONS = 64;
const EXAMPLE_FILE = /(^|[._-])(example|sample)\.tfvars|(^|\.)template\.tfvars/;

/** The nearest folder of Terraform code at or above a file. */
export function nearestModuleDir(project: Project, file: string): string | undefined {
  const { repository, files } = project;
  for (let folder = path.dirname(file); isInside(repository.root, folder); folder = path.dirname(folder)) {
    if (files.list(folder).files.some(isConfigFile)) return folder;
    if (folder === repository.root) break;
  }
  return undefined;
}

/** The var files that `terraform test` loads by itself from a folder of tests, on top of those of the module. */
export function testVarFiles(project: Project, folder: string): string[] {
  const { files } = project.files.list(folder);
  const isForTests = path.basename(folder) === "tests" && files.some(isTestFile);
  return isForTests ? autoVarFiles(files).map((name) => path.join(folder, name)) : [];
}

const groupsByInventory = new WeakMap<Inventory, Map<string | undefined, string[]>>();
const textsByProject = new WeakMap<Project, Map<string, string>>();

function varFilesByModule(project: Project): Map<string | undefined, string[]> {
  const isDeployed = (file: string): boolean =>
    !EXAMPLE_FILE.test(path.basename(file)) && !testVarFiles(project, path.dirname(file)).includes(file);
  return groupsByInventory.getOrInsertComputed(project.inventory, () =>
    Map.groupBy(project.inventory.varFiles.filter(isDeployed), (file) => nearestModuleDir(project, file)),
  );
}

/** The root's variables that a var file sets. */
export function variablesSetBy(root: Module, file: string): string[] {
  return [...varFileValues(root.project, file).keys()].filter((name) => root.declaration(`var.${name}`));
}

/** Whether var files beside a module or below it show that it is also deployed as it stands. */
export function hasOwnVarFiles(module: Module): boolean {
  return (varFilesByModule(module.project).get(module.dir) ?? []).some(
    (file) => !isExampleOrTest(module, path.dirname(file)) && variablesSetBy(module, file).length > 0,
  );
}

/** Whether a var file lies with another module, which declares every variable that the file sets in this root. */
export function belongsToOtherModule(root: Module, file: string, moduleDir: string | undefined): boolean {
  if (moduleDir === undefined || moduleDir === root.dir) return false;
  const other = root.project.module(moduleDir);
  return variablesSetBy(root, file).every((name) => other.hasVariable(name));
}

/** Whether Terraform would take a var file's values for a root's variables. */
function hasFittingTypes(root: Module, file: string): boolean {
  return [...varFileValues(root.project, file)].every(([name, expression]) => {
    const variable = root.declaration(`var.${name}`);
    return !variable || variableValue(variable, constantValue(expression)).kind !== "failure";
  });
}

/** Whether a var file that lies apart from a root is the root's. One beside other code must suit the two together. */
function fitsFromElsewhere(root: Module, file: string, moduleDir: string | undefined): boolean {
  if (variablesSetBy(root, file).length === 0 || belongsToOtherModule(root, file, moduleDir)) return false;
  if (moduleDir === undefined || isInside(moduleDir, root.dir)) return true;
  const other = root.project.module(moduleDir);
  return [...varFileValues(root.project, file).keys()].every(
    (name) => root.hasVariable(name) || other.hasVariable(name),
  );
}

/** The var files that may be passed to a root: beside it, below it, or elsewhere and setting its variables. */
export function varFilesOf(root: Module): string[] {
  const { project } = root;
  const names = root.declarations("variable").map(({ name }) => name);
  const texts = textsByProject.getOrInsertComputed(project, () => new Map());
  const mayMatch = (file: string): boolean => {
    if (project.options.textFilter === false || file.endsWith(".json")) return true;
    const text = texts.getOrInsertComputed(file, () => project.files.readLoosely(file));
    return names.some((name) => text.includes(name));
  };
  const isCandidate = (file: string, moduleDir: string | undefined): boolean => {
    const loadsByItself = path.dirname(file) === moduleDir && autoVarFiles([path.basename(file)]).length > 0;
    if (moduleDir === root.dir) return !loadsByItself;
    // What a root on another branch of the tree loads by itself is that root's alone.
    if (loadsByItself && !isInside(moduleDir, root.dir) && !isInside(root.dir, moduleDir)) return false;
    return mayMatch(file) && leniently(() => fitsFromElsewhere(root, file, moduleDir)) === true;
  };
  const candidates = [...varFilesByModule(project)].flatMap(([moduleDir, files]) =>
    files.filter((file) => isCandidate(file, moduleDir)),
  );
  return candidates.filter((file) => variablesSetBy(root, file).length > 0 && hasFittingTypes(root, file));
}

/**
 * The ways in which var files may be passed. Each is passed alone, or on top of others that set the required variables
 * which it leaves out, and on top of those that set only what no other file does, as a `common.tfvars` would.
 */
export function varFileCombinations(root: Module, files: readonly string[], required: readonly string[]): string[][] {
  const setBy = new Map(files.map((file) => [file, new Set(variablesSetBy(root, file))]));
  const sets = (file: string, name: string): boolean => setBy.get(file)?.has(name) === true;
  const overlaps = (a: string, b: string): boolean => !setBy.get(a)!.isDisjointFrom(setBy.get(b)!);
  const complete = (layers: string[]): string[][] => {
    const missing = required.find(
      (name) => !layers.some((file) => sets(file, name)) && files.some((file) => sets(file, name)),
    );
    if (missing === undefined) return [layers];
    const found: string[][] = [];
    for (const file of files.filter((other) => sets(other, missing))) {
      if (found.length < MAX_COMBINATIONS) found.push(...complete([file, ...layers]));
    }
    return found;
  };
  const shared = files.filter((file) => files.every((other) => other === file || !overlaps(file, other)));
  const starts = files.flatMap((file) => [[file], [...shared.filter((other) => other !== file), file]]);
  const distinct = new Map<string, string[]>();
  for (const layers of starts.flatMap(complete)) {
    const isOrdered = layers.some((a) => layers.some((b) => a !== b && overlaps(a, b)));
    distinct.set((isOrdered ? layers : layers.toSorted()).join("\0"), layers);
  }
  return [...distinct.values()];
}

/**
 * The deployments that named var files make. In `--var-file dev --var-file prod`, prod overrides dev, which is then
 * also a deployment by itself. A file that supplies a required variable for the later ones is only their base.
 */
export function overriddenSets(
  root: Module,
  flags: readonly VariableFlag[],
  required: readonly string[],
): VariableFlag[][] {
  const setBy = (flag: VariableFlag): string[] => ("file" in flag ? variablesSetBy(root, flag.file) : []);
  return flags.flatMap((flag, at) => {
    const rivals = flags.slice(at + 1).filter((later) => setBy(later).some((name) => setBy(flag).includes(name)));
    const others = flags.filter((other) => other !== flag).flatMap(setBy);
    const isBase = setBy(flag).some((name) => required.includes(name) && !others.includes(name));
    return rivals.length === 0 || isBase ? [] : [flags.filter((other) => !rivals.includes(other))];
  });
}

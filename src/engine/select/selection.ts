import path from "node:path";
import { ErrorLog } from "../../hcl/error-log.ts";
import type { HclFile } from "../../hcl/file.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { Project } from "../../terraform/config/project.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { nearestModuleDir, varFilesOf, variablesSetBy } from "../../terraform/deployments/var-files.ts";
import { nodeAt, reachability } from "../../terraform/graph/graph.ts";
import { varFileValues } from "../../terraform/instances/variables.ts";
import { autoVarFiles, isConfigFile, isUnitFile, isVarFile } from "../../terraform/repository/file-kinds.ts";
import { inventoryOf } from "../../terraform/repository/inventory.ts";
import type { Unit } from "../../terraform/terragrunt/unit.ts";
import { unitsIn } from "../../terraform/terragrunt/units.ts";
import type { Scope } from "../run/scope.ts";
import { possibleReaders } from "./readers.ts";

/** The blocks, as written, that the named paths choose and some codemod may have something to say about. */
export function selectBlocks(scope: Scope, errors: ErrorLog): Declaration[] {
  const { project, target, options } = scope;
  const selected = new Set<Declaration>();
  const wholeModules = new Set<Module>();

  const isWanted = (block: Declaration): boolean =>
    options.registry.chosen.some((codemod) => scope.triggers(codemod, block));

  const take = (block: Declaration): void => {
    if (isWanted(block)) selected.add(block);
    if (block.kind !== "module") return;
    const callee = errors.attempt(() => project.calls.calleeOf(block.module.owner(block)));
    if (callee) wholeModules.add(callee);
  };

  const takeFile = (name: string): HclFile[] => {
    if (scope.whyOutOfBounds(name)) return [];
    const taken = errors.attempt(() => {
      const file = project.file(name);
      if (!file) return [];
      project.module(path.dirname(name)).blocksIn(file).forEach(take);
      scope.ignores.inFile(file);
      return [file];
    });
    return taken ?? [];
  };

  const namedByModule = new Map<Module, string[]>();
  const named = [...target.files, ...project.repository.linksTo(target.files)];
  for (const file of named) {
    if (isConfigFile(path.basename(file))) namedByModule.getOrInsert(project.module(path.dirname(file)), []).push(file);
    else
      for (const dir of errors.attempt(() => foldersFedBy(project, file)) ?? []) wholeModules.add(project.module(dir));
  }
  for (const [module, names] of namedByModule) {
    const files = names.flatMap(takeFile);
    const isCandidate = (block: Declaration): boolean =>
      (block.kind === "module" || isWanted(block)) && !scope.whyOutOfBounds(block.file.path);
    if (files.length > 0) errors.attempt(() => readersOf(module, files, isCandidate).forEach(take));
  }
  const unitFolders: string[] = [];
  for (const folder of target.folders) {
    const { moduleFolders, hclFiles } =
      folder === project.repository.root ? project.inventory : inventoryOf(project.repository, project.files, folder);
    for (const dir of moduleFolders) wholeModules.add(project.module(dir));
    unitFolders.push(...hclFiles.filter((file) => isUnitFile(path.basename(file))).map((file) => path.dirname(file)));
  }
  for (const module of errors.attempt(() => modulesRunFrom(project, unitFolders, named)) ?? [])
    wholeModules.add(module);
  // The set grows as calls are met.
  for (const module of wholeModules) {
    options.onProgress?.(`reading ${module.name}`);
    const names = errors.attempt(() => project.files.list(module.dir).files.filter(isConfigFile)) ?? [];
    for (const name of names) takeFile(module.dir + path.sep + name);
  }
  return [...selected];
}

/** The modules of the Terragrunt units that lie in some folders, or take their inputs from the named files. */
function modulesRunFrom(project: Project, unitFolders: readonly string[], files: readonly string[]): Module[] {
  const dataFiles = files.filter((file) => !isConfigFile(path.basename(file)));
  if (dataFiles.length + unitFolders.length === 0) return [];
  // A unit reads a file by its name, or through `fileset` on its folder.
  const read = new Set(dataFiles.flatMap((file) => [file, path.dirname(file)]));
  const folders = new Set([...unitFolders, ...read]);
  const isChosen = (unit: Unit, module: Module): boolean =>
    folders.has(unit.dir) || (read.size > 0 && unit.inputFiles(module).some((file) => read.has(file)));
  return [...unitsIn(project).byModule]
    .filter(([dir, units]) => units.some((unit) => isChosen(unit, project.module(dir))))
    .map(([dir]) => project.module(dir));
}

/** The modules that a var file or a data file may feed. */
function foldersFedBy(project: Project, file: string): string[] {
  const moduleDir = nearestModuleDir(project, file);
  const nearest = moduleDir === undefined ? [] : [moduleDir];
  if (!isVarFile(file)) return nearest;
  varFileValues(project, file);
  const { declared } = project.options.inputs;
  const configured = declared.filter(({ flags }) => flags.some((flag) => "file" in flag && flag.file === file));
  const feedsNearest =
    moduleDir !== undefined &&
    (autoVarFiles([path.basename(file)]).length > 0 || variablesSetBy(project.module(moduleDir), file).length > 0);
  const unrelated = new ErrorLog();
  const isFed = (root: Module): boolean =>
    variablesSetBy(root, file).length > 0 && deploymentsIn(project).isRoot(root) && varFilesOf(root).includes(file);
  const others = feedsNearest ? [] : project.inventory.moduleFolders;
  return [
    ...nearest,
    ...configured.map(({ dir }) => dir),
    ...others.filter((dir) => unrelated.attempt(() => isFed(project.module(dir)))),
  ];
}

/** The candidates in a module's other files that read, however indirectly, something that the given files declare. */
function readersOf(module: Module, named: HclFile[], isCandidate: (block: Declaration) => boolean): Declaration[] {
  const possible = module.project.options.textFilter === false ? undefined : possibleReaders(named, module.files);
  const candidates = module.files
    .filter((file) => !named.includes(file))
    .flatMap((file) => module.blocksIn(file))
    .filter((block) => (possible?.has(block.outline) ?? true) && isCandidate(block));

  const top = ModulePath.startingAt(module);
  const readsNamed = reachability(({ declaration }) =>
    [declaration, ...declaration.overrides].some(({ file }) => named.includes(file)),
  );
  return candidates.filter((block) => readsNamed(nodeAt(top, module.owner(block))));
}

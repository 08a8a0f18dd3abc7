import path from "node:path";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { isRemote, mayLeadTo, subfolderOf, UNKNOWN_PART } from "../config/source-patterns.ts";
import { isInside } from "../repository/files.ts";
import { unitFileIn } from "./config.ts";
import { type Unit, unitAt } from "./unit.ts";

/** A repository's Terragrunt units, by what they run. */
interface UnitIndex {
  all: Unit[];
  /** By the folder of the module that they run. */
  byModule: Map<string, Unit[]>;
  /** The module that each runs, by the unit's folder. */
  moduleByFolder: Map<string, Module>;
  /** The units whose source is remote, or not wholly known. */
  others: Unit[];
  /** The files that some unit includes. */
  included: Set<string>;
}

const indexes = new WeakMap<Project, UnitIndex>();

function indexUnits(project: Project): UnitIndex {
  const files = project.inventory.hclFiles.filter((file) => file === unitFileIn(project, path.dirname(file)));
  const candidates = files.map((file) => unitAt(project, file));
  // A terragrunt.hcl that the units below it include is their shared part, and is not run itself.
  const parents = new Set(
    candidates.flatMap(({ dir, includedFiles }) => includedFiles.filter((file) => isInside(path.dirname(file), dir))),
  );
  const index: UnitIndex = {
    all: candidates.filter(({ file }) => !parents.has(file)),
    byModule: new Map(),
    moduleByFolder: new Map(),
    others: [],
    included: new Set(candidates.flatMap(({ includedFiles }) => includedFiles)),
  };
  for (const unit of index.all) {
    const [source, ...rest] = unit.sources;
    const isPath = source !== undefined && rest.length === 0 && !isRemote(source) && !source.includes(UNKNOWN_PART);
    const dir = isPath ? project.files.resolve(unit.dir, source) : undefined;
    if (dir === undefined) index.others.push(unit);
    else {
      index.byModule.getOrInsert(dir, []).push(unit);
      index.moduleByFolder.set(unit.dir, project.module(dir));
    }
  }
  return index;
}

export function unitsIn(project: Project): UnitIndex {
  return indexes.getOrInsertComputed(project, indexUnits);
}

/** The Terragrunt units that run a module as their root. */
export function unitsOf({ project, dir }: Module): Unit[] {
  return unitsIn(project).byModule.get(dir) ?? [];
}

/** The units that run a module from a folder of their own, which then takes their moves. */
export function separateUnitsOf(module: Module): Unit[] {
  return unitsOf(module).filter(({ dir }) => dir !== module.dir);
}

/** The module into which Terragrunt copies a folder's files, if the folder is a unit with a source here. */
export function moduleRunBy({ project, dir }: Module): Module | undefined {
  if (!unitFileIn(project, dir)) return undefined;
  const module = unitsIn(project).moduleByFolder.get(dir);
  return module?.dir === dir ? undefined : module;
}

/** Whether a folder is a unit whose files Terragrunt copies into a module, be that here or fetched. */
export function isCopiedIntoModule(folder: Module): boolean {
  const { project, dir } = folder;
  if (!unitFileIn(project, dir)) return false;
  return moduleRunBy(folder) !== undefined || unitsIn(project).others.some((unit) => unit.dir === dir);
}

/** The units that copy a folder's files to where Terraform runs: the folder's own unit, or all that run its module. */
export function unitsCopying(folder: Module): Unit[] {
  return isCopiedIntoModule(folder)
    ? [unitAt(folder.project, unitFileIn(folder.project, folder.dir)!)]
    : unitsOf(folder);
}

/** Whether a unit fetches a module by a URL that ends in its path, and so may pin another version of it. */
export function isRunRemotely({ project, name }: Module): boolean {
  return unitsIn(project).others.some(({ sources }) =>
    sources.some((source) => isRemote(source) && subfolderOf(source) === name),
  );
}

/** A unit whose source is not wholly known, and may be a module. */
export function unitThatMayRun({ project, dir }: Module): Unit | undefined {
  return unitsIn(project).others.find((unit) => unit.sources.some((source) => mayLeadTo(source, unit.dir, dir)));
}

/** What a folder that the user names stands for: a root, and the unit that runs it if the folder is one. */
export function rootAndUnitIn(folder: Module): { dir: string; unit?: string } {
  return { dir: (moduleRunBy(folder) ?? folder).dir, unit: unitFileIn(folder.project, folder.dir) };
}

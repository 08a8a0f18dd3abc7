import path from "node:path";
import { leniently } from "../../hcl/source-error.ts";
import type { Module } from "../config/module.ts";
import { Project } from "../config/project.ts";
import { backendOf } from "../config/settings.ts";
import { isInside } from "../repository/files.ts";
import { Repository } from "../repository/repository.ts";
import { isRunRemotely, unitsOf, unitThatMayRun } from "../terragrunt/units.ts";
import { isExampleOrTest } from "./examples.ts";
import { keepsLocalState } from "./local-states.ts";
import { hasOwnVarFiles } from "./var-files.ts";

/** Whether a `run` block in a test file of a folder above has the module as its source. */
function isRunByTest({ project, dir }: Module): boolean {
  for (let above = dir; above !== project.repository.root && above !== path.dirname(above);) {
    above = path.dirname(above);
    const sources = project.module(above).testFiles.flatMap(({ text }) => [...text.matchAll(/"(\.\/[^"]*)"/g)]);
    if (sources.some(([, source = ""]) => path.resolve(above, source) === dir)) return true;
  }
  return false;
}

function isUnderModules({ project, name, dir }: Module): boolean {
  const { isGit } = project.repository;
  // Without git, what is above the working directory is all that tells a module from a root.
  return (isGit ? name : dir)
    .split(/[/\\]/)
    .slice(isGit ? 0 : -3)
    .includes("modules");
}

/** Whether a module has what only a root needs. It is then a root even where something calls it. */
function isDeployedAsItStands(module: Module): boolean {
  const hasBackendFile = module.project.files.list(module.dir).files.some((name) => name.endsWith(".tfbackend"));
  if (hasBackendFile || keepsLocalState(module) || backendOf(module) !== undefined) return true;
  return !isUnderModules(module) && (hasOwnVarFiles(module) || configuresProvider(module));
}

/** A `provider` block with settings. One that has only an alias or a version is how old modules ask for a provider. */
function configuresProvider(module: Module): boolean {
  return module
    .blocksOfKind("provider")
    .some(
      ({ block }) =>
        block.blocks.length > 0 || block.attributes.some(({ name }) => name !== "alias" && name !== "version"),
    );
}

/** Whether the paths that the user gave name a folder, a file in it or a folder above it. */
export function isNamed({ options }: Project, dir: string): boolean {
  return options.inputs.paths.some((named) => isInside(named, dir) || path.dirname(named) === dir);
}

function isDeclared({ project, dir }: Module): boolean {
  return project.options.inputs.declared.some((deployment) => deployment.dir === dir);
}

/**
 * Whether a folder shows itself to be a root: by a backend, a provider's settings, var files, a state, a Terragrunt
 * unit or a deployment in `.tfmod.hcl`. A folder that only lacks callers may be a module whose callers are elsewhere.
 */
export function isEvidentRoot(module: Module): boolean {
  if (whyPublished(module)) return false;
  return isDeclared(module) || unitsOf(module).length > 0 || isDeployedAsItStands(module);
}

/** The registry asks for a repository named `terraform-aws-vpc`, with the module at its top and `examples` below. */
function hasRegistryLayout(module: Module): boolean {
  const { project, dir } = module;
  if (dir !== project.repository.root || isDeployedAsItStands(module)) return false;
  const isExample = (folder: string): boolean => isInside(path.join(dir, "examples"), folder);
  return /^terraform-[a-z0-9]+-./.test(path.basename(dir)) || project.inventory.moduleFolders.some(isExample);
}

function foldersUsing(module: Module): string[] {
  const callers = module.project.calls.callersOf(module).map((call) => call.module);
  return [...callers, ...unitsOf(module)].map(({ dir }) => dir);
}

const outerProjects = new WeakMap<Repository, Project | undefined>();

/** Whether a module lies in a submodule or a nested clone, and the repository around that uses it. Others may too. */
function isUsedAcrossRepositories(module: Module): boolean {
  const { repository, options } = module.project;
  const inner = repository.inner.find(({ root }) => isInside(root, module.dir));
  if (inner) return foldersUsing(module).some((dir) => !isInside(inner.root, dir));
  const outer = outerProjects.getOrInsertComputed(repository, () => {
    const around = repository.outer;
    const inputs = { paths: [], flags: [], workspaces: [], states: [], declared: [], env: options.inputs.env };
    return around && new Project(around, { inputs });
  });
  const users = outer && leniently(() => foldersUsing(outer.module(module.dir)));
  return users?.some((dir) => !isInside(repository.root, dir)) ?? false;
}

const publishedReasons = new WeakMap<Module, string | undefined>();

/** Why a module's real callers must be somewhere else, as a clause. No one deployment's keys belong in such a module. */
export function whyPublished(module: Module): string | undefined {
  return publishedReasons.getOrInsertComputed(module, signOfPublishing);
}

const REGISTRY_LAYOUT = "it is a published module, which is laid out as the registry asks";

function signOfPublishing(module: Module): string | undefined {
  const { calls } = module.project;
  if (calls.isCalledRemotely(module) || isRunRemotely(module))
    return "it is a published module, which is also called by URL";
  if (isUsedAcrossRepositories(module)) return "it is a published module, which code in another repository uses";
  const users = foldersUsing(module);
  if (isDeclared(module)) return undefined;
  const isShownInExamples = users.some((dir) => isInside(path.join(module.dir, "examples"), dir));
  if (users.some((dir) => !isExampleOrTest(module, dir)))
    return isShownInExamples && hasRegistryLayout(module) ? REGISTRY_LAYOUT : undefined;
  if (users.length > 0 || isRunByTest(module)) return "it is a published module, which only examples or tests call";
  if (isUnderModules(module)) return "it is a published module, which lies under modules/ and has no caller here";
  return hasRegistryLayout(module) ? REGISTRY_LAYOUT : undefined;
}

/** Whether a Terragrunt unit runs a module, or may: from here, by URL, or by a source that is not known. */
export function isUsedByTerragrunt(module: Module): boolean {
  return unitsOf(module).length > 0 || isRunRemotely(module) || unitThatMayRun(module) !== undefined;
}

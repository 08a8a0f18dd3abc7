import path from "node:path";
import type { Declaration } from "./declaration.ts";
import { isInside } from "./files.ts";
import { memo } from "./memo.ts";
import type { Module } from "./module.ts";
import type { Project } from "./project.ts";

/** Folders whose calls show how a module can be used, not where it is. */
const SHOWCASE = /^[._]?(examples?|tests?|testing|fixtures?|samples?|wrappers)$/;

function isShowcase(call: Declaration, callee: Module): boolean {
  return path
    .relative(callee.dir, call.module.dir)
    .split(path.sep)
    .some((name) => SHOWCASE.test(name));
}

/** Why a module's real callers must be somewhere else, as a clause. */
export function whyPublished(module: Module): string | undefined {
  const { calls, repository } = module.project;
  const callers = calls.callersOf(module);
  if (calls.isCalledRemotely(module)) return "it is a published module, which is also called by URL";
  if (callers.length > 0) {
    const isUsed = callers.some((call) => !isShowcase(call, module));
    return isUsed ? undefined : "it is a published module, which only examples or tests call";
  }
  // Without git, what is above the working directory is all that tells a module from a root.
  const folders = (repository.isGit ? module.name : module.dir).split(/[/\\]/);
  const isUnderModules = folders.slice(repository.isGit ? 0 : -3).includes("modules");
  return isUnderModules ? "it is a published module, which lies under modules/ and has no caller here" : undefined;
}

interface TerragruntUnit {
  folder: string;
  /** The fixed end of each `source`, after any interpolation. */
  sources: string[];
}

const unitsByProject = new WeakMap<Project, TerragruntUnit[]>();

function terragruntUnits(project: Project): TerragruntUnit[] {
  const { hclFiles } = project.inventory;
  if (!hclFiles.some((file) => path.basename(file).startsWith("terragrunt."))) return [];
  return hclFiles.map((file) => {
    const lines = [...project.files.readLoosely(file).matchAll(/source\w*\s*=\s*(.*)/g)].map(([, line = ""]) => line);
    const sources = lines.flatMap(
      (line) => /([^"}]*)"[\s)}]*(#.*|\/\/[^"]*)?$/.exec(line.replace(/\?ref=.*"/, '"'))?.[1] ?? "",
    );
    return { folder: path.dirname(file), sources };
  });
}

/** Terragrunt builds sources with functions that tfmod does not run, so a source counts if its fixed end fits. */
export function isUsedByTerragrunt(module: Module): boolean {
  const { project, dir } = module;
  if (project.files.list(dir).files.some((name) => /^terragrunt\.hcl(\.json)?$/.test(name))) return true;
  return memo(unitsByProject, project, () => terragruntUnits(project)).some(({ folder, sources }) =>
    sources.some((source) => {
      if (path.resolve(folder, source) === dir && source !== "") return true;
      const isRemote = /^[\w+-]+(::|:\/\/|@)|^github\.com\//.test(source);
      const tail = isRemote ? (source.replace("://", "").split("//")[1] ?? "\0") : source;
      const names = tail.split("/").filter((name) => name !== "" && name !== "." && name !== "..");
      if (names.length === 0) return isInside(project.repository.root, dir) && !source.startsWith(".");
      return !source.startsWith(".") && dir.endsWith(path.sep + names.join(path.sep));
    }),
  );
}

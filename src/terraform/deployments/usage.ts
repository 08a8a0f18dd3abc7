import path from "node:path";
import { memo } from "../../common/memo.ts";
import type { Module } from "../config/module.ts";
import type { Project } from "../config/project.ts";
import { isInside } from "../repository/files.ts";

/** Folders whose calls show how a module can be used, not where it is. */
const EXAMPLE_OR_TEST =
  /^[._]?(test|testing|testdata|e2e|wrappers|(unit|integration|e2e|acceptance)[-_]test)$|(^|[._-])(examples?|samples?|fixtures?|tests)($|[_-])/i;

/** Whether the way from a module to a folder leads through examples or tests. */
export function isExampleOrTest(module: Module, folder: string): boolean {
  return path
    .relative(module.dir, folder)
    .split(path.sep)
    .some((name) => EXAMPLE_OR_TEST.test(name));
}

/** Whether a `run` block in a test file of a folder above has the module as its source. */
function isRunByTest({ project, dir }: Module): boolean {
  for (let above = dir; above !== project.repository.root && above !== path.dirname(above);) {
    above = path.dirname(above);
    const sources = project.module(above).testFiles.flatMap(({ text }) => [...text.matchAll(/"(\.\/[^"]*)"/g)]);
    if (sources.some(([, source = ""]) => path.resolve(above, source) === dir)) return true;
  }
  return false;
}

export function isUnderModules({ project, name, dir }: Module): boolean {
  const { isGit } = project.repository;
  // Without git, what is above the working directory is all that tells a module from a root.
  return (isGit ? name : dir)
    .split(/[/\\]/)
    .slice(isGit ? 0 : -3)
    .includes("modules");
}

/** Why a module's real callers must be somewhere else, as a clause. */
export function whyPublished(module: Module): string | undefined {
  const { calls } = module.project;
  const callers = calls.callersOf(module);
  if (calls.isCalledRemotely(module)) return "it is a published module, which is also called by URL";
  if (callers.length > 0 || isRunByTest(module)) {
    const isUsed = callers.some((call) => !isExampleOrTest(module, call.module.dir));
    return isUsed ? undefined : "it is a published module, which only examples or tests call";
  }
  return isUnderModules(module)
    ? "it is a published module, which lies under modules/ and has no caller here"
    : undefined;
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
    const pattern = file.endsWith(".json") ? /source\w*"\s*:\s*("(?:[^"\\]|\\.)*")/g : /source\w*\s*=\s*(.*)/g;
    const lines = [...project.files.readLoosely(file).matchAll(pattern)].map(([, line = ""]) => line);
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

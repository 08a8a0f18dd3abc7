import fs from "node:fs";
import path from "node:path";
import { ErrorLog } from "../../hcl/error-log.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { Inputs } from "../../terraform/config/inputs.ts";
import type { Project } from "../../terraform/config/project.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { parseState } from "../../terraform/state/state-file.ts";
import { checkStateSize } from "../../terraform/state/state-json.ts";
import type { State } from "../../terraform/state/state.ts";
import type { AnalyzeOptions } from "./options.ts";
import { existingPath } from "./targets.ts";

/** The bytes of a state or a plan that the user named. */
export function readBytes(file: string): Buffer {
  try {
    checkStateSize(fs.statSync(file).size, file);
    return fs.readFileSync(file);
  } catch (error) {
    if (error instanceof SourceError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw new SourceError(file, code === "ENOENT" ? "no such file" : `cannot be read: ${message}`);
  }
}

export function readState(file: string): State {
  return parseState(readBytes(file), file);
}

/** What the options say about deployments, in any repository. */
export function givenInputs(options: AnalyzeOptions, cwd: string): Omit<Inputs, "paths" | "declared"> {
  const resolve = (file: string): string => existingPath(path.resolve(cwd, file));
  return {
    flags: (options.flags ?? []).map((flag) => ("file" in flag ? { file: resolve(flag.file) } : flag)),
    workspaces: options.workspaces ?? [],
    states: (options.states ?? []).map(({ state, dir }) => ({ state, dir: dir && resolve(dir) })),
    env: options.env ?? process.env,
  };
}

/** Refuses an input that would have no effect: tfmod would go on with other values than the user meant. */
export function rejectUnusedInputs(projects: readonly Project[]): void {
  const [first] = projects;
  if (!first) return;
  const { flags, states } = first.options.inputs;
  const unrelated = new ErrorLog();
  const isDeclared = (project: Project, name: string): boolean =>
    project.inventory.moduleFolders.some(
      (dir) =>
        // A module that does not parse may be the one.
        unrelated.attempt(() => project.module(dir).declaration(`var.${name}`) !== undefined) !== false,
    );
  for (const flag of flags) {
    if ("file" in flag) {
      if (!first.file(flag.file)?.body) throw new SourceError(flag.file, "not a regular file");
    } else if (!projects.some((project) => isDeclared(project, flag.name))) {
      throw new SourceError("--var", `no module declares a variable named ${JSON.stringify(flag.name)}`);
    }
  }
  for (const [index, { state, dir }] of states.entries()) {
    const fits = (project: Project): boolean => {
      const root = deploymentsIn(project).givenStates[index]?.dir;
      const isModule = root !== undefined && project.inventory.moduleFolders.includes(root);
      return isModule && deploymentsIn(project).isRoot(project.module(root));
    };
    if (projects.some(fits)) continue;
    if (dir !== undefined) throw new SourceError(dir, "--state names this folder, but it is not a root module here");
    throw new SourceError(state.origin, "this state fits no root module here; name its root with --state ROOT=FILE");
  }
}

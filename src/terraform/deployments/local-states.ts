import path from "node:path";
import { attributeOf, literalOf } from "../../hcl/access.ts";
import { leniently } from "../../hcl/source-error.ts";
import type { Block } from "../../hcl/syntax.ts";
import type { Module } from "../config/module.ts";
import { backendOf, hasCompleteBackend } from "../config/settings.ts";
import { readLocalState } from "../state/state-file.ts";
import type { State } from "../state/state.ts";

interface LocalStates {
  states: { state: State; workspace: string }[];
  /** They are the states of all of the root's workspaces. */
  isComplete: boolean;
}

const statesByRoot = new WeakMap<Module, LocalStates>();

/** Where an argument of the local backend points. */
function backendPath(root: Module, backend: Block | undefined, name: string, byDefault: string): string {
  const written = backend && literalOf(attributeOf(backend, name)?.value);
  return path.resolve(root.dir, typeof written === "string" && written !== "" ? written : byDefault);
}

/** Whether a folder has a state file or a folder of workspaces, or its local backend has a state somewhere else. */
export function keepsLocalState(module: Module): boolean {
  const { files, folders } = module.project.files.list(module.dir);
  if (files.includes("terraform.tfstate") || folders.includes("terraform.tfstate.d")) return true;
  const hasStateElsewhere = (): boolean =>
    module.files.some(({ text }) => /backend\W+local/.test(text)) && localStatesOf(module).states.length > 0;
  return leniently(hasStateElsewhere) ?? false;
}

/** States that the local backend keeps beside a root. With another backend, such a file is a leftover. */
export function localStatesOf(root: Module): LocalStates {
  return statesByRoot.getOrInsertComputed(root, () => {
    const backend = backendOf(root);
    if (backend && backend.labels[0] !== "local") return { states: [], isComplete: false };
    const stateFile = backendPath(root, backend, "path", "terraform.tfstate");
    const workspaceDir = backendPath(root, backend, "workspace_dir", "terraform.tfstate.d");
    const stateIn = (workspace: string, file: string): LocalStates["states"] => {
      const state = readLocalState(file);
      return state?.resources.length ? [{ state, workspace }] : [];
    };
    const { files } = root.project;
    const workspaces = files.list(workspaceDir).folders;
    const states = [
      ...stateIn("default", stateFile),
      ...workspaces.flatMap((name) => stateIn(name, path.join(workspaceDir, name, "terraform.tfstate"))),
    ];
    if (states.length === 0) return { states, isComplete: false };
    const hasAll = workspaces.every((name) => states.some(({ workspace }) => workspace === name));
    // `terraform apply -state=prod.tfstate` keeps a deployment in a file of its own.
    const hasOthers = files
      .list(root.dir)
      .files.some((name) => name.endsWith(".tfstate") && path.join(root.dir, name) !== stateFile);
    const isSpelledOut = backend?.attributes.every(({ value }) => literalOf(value) !== undefined) ?? true;
    return { states, isComplete: hasAll && !hasOthers && isSpelledOut && hasCompleteBackend(root) };
  });
}

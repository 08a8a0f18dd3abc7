import path from "node:path";
import { attributeOf, literalOf } from "../../hcl/access.ts";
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

/** States that the local backend keeps beside a root. With another backend, such a file is a leftover. */
export function localStatesOf(root: Module): LocalStates {
  return statesByRoot.getOrInsertComputed(root, () => {
    const backend = backendOf(root);
    if (backend && backend.labels[0] !== "local") return { states: [], isComplete: false };
    const stateIn = (workspace: string, ...file: string[]): LocalStates["states"] => {
      const state = readLocalState(path.resolve(root.dir, ...file));
      return state?.resources.length ? [{ state, workspace }] : [];
    };
    const configured = backend && literalOf(attributeOf(backend, "path")?.value);
    const workspaces = root.project.files.list(path.join(root.dir, "terraform.tfstate.d")).folders;
    const states = [
      ...stateIn("default", typeof configured === "string" ? configured : "terraform.tfstate"),
      ...workspaces.flatMap((name) => stateIn(name, "terraform.tfstate.d", name, "terraform.tfstate")),
    ];
    const hasAll = workspaces.every((name) => states.some(({ workspace }) => workspace === name));
    return { states, isComplete: states.length > 0 && hasAll && hasCompleteBackend(root) };
  });
}

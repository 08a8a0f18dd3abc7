import path from "node:path";
import { getAttribute } from "../evaluate/access.ts";
import { toText } from "../evaluate/convert.ts";
import { SourceError } from "../hcl/source-error.ts";
import { isGuardAt } from "../refactor/moves/guard.ts";
import type { Inputs } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import type { Project } from "../terraform/config/project.ts";
import { hasCompleteBackend } from "../terraform/config/settings.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import { objectsOf } from "../terraform/state/objects.ts";
import type { State } from "../terraform/state/state.ts";
import type { Log } from "./baseline.ts";
import { isUnitFolder, type Tool } from "./tool.ts";

/** The states of all of a root's workspaces. None if its backend cannot be read, as before `terraform init`. */
async function pullAll(root: Module, tool: Tool, log: Log): Promise<State[]> {
  try {
    const states: (State | undefined)[] = [];
    const { flags } = root.project.options.inputs;
    for (const workspace of (await tool.workspaces(root.dir, flags)).all)
      states.push(await tool.pull(root.dir, workspace, flags));
    return states.filter((state): state is State => Boolean(state?.resources.length));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    log(`No state was pulled for ${root.name}: ${error.message}`);
    return [];
  }
}

/** Equal for two copies of one deployment's state. A state that was copied to start another keeps its lineage. */
function deploymentId(state: State): string {
  const objects = objectsOf(state).filter(({ address }) => !isGuardAt(address));
  return JSON.stringify([
    state.identity?.lineage,
    objects.map(({ attributes }) => toText(getAttribute(attributes, "id"))).sort(),
  ]);
}

/** The states that the user gave and those that the roots' backends hold. No deployment's state may count for two. */
export async function withPulledStates(
  project: Project,
  roots: readonly Module[],
  tool: Tool,
  log: Log,
): Promise<Inputs["states"]> {
  const given = deploymentsIn(project).givenStates.map(({ state, dir, unit }) => ({
    state,
    dir: unit ? path.dirname(unit) : dir,
  }));
  const pulled: typeof given = [];
  for (const root of roots) {
    const own = given.filter(({ dir }) => dir === root.dir);
    // A partial backend shows only the state that it was last initialised with, and only the user knows the others.
    const isPartial = !isUnitFolder(root.dir) && !hasCompleteBackend(root);
    if (own.length === 0 ? isPartial : own.some(({ state }) => !state.identity)) continue;
    pulled.push(...(await pullAll(root, tool, log)).map((state) => ({ state, dir: root.dir })));
  }
  const fresh = new Set(pulled.map(({ state }) => deploymentId(state)));
  const others = given.filter(({ state }) => !fresh.has(deploymentId(state)));
  return [
    ...new Map(others.map((one) => [`${deploymentId(one.state)} ${one.state.identity?.serial}`, one])).values(),
    ...pulled,
  ];
}

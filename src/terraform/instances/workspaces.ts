import type { Split } from "../../evaluate/value.ts";
import { type Deployment, WORKSPACE } from "../config/inputs.ts";
import type { Project } from "../config/project.ts";
import { type ModuleInstance, rootInstance } from "./instance.ts";

export const MAX_WORKSPACE_CASES = 256;

/** The deployments that together cover every case of a choice. A state fits just one case, so no case keeps the state. */
function splitDeployment(deployment: Deployment, { id, cases }: Split): Deployment[] {
  const assume = (value: string | boolean | readonly string[]): Deployment => ({
    ...deployment,
    state: undefined,
    assumptions: new Map(deployment.assumptions).set(id, value),
  });
  const names = cases.filter((value) => typeof value === "string");
  const excluded = deployment.assumptions?.get(id);
  const rest =
    names.length < cases.length ? [] : [assume([...(typeof excluded === "object" ? excluded : []), ...names])];
  const covered = id === WORKSPACE ? deployment.exceptWorkspaces : undefined;
  return [...cases.filter((value) => !covered?.includes(String(value))).map(assume), ...rest];
}

const casesByDeployment = new WeakMap<Deployment, Map<string, Deployment[]>>();

/** Equal splits give the same objects, so that each case is evaluated once for all blocks. */
function casesFor(deployment: Deployment, split: Split): Deployment[] {
  const known = casesByDeployment.getOrInsert(deployment, new Map());
  return known.getOrInsertComputed(JSON.stringify(split), () => splitDeployment(deployment, split));
}

export interface WorkspaceCase<T> {
  root: ModuleInstance;
  result: T;
  /** Further cases follow, which together stand for this one. */
  isSplit: boolean;
}

/**
 * Evaluates a deployment, and then each workspace that the code tells apart, as in `local.zones[terraform.workspace]`.
 * Past `MAX_WORKSPACE_CASES`, what depends on the workspace stays unknown.
 */
export function* splitByWorkspace<T>(
  project: Project,
  deployment: Deployment,
  evaluate: (root: ModuleInstance) => T,
  splitIn: (result: T) => Split | undefined,
): Generator<WorkspaceCase<T>> {
  const queue = [deployment];
  for (const one of queue) {
    const root = rootInstance(project, one);
    const result = evaluate(root);
    const split = splitIn(result);
    const further = split ? casesFor(one, split) : [];
    const isSplit = split !== undefined && queue.length + further.length <= MAX_WORKSPACE_CASES;
    if (isSplit) queue.push(...further);
    yield { root, result, isSplit };
  }
}

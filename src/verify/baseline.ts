import { SourceError } from "../hcl/source-error.ts";
import { type Deployment, varFilesPassed, workingDirOf } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import { stateOfPlan } from "../terraform/state/state-file.ts";
import type { State } from "../terraform/state/state.ts";
import { isPending, type Plan, readPlan } from "./plan.ts";
import type { Tool } from "./tool.ts";

/** The plan of a deployment before any fix. */
export interface Baseline {
  /** As the model found it. */
  deployment: Deployment;
  workspace: string;
  name: string;
  plan: Plan;
  state: State;
}

export type Log = (line: string) => void;

export function isEmpty({ plan }: Baseline): boolean {
  return plan.changes.every(({ action }) => action === "create");
}

/** A plan that has nothing to do shows that its inputs are the ones that made the state. */
export function confirmsInputs(baseline: Baseline): boolean {
  return !isEmpty(baseline) && !baseline.plan.changes.some(isPending);
}

/** Whether a deployment's state lay beside its root, and so is the one that Terraform reads. */
export function hasLocalState(root: Module, { state }: Deployment): boolean {
  const { states, declared } = root.project.options.inputs;
  return state !== undefined && ![...states, ...declared].some((given) => given.state === state);
}

export function nameInWorkspace({ project }: Module, deployment: Deployment, workspace: string): string {
  return deploymentsIn(project).describe({ ...deployment, workspace: workspace === "default" ? undefined : workspace });
}

/** Planning in a workspace that does not exist would create it. */
export function requireWorkspace(dir: string, workspace: string, all: readonly string[]): void {
  if (!all.includes(workspace)) throw new SourceError(dir, `its backend has no workspace ${workspace}`);
}

export async function planWhole(
  tool: Tool,
  deployment: Deployment,
  workspace: string,
): Promise<Pick<Baseline, "plan" | "state">> {
  const dir = workingDirOf(deployment);
  const document = await tool.plan(dir, workspace, deployment.flags);
  const plan = readPlan(document, dir);
  if (plan.flaw) throw new SourceError(dir, `its plan proves nothing, because ${plan.flaw}`);
  return { plan, state: stateOfPlan(document, `the ${tool.nameIn(dir)} plan`) };
}

/** Those of the deployments that share one workspace, and so one state, that the state may be of. */
function claimants(root: Module, sharing: Deployment[]): Deployment[] {
  const named = varFilesPassed(root.project.options.inputs);
  const isNamed = (one: Deployment): boolean =>
    varFilesPassed(one).length > 0 && varFilesPassed(one).every((file) => named.includes(file));
  return sharing.some(isNamed) ? sharing.filter((one) => isNamed(one) || hasLocalState(root, one)) : sharing;
}

/** The plans of the deployments that a workspace's state is of. With other inputs, a plan of it means nothing. */
async function planWorkspace(
  root: Module,
  workspace: string,
  sharing: Deployment[],
  tool: Tool,
  log: Log,
): Promise<Baseline[]> {
  const candidates = claimants(root, sharing);
  const baselines: Baseline[] = [];
  const failures: SourceError[] = [];
  for (const deployment of candidates) {
    const name = nameInWorkspace(root, deployment, workspace);
    log(`Planning ${name} with ${tool.nameIn(workingDirOf(deployment))}`);
    try {
      baselines.push({ deployment, workspace, name, ...(await planWhole(tool, deployment, workspace)) });
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      failures.push(error);
    }
  }
  const owners = candidates.length === 1 ? baselines : baselines.filter(confirmsInputs);
  if (owners.length > 0) return owners;
  if (failures[0]) throw failures[0];
  if (baselines.every(isEmpty)) return baselines;
  const names = baselines.map(({ name }) => name).join(", ");
  throw new SourceError(
    root.dir,
    `its backend holds one state, and changes are pending with each of ${names}; name the inputs of that state with --var-file`,
  );
}

/** Plans a root from one folder, in each workspace that a deployment is in. One that names none is in the selected one. */
export async function planRoot(
  root: Module,
  dir: string,
  deployments: Deployment[],
  tool: Tool,
  log: Log,
): Promise<{ baselines: Baseline[]; otherWorkspaces: string[] }> {
  const flags = claimants(root, deployments)[0]?.flags ?? [];
  const { selected, all } = await tool.workspaces(dir, flags);
  const named = deployments.filter(({ exceptWorkspaces }) => !exceptWorkspaces);
  const byWorkspace = Map.groupBy(named, ({ workspace = selected }) => workspace);
  for (const workspace of byWorkspace.keys()) requireWorkspace(dir, workspace, all);

  const baselines: Baseline[] = [];
  for (const [workspace, sharing] of byWorkspace) {
    baselines.push(...(await planWorkspace(root, workspace, sharing, tool, log)));
  }
  const others = all.filter((workspace) => !byWorkspace.has(workspace));
  // Every backend lists this one, used or not.
  const isDefaultUnused = others.includes("default") && !(await tool.hasResources(dir, "default", flags));
  return { baselines, otherWorkspaces: others.filter((workspace) => workspace !== "default" || !isDefaultUnused) };
}

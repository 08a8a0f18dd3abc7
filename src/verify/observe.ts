import { SourceError } from "../hcl/source-error.ts";
import { type Snapshot, snapshotOfState } from "../refactor/infer-moves/snapshot.ts";
import type { Deployment } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import type { State } from "../terraform/state/state.ts";
import type { Log } from "./baseline.ts";
import { withDetails } from "./failure.ts";
import { snapshotOfPlan } from "./snapshot.ts";
import type { Tool } from "./tool.ts";

/** The errors that missing or wrong moves cause. */
const DUE_TO_MOVES = /tfmod moves|prevent_destroy/;

function varFilesOf({ flags }: Pick<Deployment, "flags">): string[] {
  return flags.flatMap((flag) => ("file" in flag ? flag.file : []));
}

/** The deployments in sight that the command line and a workspace may stand for. */
function fittingDeployments(root: Module, workspace: string | undefined): Deployment[] {
  const named = varFilesOf(root.project.options.inputs);
  return deploymentsIn(root.project)
    .of(root)
    .filter((one) => !one.exceptWorkspaces && (one.workspace ?? workspace) === (workspace ?? one.workspace))
    .filter((one) => named.every((file) => varFilesOf(one).includes(file)));
}

/** The inputs that Terraform would get from the command line, or those of the one deployment in sight that it fits. */
export function chosenDeployment(root: Module, workspace = root.project.options.inputs.workspaces[0]): Deployment {
  const { flags } = root.project.options.inputs;
  const [only, other] = fittingDeployments(root, workspace);
  const own = { dir: root.dir, flags, workspace, hasFinalState: true };
  return only && !other
    ? { ...own, flags: only.flags, workspace: workspace ?? only.workspace, isCertain: only.isCertain }
    : own;
}

/** A state does not record its inputs. With another deployment's, objects that look alike would get wrong keys. */
export function observeState(root: Module, state: State): Snapshot {
  const deployment = chosenDeployment(root);
  const files = new Set(fittingDeployments(root, deployment.workspace).flatMap(varFilesOf));
  if (files.size > 0 && varFilesOf(deployment).length === 0) {
    throw new SourceError(state.origin, "the root has several deployments; name this one's inputs with --var-file");
  }
  return snapshotOfState(deployment, state);
}

/** Pulls a deployment's state and plans it. A plan that the guard stops is still of use, and so is the state alone. */
export async function observeByPlanning(root: Module, tool: Tool, log: Log): Promise<Snapshot> {
  const { selected, all } = await tool.workspaces(root.dir);
  const [workspace = selected] = root.project.options.inputs.workspaces;
  // Planning in a workspace that does not exist would create it.
  if (!all.includes(workspace)) throw new SourceError(root.dir, `its backend has no workspace ${workspace}`);
  const deployment = chosenDeployment(root, workspace);
  const name = deploymentsIn(root.project).describe({
    ...deployment,
    workspace: workspace === "default" ? undefined : workspace,
  });
  log(`Planning ${name} with ${tool.name}`);
  const state = await tool.pull(root.dir, workspace);
  const rethrowIfOther = (error: unknown): undefined => {
    const details = error instanceof SourceError ? withDetails(error) : [];
    if (!details.some(({ message }) => DUE_TO_MOVES.test(message))) throw error;
  };
  const document = await tool.plan(root.dir, workspace, deployment.flags, rethrowIfOther).catch(rethrowIfOther);
  if (document) return snapshotOfPlan(deployment, document, `the ${tool.name} plan`, state);
  return state
    ? snapshotOfState(deployment, state)
    : { deployment, objects: [], planned: new Map(), isPlanWhole: false };
}

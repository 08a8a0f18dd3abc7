import { SourceError } from "../hcl/source-error.ts";
import { type Snapshot, snapshotOfState } from "../refactor/infer-moves/snapshot.ts";
import { guardsIn } from "../refactor/moves/guard.ts";
import { type Deployment, varFilesPassed } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import { deploymentsAt } from "../terraform/deployments/deployments.ts";
import type { State } from "../terraform/state/state.ts";
import { rootAndUnitIn } from "../terraform/terragrunt/units.ts";
import { type Log, nameInWorkspace, requireWorkspace } from "./baseline.ts";
import { withDetails } from "./failure.ts";
import { snapshotOfPlan } from "./snapshot.ts";
import type { Tool } from "./tool.ts";

/** The errors that missing or wrong moves cause. */
const DUE_TO_MOVES = /tfmod moves|prevent_destroy/;

/** The deployments in sight that the command line and a workspace may stand for. */
function fittingDeployments(home: Module, workspace: string | undefined): Deployment[] {
  const named = varFilesPassed(home.project.options.inputs);
  return deploymentsAt(home)
    .filter((one) => !one.exceptWorkspaces && (one.workspace ?? workspace) === (workspace ?? one.workspace))
    .filter((one) => named.every((file) => varFilesPassed(one).includes(file)));
}

/** The inputs that Terraform would get from the command line, or those of the one deployment in sight that it fits. */
function chosenDeployment(home: Module, workspace = home.project.options.inputs.workspaces[0]): Deployment {
  const { flags } = home.project.options.inputs;
  const [only, other] = fittingDeployments(home, workspace);
  const own = { ...rootAndUnitIn(home), flags, workspace, hasFinalState: true };
  if (!only || other || only.whyPublished) return own;
  return { ...own, flags: only.flags, workspace: workspace ?? only.workspace, isCertain: only.isCertain };
}

/** The deployment that a given plan or state is of. */
export function givenDeployment(home: Module): Deployment {
  const deployment = chosenDeployment(home);
  const root = home.project.module(deployment.dir);
  const hasCode =
    root.declarations("module").length > 0 || root.declarations("resource").length > guardsIn(root).length;
  if (hasCode || !deployment.unit) return deployment;
  throw new SourceError(
    home.dir,
    "this unit's code is not in the repository; leave out --plan and --state, so that Terragrunt fetches it",
  );
}

/** A state does not record its inputs. With another deployment's, objects that look alike would get wrong keys. */
export function observeState(home: Module, state: State): Snapshot {
  const deployment = givenDeployment(home);
  const files = new Set(fittingDeployments(home, deployment.workspace).flatMap(varFilesPassed));
  if (files.size > 0 && varFilesPassed(deployment).length === 0) {
    throw new SourceError(state.origin, "the root has several deployments; name this one's inputs with --var-file");
  }
  return snapshotOfState(deployment, state);
}

/** Pulls a deployment's state and plans it. A plan that the guard stops is still of use, and so is the state alone. */
export async function observeByPlanning(home: Module, tool: Tool, log: Log): Promise<Snapshot> {
  const { dir, project } = home;
  const { selected, all } = await tool.workspaces(dir, project.options.inputs.flags);
  const [workspace = selected] = project.options.inputs.workspaces;
  requireWorkspace(dir, workspace, all);
  const chosen = chosenDeployment(home, workspace);
  log(`Planning ${nameInWorkspace(home, chosen, workspace)} with ${tool.nameIn(dir)}`);
  const state = await tool.pull(dir, workspace, chosen.flags);
  const rethrowIfOther = (error: unknown): undefined => {
    const details = error instanceof SourceError ? withDetails(error) : [];
    if (!details.some(({ message }) => DUE_TO_MOVES.test(message))) throw error;
  };
  const document = await tool.plan(dir, workspace, chosen.flags, rethrowIfOther).catch(rethrowIfOther);
  const deployment = { ...chosen, dir: await tool.workingDir(dir) };
  if (document) return snapshotOfPlan(deployment, document, `the ${tool.nameIn(dir)} plan`, state);
  return snapshotOfState(deployment, state);
}

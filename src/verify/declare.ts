import type { Deployment } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import { deploymentsIn } from "../terraform/deployments/deployments.ts";
import type { State } from "../terraform/state/state.ts";
import { type Baseline, confirmsInputs, hasLocalState, isEmpty } from "./baseline.ts";

function withoutVariables(state: State): State {
  return { origin: state.origin, resources: state.resources, instances: (...address) => state.instances(...address) };
}

/** A deployment with what its plan showed. Where a pipeline may pass other values, the plan's count only if they fit. */
function informed(baseline: Baseline): Deployment | undefined {
  const { deployment, workspace, state } = baseline;
  if (!deployment.distrust || confirmsInputs(baseline)) return { ...deployment, workspace, state, distrust: undefined };
  return isEmpty(baseline) ? undefined : { ...deployment, workspace, state: withoutVariables(state) };
}

/**
 * A root's deployments once some have been planned. A plan speaks only for its own inputs and workspace: every other
 * deployment stays in force, and a fix must suit it as it must without `--verify`. Those are also given as `unplanned`.
 */
export function declareRoot(
  root: Module,
  baselines: readonly Baseline[],
  otherWorkspaces: readonly string[],
): { declared: Deployment[]; unplanned: Deployment[] } {
  const deployments = deploymentsIn(root.project);
  const found = deployments.of(root);
  const planned = new Map(baselines.map((baseline) => [baseline.deployment, informed(baseline)]));
  const exceptWorkspaces = [...new Set(baselines.map(({ workspace }) => workspace))];

  // Each named workspace is paired with each var file. The plans have shown which pairs are real.
  const isPlannedElsewhere = ({ flags, workspace, state }: Deployment): boolean =>
    !state &&
    baselines.some((one) => one.workspace === workspace && confirmsInputs(one)) &&
    baselines.some((one) => one.workspace !== workspace && one.deployment.flags === flags && confirmsInputs(one));
  const left = found.filter((one) => !one.exceptWorkspaces && !planned.get(one) && !isPlannedElsewhere(one));

  const remainders = found
    .filter((one) => one.exceptWorkspaces ?? (one.workspace === undefined && planned.get(one)))
    .map((one) => ({
      ...one,
      state: undefined,
      exceptWorkspaces: [...(one.exceptWorkspaces ?? []), ...exceptWorkspaces],
    }));
  const inOtherWorkspaces = remainders.flatMap((one) =>
    otherWorkspaces.map((workspace) => ({ ...one, workspace, exceptWorkspaces: undefined })),
  );

  // A state that the user gave may be of another deployment than the one that was planned.
  const given = found.filter((one) => one.state && planned.get(one) && !hasLocalState(root, one));
  const all = [...planned.values(), ...given, ...left, ...inOtherWorkspaces, ...remainders];
  return {
    declared: all.filter((one) => one !== undefined).map((one) => ({ ...one, hasFinalState: true })),
    unplanned: [...left.filter((one) => !planned.has(one)), ...inOtherWorkspaces],
  };
}

import type { Deployment } from "../terraform/config/inputs.ts";
import type { Module } from "../terraform/config/module.ts";
import { hasCompleteBackend } from "../terraform/config/settings.ts";
import { type Baseline, confirmsInputs, hasLocalState, isEmpty } from "./baseline.ts";

/** A deployment with what its plan showed. A plan with changes may have had other inputs than the deployed ones. */
function withPlan(baseline: Baseline, coversBackend: boolean): Deployment {
  const { deployment, workspace, state } = baseline;
  const isListed = deployment.isCertain && !deployment.hasUnconfirmedInputs;
  const isCertain = isListed || (coversBackend && !isEmpty(baseline));
  const isConfirmedByPlan = !isListed && confirmsInputs(baseline);
  const hasUnconfirmedInputs = !isListed && !isConfirmedByPlan;
  return { ...deployment, workspace, state, isCertain, hasUnconfirmedInputs, isConfirmedByPlan };
}

/**
 * A root's deployments once some have been planned. A plan speaks only for its own inputs and workspace: every other
 * deployment stays in force, and a fix must suit it as it must without `--verify`. Those are also given as `unplanned`.
 */
export function declareRoot(
  root: Module,
  found: readonly Deployment[],
  baselines: readonly Baseline[],
  otherWorkspaces: readonly string[],
): { declared: Deployment[]; unplanned: Deployment[] } {
  // A unit's backend can change with the environment, so one plan does not show all of its states.
  const coversBackend =
    found.every(({ unit }) => unit === undefined) && hasCompleteBackend(root) && otherWorkspaces.length === 0;
  const planned = new Map(baselines.map((baseline) => [baseline.deployment, withPlan(baseline, coversBackend)]));
  const exceptWorkspaces = [...new Set(baselines.map(({ workspace }) => workspace))];

  // Each named workspace is paired with each var file. The plans have shown which pairs are real.
  const isPlannedElsewhere = ({ flags, workspace, state }: Deployment): boolean =>
    !state &&
    baselines.some((one) => one.workspace === workspace && confirmsInputs(one)) &&
    baselines.some((one) => one.workspace !== workspace && one.deployment.flags === flags && confirmsInputs(one));
  const left = found.filter((one) => !one.exceptWorkspaces && !planned.has(one) && !isPlannedElsewhere(one));

  const remainders = found
    .filter((one) => one.exceptWorkspaces ?? (one.workspace === undefined && planned.has(one)))
    .map((one) => ({
      ...one,
      state: undefined,
      isCertain: one.isCertain || coversBackend,
      exceptWorkspaces: [...(one.exceptWorkspaces ?? []), ...exceptWorkspaces],
    }));
  const inOtherWorkspaces = remainders.flatMap((one) =>
    otherWorkspaces.map((workspace) => ({ ...one, workspace, exceptWorkspaces: undefined })),
  );

  // A state that the user gave may be of another deployment than the one that was planned.
  const given = found.filter((one) => one.state && planned.has(one) && !hasLocalState(root, one));
  const all = [...planned.values(), ...given, ...left, ...inOtherWorkspaces, ...remainders];
  return {
    declared: all.map((one) => ({ ...one, hasFinalState: true })),
    unplanned: [...left, ...inOtherWorkspaces],
  };
}

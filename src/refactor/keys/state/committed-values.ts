import { memo } from "../../../common/memo.ts";
import type { Deployment } from "../../../terraform/config/inputs.ts";
import { ModuleInstance } from "../../../terraform/instances/instance.ts";

const trustedByDeployment = new WeakMap<Deployment, Deployment>();

/** A distrusted deployment as it would be if the committed values were the deployed ones. Only state can show that. */
export function withCommittedValues(deployment: Deployment): Deployment {
  if (!deployment.distrust) return deployment;
  return memo(trustedByDeployment, deployment, () => ({
    ...deployment,
    distrust: undefined,
    assumesCommittedValues: true,
  }));
}

export function assumesCommittedValues({ deployment }: ModuleInstance): boolean {
  return deployment?.assumesCommittedValues === true;
}

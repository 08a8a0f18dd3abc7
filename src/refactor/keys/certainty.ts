import type { Evaluation } from "./evaluations.ts";
import type { InstanceKeys } from "./instance-keys.ts";

/** Whether nothing about a block's keys is in doubt in one deployment. */
export function isCertain({ deployment }: Evaluation<InstanceKeys>): boolean {
  return deployment?.isCertain === true;
}

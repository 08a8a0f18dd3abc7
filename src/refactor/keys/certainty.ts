import type { KnownKeys } from "./placement.ts";

/** Whether nothing about a block's keys is in doubt in one deployment, so that its moves need no guard. */
export function isCertain({ deployment, result }: KnownKeys): boolean {
  if (!deployment?.isCertain) return false;
  return !deployment.hasUnconfirmedInputs || !deployment.state || result.isDisabled || result.matchesState === true;
}

import type { FailureValue, Unknown } from "../../../evaluate/value.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";

/** What stops one module instance from giving keys. */
export type NoKeys = Refusal | Unknown | FailureValue;

export const REPLICAS: Refusal = { ...refuse("replicas", "its instances are replicas", ""), isQuiet: true };

/** The refusal of a block that can only be converted together with `other`, which was refused for `cause`. */
export function inheritedRefusal(other: Declaration, cause: Refusal): Refusal {
  return cause.isQuiet ? cause : { ...cause, origin: cause.origin ?? other, isUrgent: false };
}

export function hasNoKeys(result: { kind?: string } | readonly unknown[]): result is NoKeys {
  return isRefusal(result) || ("kind" in result && (result.kind === "unknown" || result.kind === "failure"));
}

export const SENSITIVE = refuse(
  "sensitive-value",
  "its list or its count is sensitive, and for_each takes no sensitive value",
  "Keep the names in a value that is not sensitive, and look the secrets up by name.",
);

export const STATE_DISAGREES = refuse(
  "state-disagrees",
  "the state holds other instances than the values in sight would make, and does not show their keys",
  "Give the deployed values with --var-file or --var. If the list was edited, apply that first, or name the applied commit with --applied.",
);

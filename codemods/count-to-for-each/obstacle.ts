import type { Refusal } from "../../src/codemod/codemod.ts";
import type { Failure, Unknown } from "../../src/evaluate/value.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";

/** Why a block is left as it is. */
export interface Obstacle extends Refusal {
  kind: "obstacle";
  /** A clause that follows "cannot be keyed:". */
  why: string;
  /** The block that the obstacle is really in, when this one only goes with it. */
  origin?: Declaration;
  isUrgent?: boolean;
  /** `count` is the right tool here, so there is nothing to report. */
  isQuiet?: boolean;
}

/** What stops one module instance from giving keys. */
export type Stuck = Obstacle | Unknown | Failure;

export function obstacle(reason: string, why: string, nextStep: string): Obstacle {
  return { kind: "obstacle", reason, why, nextStep };
}

export const GOOD_USE: Obstacle = { ...obstacle("replicas", "its instances are replicas", ""), isQuiet: true };

/** The obstacle of a block that takes its keys from another, or gives that one its own. */
export function follows(other: Declaration, cause: Obstacle): Obstacle {
  return cause.isQuiet ? cause : { ...cause, origin: cause.origin ?? other, isUrgent: false };
}

export function isStuck(result: { kind: string } | readonly unknown[]): result is Stuck {
  return "kind" in result && ["obstacle", "unknown", "failure"].includes(result.kind);
}

export const SENSITIVE = obstacle(
  "sensitive-value",
  "its list or its count is sensitive, and for_each takes no sensitive value",
  "Keep the names in a value that is not sensitive, and look the secrets up by name.",
);

export const STATE_DISAGREES = obstacle(
  "state-disagrees",
  "the state holds other instances than the values in sight would make, and does not show their keys",
  "Give the deployed values with --var-file or --var, or a plan with --state, or run tfmod fix --verify.",
);

const STATE_STEP = "terraform state pull | tfmod fix --state -";

/** Turns what stopped evaluation into a reason and the step that would unlock it. */
export function explain(stuck: Stuck, place: string, hasState: boolean): Obstacle {
  if (stuck.kind === "obstacle") return stuck;
  if (stuck.sensitive) return SENSITIVE;
  if (stuck.kind === "failure") {
    return obstacle(
      "invalid-value",
      `its count or its list fails to evaluate${place} (${stuck.message})`,
      "Make terraform plan pass, then run tfmod again.",
    );
  }
  const { kind, subject, detail } = stuck.cause;
  const depends = `its keys depend on ${subject}`;
  const because = detail ? `: ${detail}` : "";
  const unproven = hasState ? ", and the state does not show them" : "";
  switch (kind) {
    case "variable":
      return obstacle(
        "unseen-inputs",
        `${depends}, whose deployed value${place} is not known${because}${unproven}`,
        detail?.includes("published")
          ? "Run tfmod where the module is called. If it is deployed as it stands, name its own folder and give --var-file, --var or --state."
          : `Give the deployed values with --var-file or --var, or ${hasState ? "a plan" : "the state"} with --state, or run tfmod fix --verify.`,
      );
    case "data":
      return obstacle(
        "needs-state",
        `${depends}, which is read at plan time${place}${unproven}`,
        `Run ${STATE_STEP}, or tfmod fix --verify.`,
      );
    case "workspace":
      return obstacle(
        "unknown-workspace",
        `${depends}, and the code does not name every workspace`,
        "Name each deployed workspace with --workspace.",
      );
    case "module":
      return obstacle(
        "unread-module",
        `${depends}${because}`,
        "Run terraform init, so that tfmod can read the module.",
      );
    case "computed":
      return obstacle(
        "computed-keys",
        `${depends}, which is not known until apply${because}`,
        "Count over names that are written in the code, and look the computed values up by name.",
      );
    case "unsupported":
      return obstacle(
        "unsupported-expression",
        `${depends}${because || ", which tfmod cannot evaluate"}`,
        "Write the list without it, or convert this block by hand.",
      );
  }
}

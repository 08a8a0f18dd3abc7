import type { Deployment } from "../../../terraform/config/inputs.ts";
import { UNSET } from "../../../terraform/instances/variables.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { type NoKeys, SENSITIVE } from "./no-keys.ts";

const VERIFY = ["--verify"];

function privateRefusal(subject: string, source = ""): Refusal {
  const isVariable = subject.startsWith("var.");
  const flags = /\.tfvars(\.json)?$/.test(source)
    ? ["--var-file", source]
    : ["--var", `${subject.slice("var.".length)}=VALUE`];
  return refuse(
    "private-value",
    `its keys depend on ${isVariable ? `${subject}, whose value is set in ${source}` : source}, which is not committed`,
    isVariable
      ? `If the keys may be committed, run tfmod fix ${flags.join(" ")}.`
      : "If the keys may be committed, commit that file.",
    isVariable ? flags : undefined,
  );
}

/** A published module has no state or values of its own, so no flag can give them. */
const PUBLISHED_STEP =
  "Run tfmod where the module is called. If it is deployed as it stands, list its deployments in .tfmod.hcl.";

function variableRefusal(why: string, detail: string | undefined, hasState: boolean): Refusal {
  if (detail?.includes("published")) return refuse("unseen-inputs", why, PUBLISHED_STEP);
  const give = `Give the deployed values with --var-file or --var, or ${hasState ? "a plan" : "the state"} with --state`;
  // `terraform plan` stops at a variable that nothing sets, and so does `--verify`.
  return detail === UNSET
    ? refuse("unseen-inputs", why, `${give}.`, hasState ? ["--var-file", "FILE"] : ["--state", "-"])
    : refuse("unseen-inputs", why, `${give}, or run tfmod fix --verify.`, VERIFY);
}

/** Turns what stopped evaluation into a reason and the step that would unlock it. */
export function refusalFor(noKeys: NoKeys, place: string, deployment?: Deployment): Refusal {
  if (isRefusal(noKeys)) return noKeys;
  if (noKeys.sensitive) return SENSITIVE;
  if (noKeys.kind === "failure") {
    return refuse(
      "invalid-value",
      `its count or its list fails to evaluate${place} (${noKeys.message})`,
      "Make terraform plan pass, then run tfmod again.",
    );
  }
  const { kind, subject, detail } = noKeys.cause;
  const depends = `its keys depend on ${subject}`;
  const because = detail ? `: ${detail}` : "";
  const hasState = deployment?.state !== undefined;
  const unproven = hasState ? ", and the state does not show them" : "";
  switch (kind) {
    case "variable":
      return variableRefusal(
        `${depends}, whose deployed value${place} is not known${because}${unproven}`,
        detail,
        hasState,
      );
    case "private":
      return privateRefusal(subject, detail);
    case "data": {
      const why = `${depends}, which is read at plan time${place}${unproven}`;
      return deployment?.whyPublished
        ? refuse("needs-state", why, PUBLISHED_STEP)
        : refuse("needs-state", why, "Run terraform state pull | tfmod fix --state -, or tfmod fix --verify.", VERIFY);
    }
    case "workspace":
      return refuse(
        "unknown-workspace",
        `${depends}, and the code does not name every workspace`,
        "Name each deployed workspace with --workspace.",
        ["--workspace", "NAME"],
      );
    case "module":
      return refuse(
        "unread-module",
        `${depends}${because}`,
        deployment?.whyPublished ? PUBLISHED_STEP : "Run terraform init, so that tfmod can read the module.",
      );
    case "computed":
      return refuse(
        "computed-keys",
        `${depends}, which is not known until apply${because}`,
        "Count over names that are written in the code, and look the computed values up by name.",
      );
    case "unsupported":
      return refuse(
        "unsupported-expression",
        `${depends}${because || ", which tfmod cannot evaluate"}`,
        "Write the list without it, or convert this block by hand.",
      );
  }
}

import type { InferredOptionTypes } from "yargs";
import { codemods } from "../../codemods/index.ts";
import { flag, repeatable, single } from "./command.ts";

export const FORMATS = ["text", "json", "sarif", "github", "markdown"] as const;
export const CODEMOD_IDS = codemods.map(({ id }) => id);

const codemodIds = {
  choices: CODEMOD_IDS,
  coerce: (lists: string[]): string[] => lists.flatMap((list) => list.split(",")).map((id) => id.trim()),
};

export const CODEMOD_OPTIONS = {
  only: { ...repeatable("Run only these codemods"), ...codemodIds },
  skip: { ...repeatable("Leave these codemods out"), ...codemodIds },
} as const;

export const DEPLOYMENT_OPTIONS = {
  "var-file": repeatable("A var file that you deploy with"),
  var: repeatable("NAME=VALUE: a value that you deploy with"),
  workspace: repeatable("A workspace that you deploy to"),
  state: repeatable("[ROOT=]FILE: a state or a JSON plan; - is standard input"),
  applied: single("The git ref that was last applied, or worktree"),
  config: single("Use this file in place of .tfmod.hcl"),
} as const;

export const REPORT_OPTIONS = {
  format: { ...single("The form of the report"), choices: FORMATS },
  verbose: flag("Show every finding in full, and not in groups"),
  "no-color": flag("Never use colour"),
} as const;

export const WRITE_OPTIONS = {
  "dry-run": flag("Print a patch, and write nothing"),
  verify: flag("Plan before and after, and undo the changes if the plans differ"),
  terraform: single("The terraform or tofu to run"),
} as const;

export const FIX_OPTIONS = {
  "unsafe-fixes": flag("Also make fixes that add an update or a resource to the plan"),
  "defer-moves": flag("Also convert blocks whose keys are unknown or disagree, and leave their moves to tfmod moves"),
  "no-guard": flag("Write no guard beside the moves: there are no deployments but those in sight"),
} as const;

/** What every command takes that runs a `Refactoring`. */
export const REFACTORING_OPTIONS = {
  dir: single("The module's folder; . by default"),
  ...WRITE_OPTIONS,
  ...DEPLOYMENT_OPTIONS,
  ...REPORT_OPTIONS,
} as const;

/** The options above, of which a command has some. */
export type SharedOptions = Partial<
  InferredOptionTypes<typeof CODEMOD_OPTIONS & typeof FIX_OPTIONS & typeof REFACTORING_OPTIONS>
> & { paths?: string[] };

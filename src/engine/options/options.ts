import type { Codemod } from "../../codemod/codemod.ts";
import type { Refactoring } from "../../refactor/report.ts";
import type { Cache } from "../../terraform/config/cache.ts";
import type { Deployment, Inputs, VariableFlag } from "../../terraform/config/inputs.ts";
import type { Overlay } from "../../terraform/repository/files.ts";
import type { Target } from "./targets.ts";

/** Paths are absolute, or relative to `cwd`. */
export interface AnalyzeOptions {
  /** The folders and files to fix. `cwd` by default. */
  paths?: readonly string[];
  cwd?: string;
  /** IDs of the only codemods to run, even where the configuration turns them off. */
  only?: readonly string[];
  skip?: readonly string[];
  /** Also make the fixes that add an in-place update to the plan. */
  unsafeFixes?: boolean;
  /** Also convert blocks whose keys are unknown or disagree between deployments, with no moves. */
  deferMoves?: boolean;
  /** `false` writes moves with no guard, as `--no-guard` does. */
  guard?: boolean;
  /** Var files and values. Later ones win. */
  flags?: readonly VariableFlag[];
  workspaces?: readonly string[];
  /** Each is matched to a root, unless `dir` names one. */
  states?: Inputs["states"];
  /** The git ref that was last applied, or "worktree". */
  applied?: string;
  /** A configuration file to use in place of every `.tfmod.hcl`. */
  config?: string;
  /** Where `TF_VAR_*` is looked up. The process's environment by default. */
  env?: Inputs["env"];
  /** Text that stands in for what is on disk, such as an editor's unsaved buffers. */
  overlay?: Overlay;
  /** Deployments that replace those that are found or configured for their roots. Their paths must be resolved. */
  declared?: readonly Deployment[];
  /** Codemods to run besides tfmod's own. */
  codemods?: readonly Codemod[];
  /** Runs in place of the codemods, on the module that `paths` names. */
  refactoring?: Refactoring;
  /** `false` parses everything instead of searching the text first. Only the speed differs. */
  textFilter?: boolean;
  /** Checks only the tokens of the blocks that no codemod needs in a module to be changed. Not for a run that writes. */
  tokensOnly?: boolean;
  /** Lets a long-lived caller keep what has been read and parsed. */
  cache?: Cache;
  /** First complete the write of a run that was killed. Without it, such a half-written tree is an error. */
  resume?: boolean;
  /** Called often, with what is being done. */
  onProgress?: (activity: string) => void;
  /** Can stop the run by throwing. What it asks of git is not asked again. */
  checkTargets?: (targets: readonly Target[]) => void;
}

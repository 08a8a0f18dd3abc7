import type { FileChange, Fix } from "../refactor/fix.ts";
import type { Refactoring } from "../refactor/report.ts";

export type Format = "text" | "json" | "sarif" | "github" | "markdown";

export interface RenderOptions {
  cwd: string;
  command: "fix" | "check";
  /** Set for a command such as `rename`, whose report has words of its own. */
  refactoring?: Pick<Refactoring, "id" | "leftoverReasons">;
  dryRun: boolean;
  /** Show every finding in full, however long that makes the report. */
  verbose?: boolean;
  /** The flags of this run that a suggested command must repeat, such as `--var-file F`. If not set, none is suggested. */
  inputFlags?: string[];
  color: boolean;
  /** What one fix alone would do to the files. */
  changesOf(fix: Fix): FileChange[];
}

import type { FileChange, Fix } from "../refactor/fix.ts";

export type Format = "text" | "json" | "sarif" | "github" | "markdown";

export interface RenderOptions {
  cwd: string;
  command: "fix" | "check";
  dryRun: boolean;
  color: boolean;
  /** What one fix alone would do to the files. */
  changesOf(fix: Fix): FileChange[];
}

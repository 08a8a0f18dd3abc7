import type { SourceError } from "../hcl/source-error.ts";
import type { FileChange, Fix } from "../refactor/fix.ts";

export interface Finding {
  codemod: string;
  /** Absolute. Positions are in the file as it was before any fix. */
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The source line that the finding starts on. */
  excerpt: string;
  address: string;
  /** `fixed` only once the change is on disk. */
  status: "fixed" | "fixable" | "manual";
  message: string;
  notes: string[];
  /** Set on a manual finding, with `nextStep`. */
  reason?: string;
  nextStep?: string;
  /** The cause alone, as a clause, where other findings may have the same one. */
  why?: string;
  /** The flags with which `tfmod fix` may get past the refusal. */
  flags?: string[];
  /** The root in which `terraform init` would get past the refusal. */
  rootToInit?: string;
  /** The root whose state the flags `--state -` are to read. */
  rootToPull?: string;
  /** The next apply does harm, so `check` fails even though nothing can be fixed. */
  isUrgent: boolean;
  /** The fix leaves a part of the hazard, which the notes name. */
  isPartial?: boolean;
  /** Set unless the finding is manual. Findings that are fixed together share one object. */
  fix?: Fix;
}

export interface Outcome {
  findings: Finding[];
  errors: SourceError[];
  /** All fixes together. Empty for `check`, which does not work them out. */
  changes: FileChange[];
  /** What `--verify` proved, one entry a deployment. */
  proofs?: { deployment: string; tool: string; moves: number; updates: number; creates?: number; pending: number }[];
  /** The roots and deployments that `--verify` could not plan, each with the reason. */
  unverified?: string[];
}

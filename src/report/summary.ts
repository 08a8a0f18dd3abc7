import { tally } from "../common/tally.ts";
import type { Finding, Outcome } from "../engine/outcome.ts";
import { assumptionsIn, fixesOf, isUnsafeFix } from "../refactor/fix.ts";
import { inputsOf, isClosed } from "../refactor/moves/guard.ts";
import { type MovedBlock, movedBlocksFor } from "../refactor/moves/moved-blocks.ts";
import { filesForState } from "../refactor/moves/write.ts";

/** `unsafe` counts the findings whose fix adds an update or a new resource to the plan. */
type Summary = Record<Finding["status"] | "unsafe" | "urgent" | "errors" | "moves" | "files", number>;

export function isUnsafe({ fix }: Finding): boolean {
  return fix !== undefined && isUnsafeFix(fix);
}

export function movesOf(findings: Finding[]): MovedBlock[] {
  return fixesOf(findings).flatMap(({ state }) => movedBlocksFor(state));
}

/** A guard, as one file gets it. With no inputs it is closed: no deployment passes until its state has been moved. */
export interface GuardSummary {
  path: string;
  inputs: string[];
}

export function guardsOf(findings: Finding[]): GuardSummary[] {
  const all = fixesOf(findings).flatMap(({ state }) => assumptionsIn(state));
  const byFile = Map.groupBy(all, (assumption) => filesForState([assumption])[0] ?? "");
  return [...byFile].map(([path, assumptions]) => ({
    path,
    inputs: isClosed(assumptions) ? [] : inputsOf(assumptions),
  }));
}

/** How much a finding matters, in the words that SARIF uses. */
export function levelOf({ isUrgent, status }: Finding): "error" | "warning" | "note" {
  if (status === "fixed") return "note";
  if (isUrgent) return "error";
  return status === "fixable" ? "warning" : "note";
}

/** How many findings each reason has, the commonest first. */
export function countsByReason(findings: readonly Finding[]): Record<string, number> {
  const counts = tally(findings.flatMap(({ reason }) => reason || []));
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}

export function summarize({ findings, errors, changes }: Outcome): Summary {
  const count = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  return {
    fixed: count(({ status }) => status === "fixed"),
    fixable: count(({ status }) => status === "fixable"),
    manual: count(({ status }) => status === "manual"),
    unsafe: count(isUnsafe),
    urgent: count((finding) => levelOf(finding) === "error"),
    errors: errors.length,
    moves: movesOf(findings).length,
    files: changes.length,
  };
}

import type { Fix, Move } from "../codemod/codemod.ts";
import type { Finding, Outcome } from "../engine/outcome.ts";

export interface Summary {
  fixed: number;
  fixable: number;
  manual: number;
  /** Fixable findings whose fix needs `--unsafe-fixes`. */
  unsafe: number;
  urgent: number;
  errors: number;
  moves: number;
  files: number;
}

export function isUnsafe({ fix }: Finding): boolean {
  return Boolean(fix?.updates?.length);
}

/** The fixes of these findings, each once. */
export function fixesOf(findings: Finding[]): Fix[] {
  return [...new Set(findings.flatMap(({ fix }) => fix ?? []))];
}

export function movesOf(findings: Finding[]): Move[] {
  return fixesOf(findings).flatMap(({ moves = [] }) => moves);
}

/** How much a finding matters, in the words that SARIF uses. Only a `note` lets a plain `check` pass. */
export function levelOf({ isUrgent, status }: Finding): "error" | "warning" | "note" {
  if (status === "fixed") return "note";
  if (isUrgent) return "error";
  return status === "fixable" ? "warning" : "note";
}

export function summarize({ findings, errors, changes }: Outcome): Summary {
  const count = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  return {
    fixed: count(({ status }) => status === "fixed"),
    fixable: count(({ status }) => status === "fixable"),
    manual: count(({ status }) => status === "manual"),
    unsafe: count((finding) => finding.status === "fixable" && isUnsafe(finding)),
    urgent: count((finding) => levelOf(finding) === "error"),
    errors: errors.length,
    moves: movesOf(findings).length,
    files: changes.length,
  };
}

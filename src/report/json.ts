import { unicodeEscape } from "../common/text.ts";
import type { Finding, Outcome } from "../engine/outcome.ts";
import type { RenderOptions } from "./options.ts";
import { relativePath } from "./paths.ts";
import { countsByReason, guardsOf, isUnsafe, movesOf, summarize } from "./summary.ts";

export function renderJson(outcome: Outcome, { cwd }: RenderOptions): string {
  const { findings, errors, changes, proofs = [], unverified = [] } = outcome;
  return toJson({
    findings: findings.map((finding) => describe(finding, cwd)),
    errors: errors.map(({ path, position, message }) => ({ file: relativePath(cwd, path), ...position, message })),
    moves: movesOf(findings).map(({ path, from, to }) => ({ file: relativePath(cwd, path), from, to })),
    guards: guardsOf(findings).map(({ path, inputs }) => ({ file: relativePath(cwd, path), inputs })),
    files: changes.map(({ path }) => relativePath(cwd, path)),
    proofs,
    unverified,
    reasons: countsByReason(findings),
    summary: summarize(outcome),
  });
}

/** Also escapes the controls that JSON allows, since a terminal or a CI log may be what reads it. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, unicodeEscape)}\n`;
}

function describe(finding: Finding, cwd: string): object {
  const { codemod, file, line, column, endLine, endColumn, address, status, message, excerpt, notes, fix } = finding;
  return {
    codemod,
    file: relativePath(cwd, file),
    line,
    column,
    endLine,
    endColumn,
    address,
    status,
    message,
    excerpt,
    notes,
    reason: finding.reason,
    nextStep: finding.nextStep,
    urgent: finding.isUrgent,
    partial: finding.isPartial ?? false,
    unsafe: isUnsafe(finding),
    applyFirst: fix?.applyFirst ?? false,
    creates: (fix?.creates ?? []).map((created) => created.address),
    updates: (fix?.updates ?? []).map((update) => ({ address: update.resource.address, arguments: update.arguments })),
  };
}

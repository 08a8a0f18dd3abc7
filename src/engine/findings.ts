import type { Refusal } from "../refactor/refusal.ts";
import type { Report } from "../refactor/report.ts";
import { Declaration } from "../terraform/config/declaration.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import type { Finding } from "./outcome.ts";

/** Cuts a line short where it starts to write out a value that it marks as sensitive. */
function withoutSecrets(line: string): string {
  return line.replace(/(\bsensitive\s*\().+/s, "$1...");
}

function refusalFields({ reason, nextStep, why, flags }: Refusal<string>, { module }: Declaration): Partial<Finding> {
  const rootToInit = reason === "unread-module" ? pathsTo(module)[0]?.top.dir : undefined;
  return { reason, nextStep, ...(why && { why }), ...(flags && { flags }), ...(rootToInit && { rootToInit }) };
}

export function findingOf(codemod: string, report: Report<string>): Finding {
  const { block, message, notes = [], isUrgent = false, isPartial, fix, refusal } = report;
  const { file } = block;
  const range = report.range ?? block.range;
  const { start } = range;
  const { line, column } = file.position(start);
  const breakAt = file.text.indexOf("\n", start);
  const source = file.slice({ start: start - column + 1, end: breakAt < 0 ? file.text.length : breakAt }).trimEnd();
  const firstLineEnd = Math.min(range.end, start - column + 1 + source.length);
  const end = file.position(report.range?.end ?? firstLineEnd);
  // One line of generated JSON can hold the whole module, secrets included.
  const excerpt = withoutSecrets(file.isJson ? file.slice({ start, end: firstLineEnd }) : source);
  return {
    codemod,
    file: file.path,
    line,
    column,
    endLine: end.line,
    endColumn: end.column,
    excerpt,
    address: block.address,
    status: fix ? "fixable" : "manual",
    message,
    notes,
    isUrgent,
    ...(fix ? { fix, isPartial } : refusalFields(refusal, block)),
  };
}

/** In the order of their places, each once. */
export function inOrder(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ codemod, file, line, column, message }: Finding): string =>
    JSON.stringify([codemod, file, line, column, message]);
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return [...new Map(findings.map((finding) => [keyOf(finding), finding])).values()].sort(
    (a, b) => compare(a.file, b.file) || a.line - b.line || a.column - b.column || compare(a.codemod, b.codemod),
  );
}

import type { Refusal } from "../refactor/refusal.ts";
import type { Report } from "../refactor/report.ts";
import type { Declaration } from "../terraform/config/declaration.ts";
import type { Module } from "../terraform/config/module.ts";
import { pathsTo } from "../terraform/deployments/callers.ts";
import { isEvidentRoot, isUsedByTerragrunt, whyPublished } from "../terraform/deployments/usage.ts";
import type { Finding } from "./outcome.ts";

/** Cuts a line short where it starts to write out a value that it marks as sensitive. */
function withoutSecrets(line: string): string {
  return line.replace(/(\bsensitive\s*\().+/s, "$1...");
}

/** The roots of a module in which a user can run `terraform`. Terragrunt runs a copy, in its cache. */
function plainRootsOf(module: Module): Module[] {
  const tops = [...new Set(pathsTo(module).map(({ top }) => top))];
  return tops.some(isUsedByTerragrunt) ? [] : tops;
}

/** What a report makes its command of. */
function commandFields({ reason, flags }: Refusal<string>, { module }: Declaration): Partial<Finding> {
  if (reason === "unread-module") {
    // A published module is to be fixed where it is called, which `terraform init` here does not change.
    const roots = plainRootsOf(module);
    return { flags, rootToInit: roots.some(whyPublished) ? undefined : roots[0]?.dir };
  }
  if (!flags?.includes("--state")) return { flags };
  // One state would leave the other roots without values.
  const [root, other] = plainRootsOf(module);
  const mayHaveState = root && !other && (reason !== "unseen-inputs" || isEvidentRoot(root));
  return mayHaveState ? { flags, rootToPull: root.dir } : { flags: ["--var-file", "FILE"] };
}

function refusalFields(refusal: Refusal<string>, block: Declaration): Partial<Finding> {
  const { reason, nextStep, why } = refusal;
  return { reason, nextStep, ...(why && { why }), ...commandFields(refusal, block) };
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

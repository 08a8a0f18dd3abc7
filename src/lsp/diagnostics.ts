import path from "node:path";
import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import type { Finding } from "../engine/outcome.ts";
import { SourceError } from "../hcl/source-error.ts";
import { fullMessage } from "../report/wording.ts";
import type { Workspace } from "./workspace.ts";

export function diagnosticOf(finding: Finding): Diagnostic {
  const { line, column, endLine, endColumn, isUrgent, fix } = finding;
  return {
    range: Range.create(line - 1, column - 1, endLine - 1, endColumn - 1),
    severity: isUrgent ? DiagnosticSeverity.Error : fix ? DiagnosticSeverity.Warning : DiagnosticSeverity.Information,
    source: "tfmod",
    code: finding.codemod,
    message: fullMessage(finding),
  };
}

/** An error in another file is shown at the top of the open file, since the error may be why nothing is found there. */
function diagnosticOfError({ path: origin, position, message }: SourceError, file: string): Diagnostic {
  if (origin === file) {
    const { line, column } = position ?? { line: 1, column: 1 };
    const range = Range.create(line - 1, column - 1, line - 1, column);
    return { range, severity: DiagnosticSeverity.Error, source: "tfmod", message };
  }
  const place = [path.relative(path.dirname(file), origin) || ".", position?.line].filter(Boolean).join(":");
  const range = Range.create(0, 0, 0, 0);
  return { range, severity: DiagnosticSeverity.Information, source: "tfmod", message: `${place}: ${message}` };
}

export async function diagnose(workspace: Workspace, file: string): Promise<Diagnostic[]> {
  try {
    const { findings = [], errors = [] } = (await workspace.check(file)) ?? {};
    return [
      ...findings.filter((finding) => finding.file === file).map(diagnosticOf),
      ...errors.map((error) => diagnosticOfError(error, file)),
    ];
  } catch (error) {
    if (error instanceof SourceError) return [diagnosticOfError(error, file)];
    throw error;
  }
}

import { type CodeAction, CodeActionKind, type CodeActionParams, type WorkspaceEdit } from "vscode-languageserver";
import type { Analysis } from "../engine/analyze.ts";
import type { Finding } from "../engine/outcome.ts";
import { FinalCheck } from "../engine/validate/final-check.ts";
import type { FileChange } from "../refactor/fix.ts";
import { diagnosticOf } from "./diagnostics.ts";
import { workspaceEdit } from "./edits.ts";
import { requestFailed } from "./refactoring.ts";
import { pathOf, unlessBadInput, type Workspace } from "./workspace.ts";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.tfmod`;

/** The data of a fix action: one finding, or all in the file. It holds no edit, and so cannot go stale. */
export interface FixRequest {
  file: string;
  finding?: Pick<Finding, "codemod" | "address" | "message">;
}

/** The fix actions for a place in a document, without their edits. */
export async function fixActionsAt(
  workspace: Workspace,
  { textDocument, range }: CodeActionParams,
): Promise<CodeAction[]> {
  const file = pathOf(textDocument.uri);
  if (file === undefined) return [];
  const fixable = (await unlessBadInput(workspace.check(file)))?.findings.filter(({ fix }) => fix) ?? [];
  const here = fixable.filter(
    (one) => one.file === file && one.line - 1 <= range.end.line && one.endLine - 1 >= range.start.line,
  );
  const actions = here.map((finding): CodeAction => {
    const { codemod, address, message } = finding;
    return {
      title: `Fix ${address} (${codemod})`,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnosticOf(finding)],
      isPreferred: true,
      data: { file, finding: { codemod, address, message } } satisfies FixRequest,
    };
  });
  if (fixable.length > 0)
    actions.push({ title: "Fix all (tfmod)", kind: FIX_ALL, data: { file } satisfies FixRequest });
  return actions;
}

async function changesFor(analysis: Analysis, { file, finding }: FixRequest): Promise<FileChange[]> {
  if (!finding) return (await analysis.fixAll({ forWrite: true })).changes;
  const isSame = (one: Finding): boolean =>
    one.file === file &&
    one.codemod === finding.codemod &&
    one.address === finding.address &&
    one.message === finding.message;
  const fix = analysis.findings.find(isSame)?.fix;
  const changes = fix ? analysis.changesOf(fix) : [];
  return (await new FinalCheck().errorsIn(changes)).length > 0 ? [] : changes;
}

/** A fix action's edit, from the buffers and the disk as they are now. */
export async function fixEdit(workspace: Workspace, request: FixRequest): Promise<WorkspaceEdit> {
  const { revision } = workspace;
  workspace.distrustDisk();
  const analysis = await unlessBadInput(workspace.check(request.file));
  const changes = analysis ? await changesFor(analysis, request) : [];
  if (changes.length > 0 && workspace.revision === revision) return workspaceEdit(changes, workspace.buffers);
  throw requestFailed("this fix no longer applies to the code as it is now");
}

import { type CodeAction, CodeActionKind, type CodeActionParams, type WorkspaceEdit } from "vscode-languageserver";
import type { Analysis } from "../engine/analyze.ts";
import type { Finding } from "../engine/outcome.ts";
import { finalCheck } from "../engine/validate/final-check.ts";
import { SourceError } from "../hcl/source-error.ts";
import type { FileChange } from "../refactor/fix.ts";
import { diagnosticOf } from "./diagnostics.ts";
import { workspaceEdit } from "./edits.ts";
import { pathOf, type Workspace } from "./workspace.ts";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.tfmod`;

/** What an action is to fix: one finding, or all in the file. It holds no edit, so it cannot go stale. */
export interface Subject {
  file: string;
  finding?: Pick<Finding, "codemod" | "address" | "message">;
}

/** Bad input is shown as a diagnostic. Here it only means that there is nothing to offer. */
async function analysisOf(workspace: Workspace, file: string): Promise<Analysis | undefined> {
  try {
    return await workspace.analyze(file);
  } catch (error) {
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}

/** The actions for a place in a document, without their edits. */
export async function actionsAt(
  workspace: Workspace,
  { textDocument, range, context }: CodeActionParams,
): Promise<CodeAction[]> {
  const file = pathOf(textDocument.uri);
  if (file === undefined) return [];
  const fixable = (await analysisOf(workspace, file))?.findings.filter(({ fix }) => fix) ?? [];
  const isWanted = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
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
      data: { file, finding: { codemod, address, message } } satisfies Subject,
    };
  });
  if (fixable.length > 0) actions.push({ title: "Fix all (tfmod)", kind: FIX_ALL, data: { file } satisfies Subject });
  return actions.filter(({ kind }) => isWanted(kind!));
}

async function changesFor(analysis: Analysis, { file, finding }: Subject): Promise<FileChange[]> {
  if (!finding) return (await analysis.fixAll({ forWrite: true })).changes;
  const isSame = (one: Finding): boolean =>
    one.file === file &&
    one.codemod === finding.codemod &&
    one.address === finding.address &&
    one.message === finding.message;
  const fix = analysis.findings.find(isSame)?.fix;
  const changes = fix ? analysis.changesOf(fix) : [];
  return (await finalCheck(analysis.projects[0]!, changes)).length > 0 ? [] : changes;
}

/** An action's edit, from the buffers and the disk as they are now. Nothing if the fix no longer applies. */
export async function editFor(workspace: Workspace, subject: Subject): Promise<WorkspaceEdit | undefined> {
  const { revision } = workspace;
  workspace.distrustDisk();
  const analysis = await analysisOf(workspace, subject.file);
  const changes = analysis ? await changesFor(analysis, subject) : [];
  return changes.length > 0 && workspace.revision === revision ? workspaceEdit(changes, workspace.buffers) : undefined;
}

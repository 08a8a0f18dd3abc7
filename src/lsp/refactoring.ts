import { LSPErrorCodes, ResponseError, type WorkspaceEdit } from "vscode-languageserver";
import type { Refactoring } from "../refactor/report.ts";
import { renderError } from "../report/text.ts";
import { fullMessage } from "../report/wording.ts";
import { workspaceEdit } from "./edits.ts";
import type { Workspace } from "./workspace.ts";

/** A failure that the editor shows to the user. */
export function requestFailed(message: string): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, `tfmod: ${message}`);
}

export interface RefactoringEdit {
  edit: WorkspaceEdit;
  /** What is left to do by hand. */
  notes: string[];
}

/** A refactoring's edit, after the checks of the command line. It rejects with the reason for a refusal. */
export async function refactoringEdit(
  workspace: Workspace,
  dir: string,
  refactoring: Refactoring,
): Promise<RefactoringEdit> {
  const { revision } = workspace;
  workspace.distrustDisk();
  const { findings, errors, changes } = await (await workspace.run(dir, refactoring)).fixAll({ forWrite: true });
  const refused = findings.find(({ fix }) => !fix);
  if (errors[0]) throw requestFailed(renderError(errors[0], dir));
  if (refused) throw requestFailed(fullMessage(refused));
  if (workspace.revision !== revision) throw requestFailed("the code changed while the edit was worked out");
  const lacking = changes.find(
    ({ before, after }) =>
      (before === undefined && !workspace.can("create")) || (after === undefined && !workspace.can("delete")),
  );
  if (lacking)
    throw requestFailed("this editor cannot create or delete the files that the change needs; use the command line");
  return { edit: workspaceEdit(changes, workspace.buffers), notes: findings.flatMap(({ notes }) => notes) };
}

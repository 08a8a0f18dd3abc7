import { pathToFileURL } from "node:url";
import {
  Location,
  Range,
  type ReferenceParams,
  type RenameParams,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import { nameAt } from "../refactor/rename/name-at.ts";
import type { Occurrence } from "../refactor/rename/occurrences.ts";
import { rename } from "../refactor/rename/rename.ts";
import { type RefactoringEdit, refactoringEdit, requestFailed } from "./refactoring.ts";
import { pathOf, type Workspace } from "./workspace.ts";

async function nameUnderCursor(
  workspace: Workspace,
  { textDocument, position }: TextDocumentPositionParams,
): Promise<ReturnType<typeof nameAt>> {
  const path = pathOf(textDocument.uri);
  if (path === undefined) return undefined;
  workspace.distrustDisk();
  return workspace.inspect(path, ({ project }) => {
    const file = project.file(path);
    return file && nameAt(project, file, workspace.offsetAt(file, position));
  });
}

function rangeOf({ file, start, end }: Occurrence): Range {
  const [from, to] = [file.position(start), file.position(end)];
  return Range.create(from.line - 1, from.column - 1, to.line - 1, to.column - 1);
}

/** The name that a rename at a place would change. Nothing where there is none. */
export async function prepareRename(
  workspace: Workspace,
  params: TextDocumentPositionParams,
): Promise<{ range: Range; placeholder: string } | undefined> {
  const name = await nameUnderCursor(workspace, params);
  return name && { range: rangeOf(name.here), placeholder: name.found.name };
}

export async function renameEdit(workspace: Workspace, params: RenameParams): Promise<RefactoringEdit> {
  const { found } = (await nameUnderCursor(workspace, params)) ?? {};
  if (!found) throw requestFailed("there is no resource, data source, call, variable, local or output here");
  return refactoringEdit(workspace, found.module.dir, rename(found.address, params.newName));
}

export async function findReferences(workspace: Workspace, params: ReferenceParams): Promise<Location[]> {
  const occurrences = (await nameUnderCursor(workspace, params))?.found.all ?? [];
  const { buffers } = workspace;
  return occurrences
    .filter(({ isDeclaration }) => params.context.includeDeclaration || !isDeclaration)
    .sort((a, b) => a.file.path.localeCompare(b.file.path) || a.start - b.start)
    .map((one) => Location.create(buffers.get(one.file.path)?.uri ?? pathToFileURL(one.file.path).href, rangeOf(one)));
}

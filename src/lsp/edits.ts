import { pathToFileURL } from "node:url";
import {
  CreateFile,
  DeleteFile,
  Range,
  TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { textStart } from "../hcl/lines.ts";
import type { FileChange } from "../refactor/fix.ts";
import { lineEdits, linesWithEnds } from "../report/line-diff.ts";

/** Edits of whole lines, which leave the cursor, marks and folds elsewhere as they are. */
function textEdits(before: string, after: string): TextEdit[] {
  // Neovim gives an empty file one line, which would be left over below the new text unless the range covers it.
  if (before === "") return [{ range: Range.create(0, 0, 1, 0), newText: after }];
  const document = TextDocument.create("", "", 0, before);
  const lines = linesWithEnds(before);
  const offsets = [0];
  for (const line of lines) offsets.push(offsets.at(-1)! + line.length);
  return lineEdits(lines, linesWithEnds(after)).map(({ start, removed, added }) => ({
    range: { start: document.positionAt(offsets[start]!), end: document.positionAt(offsets[start + removed.length]!) },
    newText: added.join(""),
  }));
}

/** An edit names the version of each open buffer, so that the editor refuses the edit if the buffer has changed. */
export function workspaceEdit(
  changes: readonly FileChange[],
  buffers: ReadonlyMap<string, TextDocument>,
): WorkspaceEdit {
  const documentChanges = changes.flatMap(({ path, before, after }): (CreateFile | DeleteFile | TextDocumentEdit)[] => {
    const buffer = buffers.get(path);
    const uri = buffer?.uri ?? pathToFileURL(path).href;
    if (after === undefined) return [DeleteFile.create(uri)];
    // An editor takes the BOM off a file that it opens, and puts it back when it saves.
    const asShown = (text: string): string => (buffer ? text : text.slice(textStart(text)));
    const edits = textEdits(asShown(before ?? ""), asShown(after));
    const edit = TextDocumentEdit.create({ uri, version: buffer?.version ?? null }, edits);
    return before === undefined ? [CreateFile.create(uri), edit] : [edit];
  });
  return { documentChanges };
}

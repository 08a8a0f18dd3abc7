import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { repositoryOf } from "../../../testdata/harness/tree.ts";
import { connect } from "../../../testdata/lsp/client.js";

export const EAGER = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ["create", "delete"] } },
};
export const LAZY = { ...EAGER, textDocument: { codeAction: { resolveSupport: { properties: ["edit"] } } } };
export const withoutBom = (text) => text.replace(/^\ufeff/, "");

/** A client of the built server, in a repository of some files. */
export async function editor(files, capabilities: object = LAZY, dir = repositoryOf(files)) {
  const client = await connect(dir, capabilities);
  onTestFinished(async () => {
    await client.close();
    expect(client.logged).toEqual([]);
  });
  const actions = (name, only, line = 1) =>
    client.connection.sendRequest("textDocument/codeAction", {
      textDocument: { uri: client.uriOf(name) },
      range: { start: { line: 0, character: 0 }, end: { line, character: 0 } },
      context: { diagnostics: [], only },
    });
  const resolve = (action) => client.connection.sendRequest("codeAction/resolve", action);
  /** Applies an action and saves, as an editor does: a BOM is no part of a buffer. */
  const apply = async (action) => {
    const { edit } = action.edit ? action : await resolve(action);
    for (const { kind, uri, textDocument, edits } of edit.documentChanges) {
      if (kind === "create") {
        fs.mkdirSync(path.dirname(fileURLToPath(uri)), { recursive: true });
        fs.writeFileSync(fileURLToPath(uri), "", { flag: "wx" });
      }
      if (kind === "delete") fs.rmSync(fileURLToPath(uri));
      if (kind) continue;
      const file = fileURLToPath(textDocument.uri);
      const saved = fs.readFileSync(file, "utf8");
      const { text, version } = client.buffers.get(textDocument.uri) ?? { text: withoutBom(saved), version: null };
      expect(textDocument.version).toBe(version);
      const edited = TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);
      fs.writeFileSync(file, (saved.startsWith("\ufeff") ? "\ufeff" : "") + edited);
    }
  };
  return { ...client, dir, actions, resolve, apply };
}

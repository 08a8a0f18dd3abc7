import { TextDocument } from "vscode-languageserver-textdocument";
import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  createConnection,
  DidChangeWatchedFilesNotification,
  LSPErrorCodes,
  ResponseError,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node.js";
import { actionsAt, editFor, FIX_ALL, type Subject } from "./actions.ts";
import { Publisher } from "./publisher.ts";
import { pathOf, Workspace } from "./workspace.ts";

const WATCHED = "**/*.{tf,tofu,tfvars,tfstate,hcl,json,yaml,yml,csv}";

/** Serves the Language Server Protocol on standard input and output, until the editor ends the process. */
export function startServer(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(documents);
  const publisher = new Publisher(connection, workspace);
  let client: ClientCapabilities = {};

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    workspace.folders = uris.flatMap((uri) => pathOf(uri) ?? []);
    return {
      serverInfo: { name: "tfmod" },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL], resolveProvider: true },
      },
    };
  });
  connection.onInitialized(() => {
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: WATCHED }] })
      .catch(() => connection.console.warn("The editor would not watch files for tfmod."));
  });

  const diskChanged = (): void => {
    workspace.distrustDisk();
    publisher.changed();
  };
  connection.onDidChangeWatchedFiles(diskChanged);
  documents.onDidSave(diskChanged);
  documents.onDidChangeContent(({ document }) => publisher.changed(document.uri));
  documents.onDidClose(({ document }) => {
    void connection.sendDiagnostics({ uri: document.uri, diagnostics: [] });
    diskChanged();
  });

  const withEdit = async (action: CodeAction): Promise<CodeAction | undefined> => {
    const edit = await editFor(workspace, action.data as Subject);
    return edit && { ...action, edit };
  };
  connection.onCodeAction(async (request) => {
    // An editor that cannot create moved.tf would apply half of a fix.
    if (!client.workspace?.workspaceEdit?.resourceOperations?.includes("create")) return [];
    const actions = await actionsAt(workspace, request);
    if (client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit")) return actions;
    return (await Promise.all(actions.map(withEdit))).filter((action) => action !== undefined);
  });
  connection.onCodeActionResolve(async (action) => {
    const resolved = await withEdit(action);
    if (resolved) return resolved;
    publisher.changed();
    throw new ResponseError(LSPErrorCodes.RequestFailed, "tfmod: this fix no longer applies to the code as it is now");
  });

  documents.listen(connection);
  connection.listen();
}

import { TextDocument } from "vscode-languageserver-textdocument";
import {
  type CodeAction,
  CodeActionKind,
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { extractActionsAt, extractEdit, type ExtractRequest } from "./extract.ts";
import { FIX_ALL, fixActionsAt, fixEdit, type FixRequest } from "./fixes.ts";
import { Publisher } from "./publisher.ts";
import type { RefactoringEdit } from "./refactoring.ts";
import { findReferences, prepareRename, renameEdit } from "./rename.ts";
import { pathOf, Workspace } from "./workspace.ts";

const WATCHED = "**/*.{tf,tofu,tfvars,tfstate,hcl,json,yaml,yml,csv}";
const ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL, CodeActionKind.RefactorExtract];

/** Shows what a refactoring leaves to do by hand, and gives its edit. */
function showNotes(connection: Connection, { edit, notes }: RefactoringEdit): RefactoringEdit["edit"] {
  const message = `tfmod: ${notes.join(" ")}`;
  if (notes.length > 0)
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
  return edit;
}

function serveCodeActions(connection: Connection, workspace: Workspace, publisher: Publisher): void {
  const editOf = async ({ kind, data }: CodeAction): Promise<RefactoringEdit> =>
    kind === CodeActionKind.RefactorExtract
      ? extractEdit(workspace, data as ExtractRequest)
      : { edit: await fixEdit(workspace, data as FixRequest), notes: [] };

  connection.onCodeAction(async (params) => {
    // An editor that cannot create moved.tf would apply half of a fix.
    if (!workspace.can("create")) return [];
    const isWanted = ({ kind }: CodeAction): boolean =>
      params.context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
    const actions = [...(await fixActionsAt(workspace, params)), ...(await extractActionsAt(workspace, params))].filter(
      isWanted,
    );
    if (workspace.client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit")) return actions;
    const withEdit = (action: CodeAction): Promise<CodeAction[]> =>
      editOf(action).then(
        ({ edit }) => [{ ...action, edit }],
        (error: unknown) => (error instanceof ResponseError ? [] : Promise.reject(error)),
      );
    return (await Promise.all(actions.map(withEdit))).flat();
  });
  connection.onCodeActionResolve(async (action) => {
    try {
      return { ...action, edit: showNotes(connection, await editOf(action)) };
    } catch (error) {
      publisher.changed();
      throw error;
    }
  });
}

/** Serves the Language Server Protocol on standard input and output, until the editor ends the process. */
export function startServer(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(documents);
  const publisher = new Publisher(connection, workspace);

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    workspace.client = capabilities;
    const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    workspace.folders = uris.flatMap((uri) => pathOf(uri) ?? []);
    return {
      serverInfo: { name: "tfmod" },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        codeActionProvider: { codeActionKinds: ACTION_KINDS, resolveProvider: true },
        renameProvider: capabilities.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
        referencesProvider: true,
      },
    };
  });
  connection.onInitialized(() => {
    if (!workspace.client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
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

  serveCodeActions(connection, workspace, publisher);
  connection.onPrepareRename(async (params) => (await prepareRename(workspace, params)) ?? null);
  connection.onRenameRequest(async (params) => showNotes(connection, await renameEdit(workspace, params)));
  connection.onReferences((params) => findReferences(workspace, params));

  documents.listen(connection);
  connection.listen();
}

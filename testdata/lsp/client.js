import { spawn } from "node:child_process";
import { EventEmitter, on } from "node:events";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

export const BIN = fileURLToPath(new URL("../../bin/tfmod.js", import.meta.url));

/** An LSP client for `tfmod lsp` in a folder. Files are named relative to that folder. */
export async function connect(dir, capabilities = {}) {
  const server = spawn(process.execPath, [BIN, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const published = new EventEmitter();
  const buffers = new Map();
  const logged = [];
  const uriOf = (name) => pathToFileURL(path.join(dir, name)).href;
  connection.onNotification("textDocument/publishDiagnostics", (params) => published.emit(params.uri, params));
  connection.onNotification("window/logMessage", ({ message }) => logged.push(message));
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: uriOf("."), capabilities });
  await connection.sendNotification("initialized", {});

  /** The next diagnostics that are published for a file and pass a test. */
  async function next(name, isWanted = () => true) {
    for await (const [params] of on(published, uriOf(name))) if (isWanted(params)) return params.diagnostics;
  }

  return {
    connection,
    buffers,
    logged,
    uriOf,
    next,
    /** Opens or changes a buffer, and gives its diagnostics. */
    type(name, text) {
      const uri = uriOf(name);
      const version = (buffers.get(uri)?.version ?? 0) + 1;
      buffers.set(uri, { version, text });
      const diagnostics = next(name, (params) => params.version === version);
      const [method, params] =
        version === 1
          ? ["didOpen", { textDocument: { uri, version, languageId: "terraform", text } }]
          : ["didChange", { textDocument: { uri, version }, contentChanges: [{ text }] }];
      void connection.sendNotification(`textDocument/${method}`, params);
      return diagnostics;
    },
    async close() {
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      connection.dispose();
    },
  };
}

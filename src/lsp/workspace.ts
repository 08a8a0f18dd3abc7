import path from "node:path";
import { fileURLToPath } from "node:url";
import type { ClientCapabilities, Position, ResourceOperationKind, TextDocuments } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Analysis, analyze } from "../engine/analyze.ts";
import { resolveLinks } from "../engine/options/targets.ts";
import type { HclFile } from "../hcl/file.ts";
import { textStart } from "../hcl/lines.ts";
import { SourceError } from "../hcl/source-error.ts";
import type { Refactoring } from "../refactor/report.ts";
import { Cache } from "../terraform/config/cache.ts";
import type { Module } from "../terraform/config/module.ts";
import { isConfigFile, isVarFile } from "../terraform/repository/file-kinds.ts";
import { isInside } from "../terraform/repository/files.ts";

/** The path that the engine knows a document by. Nothing for one that is not a file. */
export function pathOf(uri: string): string | undefined {
  return uri.startsWith("file:") ? resolveLinks(fileURLToPath(uri)) : undefined;
}

/** Bad input is shown as a diagnostic. To other requests it only means that there is nothing to offer. */
export function unlessBadInput<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => (error instanceof SourceError ? undefined : Promise.reject(error)));
}

/** The code as the user sees it: the open buffers over what was last read from the disk. */
export class Workspace {
  folders: string[] = [];
  client: ClientCapabilities = {};
  /** Goes up whenever a buffer or the disk is known to change. */
  revision = 0;
  private readonly cache = new Cache();
  private readAt = Date.now();
  private isStale = false;
  /** Editors ask for actions whenever the cursor moves. */
  private latest?: { file: string; revision: number; analysis: Promise<Analysis> };

  constructor(private readonly documents: TextDocuments<TextDocument>) {}

  /** The open documents, by path. */
  get buffers(): Map<string, TextDocument> {
    return new Map(
      this.documents.all().flatMap((document) => {
        const file = pathOf(document.uri);
        return file === undefined ? [] : [[file, document] as const];
      }),
    );
  }

  /** Whether the editor can create or delete a file as part of an edit. */
  can(operation: ResourceOperationKind): boolean {
    return this.client.workspace?.workspaceEdit?.resourceOperations?.includes(operation) === true;
  }

  /** An editor does not count the BOM of a file that it has not sent. */
  offsetAt({ path: file, text }: HclFile, position: Position): number {
    const start = this.buffers.has(file) ? 0 : textStart(text);
    return start + TextDocument.create("", "", 0, text.slice(start)).offsetAt(position);
  }

  /** Makes the next analysis read the disk and git again, if they were last read at least `maxAgeMs` ago. */
  distrustDisk(maxAgeMs = 0): void {
    this.isStale ||= Date.now() - this.readAt >= maxAgeMs;
  }

  /** Runs the codemods on a file, or a refactoring on a folder, as if every buffer were saved. */
  run(target: string, refactoring?: Refactoring): Promise<Analysis> {
    if (this.isStale) {
      this.cache.refresh();
      [this.isStale, this.readAt, this.latest] = [false, Date.now(), undefined];
    }
    return analyze({
      paths: [target],
      cwd: this.folders.find((folder) => isInside(folder, target)),
      overlay: new Map([...this.buffers].map(([open, document]) => [open, document.getText()])),
      cache: this.cache,
      refactoring,
    });
  }

  /** What `tfmod check FILE` would find. Nothing for a file that is not Terraform's. */
  async check(file: string): Promise<Analysis | undefined> {
    const name = path.basename(file);
    if (!isConfigFile(name) && !isVarFile(name)) return undefined;
    if (this.isStale || this.latest?.file !== file || this.latest.revision !== this.revision) {
      this.latest = { analysis: this.run(file), file, revision: this.revision };
    }
    return this.latest.analysis;
  }

  /** Asks a question of the module in a file's folder. Nothing if code that the answer needs does not parse. */
  async inspect<T>(file: string, ask: (module: Module) => T): Promise<T | undefined> {
    let answer: T | undefined;
    const run = (module: Module): [] => {
      answer = ask(module);
      return [];
    };
    await unlessBadInput(this.run(file, { id: "lsp", run }));
    return answer;
  }
}

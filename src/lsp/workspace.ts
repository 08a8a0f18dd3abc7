import path from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { type Analysis, analyze } from "../engine/analyze.ts";
import { resolveLinks } from "../engine/options/targets.ts";
import { Cache } from "../terraform/config/cache.ts";
import { isConfigFile, isVarFile } from "../terraform/repository/file-kinds.ts";
import { isInside } from "../terraform/repository/files.ts";

/** The path that the engine knows a document by. Nothing for one that is not a file. */
export function pathOf(uri: string): string | undefined {
  return uri.startsWith("file:") ? resolveLinks(fileURLToPath(uri)) : undefined;
}

/** The code as the user sees it: the open buffers over what was last read from the disk. */
export class Workspace {
  folders: string[] = [];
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

  /** Makes the next analysis look at the disk and at git again, if it last did so at least that long ago. */
  distrustDisk(maxAgeMs = 0): void {
    this.isStale ||= Date.now() - this.readAt >= maxAgeMs;
  }

  /** What `tfmod check FILE` would find if every buffer were saved. Nothing for a file that is not Terraform's. */
  async analyze(file: string): Promise<Analysis | undefined> {
    const name = path.basename(file);
    if (!isConfigFile(name) && !isVarFile(name)) return undefined;
    if (this.isStale) {
      this.cache.refresh();
      [this.isStale, this.readAt] = [false, Date.now()];
    } else if (this.latest?.file === file && this.latest.revision === this.revision) return this.latest.analysis;
    const analysis = analyze({
      paths: [file],
      cwd: this.folders.find((folder) => isInside(folder, file)),
      overlay: new Map([...this.buffers].map(([open, document]) => [open, document.getText()])),
      cache: this.cache,
    });
    this.latest = { file, revision: this.revision, analysis };
    return analysis;
  }
}

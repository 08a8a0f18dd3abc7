import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "vscode-languageserver";
import { diagnose } from "./diagnostics.ts";
import type { Workspace } from "./workspace.ts";

/** How long typing must pause before the other open files are checked. */
const PAUSE_MS = 300;
/** Not every editor reports changes on disk, and none reports a commit. */
const DISK_TRUST_MS = 10_000;

/** Keeps the diagnostics of open files current: the edited file at once, and every file after a pause. */
export class Publisher {
  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {}

  /** Checks the open files again, starting with `uri`. Checks of an earlier revision are abandoned. */
  changed(uri?: string): void {
    void this.publishAll(++this.workspace.revision, uri);
  }

  private async publishAll(revision: number, first: string | undefined): Promise<void> {
    const { workspace } = this;
    const publish = async (isDue: (uri: string) => boolean): Promise<void> => {
      for (const [file, { uri, version }] of workspace.buffers) {
        if (!isDue(uri)) continue;
        // Lets in the keystrokes that are already waiting.
        await sleep(0);
        if (workspace.revision !== revision) return;
        const diagnostics = await diagnose(workspace, file).catch((error: unknown) => {
          this.connection.console.error(`tfmod could not check ${file}: ${(error as Error).stack}`);
          return [];
        });
        if (workspace.revision === revision) await this.connection.sendDiagnostics({ uri, version, diagnostics });
      }
    };
    await publish((uri) => uri === first);
    await sleep(PAUSE_MS);
    if (workspace.revision !== revision) return;
    workspace.distrustDisk(DISK_TRUST_MS);
    await publish(() => true);
  }
}

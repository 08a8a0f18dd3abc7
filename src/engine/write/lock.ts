import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";

/** A write takes milliseconds. This ends a claim whose process ID has been reused, or is another machine's. */
const STALE_MS = 30_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const MACHINE = createHash("sha256").update(os.hostname()).digest("hex").slice(0, 8);
const OWN_PREFIX = `.tfmod-${MACHINE}-${process.pid}.`;

/** A file of this process's own. Terraform does not read it, and it keeps other runs from writing in its folder. */
export function scratchFile(folder: string, suffix: string): string {
  return path.join(folder, OWN_PREFIX + suffix);
}

/** Runs file system calls, and names the file if they fail. */
export function writing<T>(file: string, calls: () => T): T {
  try {
    return calls();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new SourceError(file, `cannot be written (${message.split(",")[0]}), so no file was changed`);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Clears away what killed runs left in a folder, and tells whether a live one has files there. */
function isClaimedByAnother(folder: string): boolean {
  const live = fs.readdirSync(folder).filter((name) => {
    const [, machine, pid] = /^\.tfmod-([0-9a-f]{8})-(\d+)\./.exec(name) ?? [];
    if (pid === undefined || name.startsWith(OWN_PREFIX)) return false;
    const stats = fs.lstatSync(path.join(folder, name), { throwIfNoEntry: false });
    const isFresh = stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) < STALE_MS;
    if (isFresh && (machine !== MACHINE || isRunning(Number(pid)))) return true;
    fs.rmSync(path.join(folder, name), { force: true });
    return false;
  });
  return live.length > 0;
}

function removeOwnFiles(folder: string): void {
  try {
    for (const name of fs.readdirSync(folder)) if (name.startsWith(OWN_PREFIX)) fs.rmSync(path.join(folder, name));
  } catch {
    // The next run clears them away. Whether the write succeeded is what the caller needs to hear.
  }
}

/**
 * Does synchronous work while no other run writes in some folders, and while signals cannot end the process.
 * Each run first stakes its claim and then looks for others, so two never both go ahead; if both look, both try again.
 */
export function exclusively(folders: readonly string[], work: () => void): void {
  const holdSignal = (): void => {};
  for (;;) {
    for (const signal of SIGNALS) process.on(signal, holdSignal);
    try {
      for (const folder of folders) {
        removeOwnFiles(folder);
        writing(folder, () => fs.writeFileSync(scratchFile(folder, "lock"), "", { flag: "wx" }));
      }
      if (!folders.some((folder) => writing(folder, () => isClaimedByAnother(folder)))) return work();
    } finally {
      folders.forEach(removeOwnFiles);
      for (const signal of SIGNALS) process.off(signal, holdSignal);
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20 + Math.random() * 80);
  }
}

import fs from "node:fs";
import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";
import { scratchFile, writing } from "./lock.ts";

/** One file's step from one text to another. No text is no file. */
export interface FileStep {
  path: string;
  before?: string | undefined;
  after?: string | undefined;
}

/** The steps that lead back, in the order that is safe for that. */
export function reversed(steps: readonly FileStep[]): FileStep[] {
  return steps.map(({ path, before, after }) => ({ path, before: after, after: before })).reverse();
}

let staged = 0;

/** Writes a file's next text beside it, with its mode and owner. The result puts it in place, at one stroke. */
function stage({ path: file, after }: FileStep, newFileMode = 0o666): () => void {
  if (after === undefined) return () => writing(file, () => fs.rmSync(file, { force: true }));
  const folder = path.dirname(file);
  const scratch = scratchFile(folder, `${staged++}.tmp`);
  writing(file, () => {
    const old = fs.statSync(file, { throwIfNoEntry: false });
    fs.writeFileSync(scratch, after, { flag: "wx", flush: true, mode: old?.mode ?? newFileMode });
    // A new file that root makes, as in a container, goes to the folder's owner.
    const owner = old ?? (process.getuid?.() === 0 ? fs.statSync(folder) : undefined);
    const { uid, gid } = fs.statSync(scratch);
    if (owner && (owner.uid !== uid || owner.gid !== gid)) {
      try {
        fs.chownSync(scratch, owner.uid, owner.gid);
      } catch {
        throw new SourceError(
          file,
          "its owner and group could not be kept, so no file was changed; chown it to yourself",
        );
      }
    }
    if (old) fs.chmodSync(scratch, old.mode);
  });
  return () => writing(file, () => fs.renameSync(scratch, file));
}

/**
 * Takes every step, in order, or none. The journals exist for as long as the files are a mix of old and new.
 * The way back is staged too, so that it needs no space on a disk that has just run out.
 */
export function replaceAll(steps: readonly FileStep[], journals: readonly FileStep[]): void {
  const prepare = (all: readonly FileStep[], mode?: number): (() => void)[] => all.map((step) => stage(step, mode));
  const forward = [...prepare(journals, 0o600), ...prepare(steps)];
  const back = [...prepare(reversed(steps)), ...prepare(reversed(journals))];
  let taken = 0;
  try {
    for (const take of forward) {
      take();
      taken++;
    }
    for (const { path: file } of journals) stage({ path: file })();
  } catch (error) {
    try {
      for (const take of back.slice(back.length - taken)) take();
    } catch (cause) {
      if (!(cause instanceof SourceError)) throw cause;
      throw new SourceError(cause.path, "a write failed and could not be undone; run tfmod fix to finish it");
    }
    throw error;
  }
}

/** Makes a folder and those above it. One that root makes, as in a container, goes to its parent's owner. */
export function makeFolder(folder: string): void {
  if (fs.existsSync(folder)) return;
  makeFolder(path.dirname(folder));
  writing(folder, () => {
    fs.mkdirSync(folder, { recursive: true });
    const { uid, gid } = fs.statSync(path.dirname(folder));
    if (process.getuid?.() === 0) fs.chownSync(folder, uid, gid);
  });
}

/** Removes a folder that a write has emptied, and each above it that is then empty, short of a repository's top. */
export function removeIfEmpty(folder: string, tops: readonly string[]): void {
  if (tops.includes(folder) || !fs.existsSync(folder) || fs.readdirSync(folder).length > 0) return;
  fs.rmdirSync(folder);
  removeIfEmpty(path.dirname(folder), tops);
}

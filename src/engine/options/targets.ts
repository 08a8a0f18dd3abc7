import fs from "node:fs";
import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";
import { type Overlay, realPath } from "../../terraform/repository/files.ts";
import { Repository } from "../../terraform/repository/repository.ts";

/** What was named within one repository, with links resolved. */
export interface Target {
  repository: Repository;
  folders: string[];
  files: string[];
}

export function existingPath(file: string): string {
  const real = realPath(file);
  if (real === undefined) throw new SourceError(file, "no such file or folder");
  return real;
}

/** Resolves the links in the path of a file that need not exist yet. */
export function resolveLinks(file: string): string {
  return realPath(file) ?? path.join(resolveLinks(path.dirname(file)), path.basename(file));
}

export function targetsOf(paths: readonly string[], cwd: string, overlay: Overlay): Target[] {
  const targets = new Map<string, Target>();
  const repositories = new Map<string, Repository>();
  for (const named of new Set(paths.map((given) => resolveLinks(path.resolve(cwd, given))))) {
    const isFolder = overlay.get(named) === undefined && fs.statSync(existingPath(named)).isDirectory();
    const folder = isFolder ? named : path.dirname(named);
    const repository = repositories.getOrInsertComputed(folder, () => Repository.around(folder, cwd));
    const target = targets.getOrInsertComputed(repository.root, (): Target => ({ repository, folders: [], files: [] }));
    (isFolder ? target.folders : target.files).push(named);
  }
  return [...targets.values()];
}

/** The record of a write, which exists only while files are being replaced. */
export function journalOf({ root }: Repository): string {
  return path.join(root, ".tfmod-journal.json");
}

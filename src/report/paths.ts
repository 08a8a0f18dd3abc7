import path from "node:path";
import { findGitRoot } from "../terraform/repository/git.ts";

/** With `/` on every system. */
export function relativePath(from: string, file: string): string {
  return path.relative(from, path.resolve(from, file)).replaceAll(path.sep, "/") || ".";
}

/** The folder that git and GitHub count paths from. */
export function repositoryRoot(cwd: string): string {
  return findGitRoot(cwd) ?? cwd;
}

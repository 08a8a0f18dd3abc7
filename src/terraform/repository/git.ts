import type { SpawnSyncReturns } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";
import { MAX_FILE_BYTES, type Overlay } from "./files.ts";

export function findGitRoot(start: string): string | undefined {
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, ".git"))) return folder;
    if (folder === path.dirname(folder)) return undefined;
  }
}

function git(root: string, args: string[], input?: string): SpawnSyncReturns<Buffer> {
  // A hook's GIT_DIR and GIT_INDEX_FILE are relative to wherever the hook started, and may be another repository's.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name)),
  );
  const options = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const result = spawnSync("git", [...options, ...args], { cwd: root, env, input, maxBuffer: 1 << 30 });
  if (result.error && "code" in result.error && result.error.code === "ENOENT") {
    throw new SourceError(root, "is a git repository, so tfmod needs git on PATH to tell what is ignored or edited");
  }
  return result;
}

function gitPaths(root: string, args: string[]): string[] {
  const { status, stdout, stderr, error } = git(root, args);
  if (status !== 0) throw new SourceError(root, `git ${args[0]} failed: ${error?.message ?? stderr.toString().trim()}`);
  return stdout.toString().split("\0").filter(Boolean);
}

export interface GitStatus {
  /** Files, and folders that a pattern matches as a whole. */
  ignored: Set<string>;
  untracked: string[];
  /** No tracked file differs from HEAD, and none is untracked. */
  isClean: boolean;
}

export function statusOf(root: string): GitStatus {
  const options = [
    "--porcelain",
    "-z",
    "--no-renames",
    "--ignore-submodules",
    "--ignored=matching",
    "--untracked-files=all",
  ];
  const entries = gitPaths(root, ["status", ...options]);
  const marked = (mark: string): string[] =>
    entries.filter((entry) => entry.startsWith(mark)).map((entry) => path.resolve(root, entry.slice(3)));
  return {
    ignored: new Set(marked("!!")),
    untracked: marked("??"),
    isClean: entries.every((entry) => entry.startsWith("!!")),
  };
}

/** The commit that a ref names. A repository with no commit has no HEAD. */
export function resolveCommit(root: string, ref: string): string | undefined {
  const { status, stdout } = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** What turns the working tree back into a commit. Ignored files have no history, and stay as they are. */
export function overlayOfCommit(root: string, commit: string, untracked: readonly string[]): Overlay {
  const overlay = new Map<string, string | undefined>();
  for (const file of untracked) overlay.set(file, undefined);
  const changes = gitPaths(root, [
    "diff",
    "--raw",
    "-z",
    "--no-renames",
    "--no-abbrev",
    "--ignore-submodules",
    commit,
    "--",
  ]);
  const blobs: { file: string; id: string }[] = [];
  for (let index = 0; index < changes.length; index += 2) {
    const [oldMode, , id = ""] = (changes[index] ?? "").split(" ");
    const file = path.resolve(root, changes[index + 1] ?? "");
    if (oldMode === ":000000") overlay.set(file, undefined);
    else if (oldMode?.startsWith(":100")) blobs.push({ file, id });
  }
  if (blobs.length === 0) return overlay;

  const batch = git(root, ["cat-file", "--batch"], blobs.map(({ id }) => `${id}\n`).join(""));
  if (batch.status !== 0) throw new SourceError(root, `git could not read the files of commit ${commit}`);
  let offset = 0;
  for (const { file } of blobs) {
    const start = batch.stdout.indexOf("\n", offset) + 1;
    const size = Number(batch.stdout.toString("latin1", offset, start).split(" ")[2]);
    if (Number.isNaN(size)) throw new SourceError(file, `git has no copy of this file at commit ${commit}`);
    overlay.set(file, size > MAX_FILE_BYTES ? undefined : batch.stdout.toString("utf8", start, start + size));
    offset = start + size + 1;
  }
  return overlay;
}

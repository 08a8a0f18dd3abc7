import type { SpawnSyncReturns } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";
import { MAX_FILE_BYTES, realPath } from "./files.ts";

export function isWorkTree(folder: string): boolean {
  return fs.existsSync(path.join(folder, ".git"));
}

export function findGitRoot(start: string): string | undefined {
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (isWorkTree(folder)) return folder;
    if (folder === path.dirname(folder)) return undefined;
  }
}

/** In a submodule or a linked work tree, `.git` is a file that names the real folder. */
function gitDirOf(root: string): string | undefined {
  const dotGit = path.join(root, ".git");
  if (fs.statSync(dotGit).isDirectory()) return realPath(dotGit);
  return realPath(path.resolve(root, fs.readFileSync(dotGit, "utf8").replace("gitdir:", "").trim()));
}

/** `git --literal-pathspecs commit` hands such a variable to its hooks, and `*.tf` would then match no file. */
const PATHSPEC_MODES = { GIT_LITERAL_PATHSPECS: "0", GIT_GLOB_PATHSPECS: "0", GIT_NOGLOB_PATHSPECS: "0" };

/**
 * A hook's variables may be another repository's. Its index is kept where it is this one's,
 * since `git commit main.tf` puts the commit together in an index of its own.
 */
function environmentFor(root: string): NodeJS.ProcessEnv {
  const env = { ...process.env, ...PATHSPEC_MODES, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
  const index = process.env.GIT_INDEX_FILE && realPath(path.resolve(root, process.env.GIT_INDEX_FILE));
  return { ...env, GIT_INDEX_FILE: index && path.dirname(index) === gitDirOf(root) ? index : undefined };
}

const GLOBAL_OPTIONS = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
const MAX_OUTPUT = 1 << 30;

function git(root: string, args: string[], input?: string): SpawnSyncReturns<Buffer> {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const env = environmentFor(root);
  const result = spawnSync("git", [...GLOBAL_OPTIONS, ...args], { cwd: root, env, input, maxBuffer: MAX_OUTPUT });
  if (result.error && "code" in result.error && result.error.code === "ENOENT") {
    throw new SourceError(root, "is a git repository, so tfmod needs git on PATH to tell what is ignored or edited");
  }
  return result;
}

function failure(root: string, command: string | undefined, { error, stderr }: SpawnSyncReturns<Buffer>): SourceError {
  return new SourceError(root, `git ${command} failed: ${error?.message ?? stderr.toString().trim()}`);
}

/** A git command, and how to read what it prints. */
export interface GitQuery<Answer> {
  args: string[];
  read(output: string, root: string): Answer;
}

/** `git grep` exits with 1 when it finds nothing. */
function hasAnswered([command]: string[], status: unknown): boolean {
  return status === 0 || (status === 1 && command === "grep");
}

export function ask<Answer>(root: string, { args, read }: GitQuery<Answer>): Answer {
  const result = git(root, args);
  if (!hasAnswered(args, result.status)) throw failure(root, args[0], result);
  return read(result.stdout.toString(), root);
}

/** Asks in the background. A failure gives nothing, and is reported if `ask` is then needed. */
export function askAhead<Answer>(root: string, { args, read }: GitQuery<Answer>): Promise<Answer | undefined> {
  const { execFile } = process.getBuiltinModule("node:child_process");
  const options = { cwd: root, env: environmentFor(root), maxBuffer: MAX_OUTPUT };
  return new Promise((resolve) => {
    execFile("git", [...GLOBAL_OPTIONS, ...args], options, (error, output) =>
      resolve(hasAnswered(args, error ? error.code : 0) ? read(output, root) : undefined),
    );
  });
}

function entriesOf(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

/** The full path of one that git prints. It is quicker than `path.join`, which shows on thousands of files. */
function below(root: string, name: string): string {
  return root + path.sep + (path.sep === "/" ? name : name.replaceAll("/", path.sep));
}

export interface GitStatus {
  /** Files, and folders that a pattern matches as a whole. */
  ignored: Set<string>;
  untracked: string[];
  /** Tracked files with changes that the index lacks. */
  unstaged: string[];
  /** No tracked file differs from HEAD, and none is untracked. */
  isClean: boolean;
}

/** The status of one work tree. A submodule or a clone inside it has a status of its own. */
export const STATUS: GitQuery<GitStatus> = {
  args: "status --porcelain -z --no-renames --ignore-submodules=dirty --ignored=matching --untracked-files=all".split(
    " ",
  ),
  read(output, root) {
    const entries = entriesOf(output);
    const marked = (mark: RegExp): string[] =>
      entries.filter((entry) => mark.test(entry)).map((entry) => path.resolve(root, entry.slice(3)));
    return {
      ignored: new Set(marked(/^!!/)),
      untracked: marked(/^\?\?/),
      unstaged: marked(/^.[MA]/),
      isClean: entries.every((entry) => entry.startsWith("!!")),
    };
  },
};

export interface GitIndex {
  /** The regular `.tf` files that `git grep` reads from the disk. */
  searchable: Set<string>;
  /** Symbolic links. */
  links: string[];
  /** Tracked files that a sparse checkout leaves off the disk. */
  absent: string[];
  /** Submodules that are checked out. */
  submodules: string[];
  /** Submodules that are not, so that nothing shows what they hold. */
  absentSubmodules: string[];
}

export const INDEX: GitQuery<GitIndex> = {
  args: ["ls-files", "-z", "--stage", "-v"],
  read(output, root) {
    const index: GitIndex = { searchable: new Set(), links: [], absent: [], submodules: [], absentSubmodules: [] };
    // An entry is `H 100644 ID 0\tPATH`. Its tag is `S` outside a sparse checkout.
    for (const entry of entriesOf(output)) {
      const isPlain = entry.startsWith("H 100");
      if (isPlain && !entry.endsWith(".tf")) continue;
      const file = below(root, entry.slice(entry.indexOf("\t") + 1));
      if (isPlain) index.searchable.add(file);
      else if (entry.startsWith("H 120000")) index.links.push(file);
      else if (entry.startsWith("160000", 2)) (isWorkTree(file) ? index.submodules : index.absentSubmodules).push(file);
      else if (/^s/i.test(entry) && !fs.existsSync(file)) index.absent.push(file);
    }
    return index;
  },
};

const PLAIN_GREP = "--text --threads=1 --no-color --no-line-number --no-column --no-recurse-submodules".split(" ");

/** The lines of tracked `.tf` files that hold the word `source`, by file. */
export const SOURCE_LINES: GitQuery<Map<string, string>> = {
  args: ["grep", "-z", ...PLAIN_GREP, "--word-regexp", "--fixed-strings", "source", "--", "*.tf"],
  read(output, root) {
    const lines = new Map<string, string>();
    for (const [, name = "", line = ""] of output.matchAll(/([^\0]*)\0([^\n]*\n)/g)) {
      const file = below(root, name);
      lines.set(file, (lines.get(file) ?? "") + line);
    }
    return lines;
  },
};

/** The paths, which need not exist, that git would ignore. */
export function wouldIgnore(root: string, files: readonly string[]): Set<string> {
  const { status, stdout } = git(root, ["check-ignore", "-z", "--stdin"], files.join("\0"));
  // One path that git refuses, such as one beyond a symbolic link, ends the whole answer.
  const isCutShort = status !== 0 && status !== 1 && files.length > 1;
  return new Set(isCutShort ? files.flatMap((file) => [...wouldIgnore(root, [file])]) : entriesOf(stdout.toString()));
}

/** The commit that a ref names. A repository with no commit has no HEAD. */
export function resolveCommit(root: string, ref: string): string | undefined {
  const { status, stdout } = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** The texts of git objects, such as `ID` or `:main.tf`. Nothing for one that is too large. */
export function readObjects(root: string, names: readonly string[]): (string | undefined)[] {
  if (names.length === 0) return [];
  const batch = git(root, ["cat-file", "--batch"], names.map((name) => `${name}\n`).join(""));
  if (batch.status !== 0) throw failure(root, "cat-file", batch);
  let offset = 0;
  return names.map((name) => {
    const start = batch.stdout.indexOf("\n", offset) + 1;
    const size = Number(batch.stdout.toString("latin1", offset, start).split(" ")[2]);
    if (Number.isNaN(size)) throw new SourceError(root, `git has no copy of ${name}`);
    offset = start + size + 1;
    return size > MAX_FILE_BYTES ? undefined : batch.stdout.toString("utf8", start, start + size);
  });
}

/**
 * Every version of the files directly in a folder that HEAD's history has, each with its path. `--missing` keeps a
 * partial clone from fetching the versions that it lacks.
 */
export function versionsIn(root: string, folder: string, isWanted: (name: string) => boolean): [string, string][] {
  const files = `:(glob)${folder === "." ? "" : `${folder.replace(/[*?[\\]/g, "\\$&")}/`}*.*`;
  const { stdout } = git(root, ["rev-list", "--objects", "--full-history", "--missing=allow-any", "HEAD", "--", files]);
  const found = [...stdout.toString().matchAll(/^(?<id>\w+) (?<name>.+)$/gm)]
    .map(({ groups }) => groups as { id: string; name: string })
    .filter(({ name }) => path.posix.dirname(name) === folder && isWanted(path.posix.basename(name)));
  const texts = readObjects(
    root,
    found.map(({ id }) => id),
  );
  return found.map(({ name }, at) => [below(root, name), texts[at] ?? ""]);
}

/** Whether a clone lacks old commits, as a shallow one does, or old versions of files, as a partial one does. */
export function lacksHistory(root: string): boolean {
  const isShallow = git(root, ["rev-parse", "--is-shallow-repository"]).stdout.includes("true");
  return isShallow || git(root, ["config", "--get-regexp", String.raw`^remote\..*\.promisor$`, "true"]).status === 0;
}

/** What a commit had in the place of each tracked file that differs from it. */
interface GitChanges {
  oldTexts: Map<string, string | undefined>;
  /** Where each symbolic link led. */
  oldTargets: Map<string, string>;
  oldSubmodules: Map<string, string>;
}

export function changesSince(root: string, commit: string): GitChanges {
  const options = ["--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=dirty"];
  const entries = ask(root, { args: ["diff", ...options, commit, "--"], read: entriesOf });
  const [oldTexts, oldSubmodules] = [new Map<string, string | undefined>(), new Map<string, string>()];
  const [blobs, oldTargets] = [new Map<string, string>(), new Map<string, string>()];
  const links = new Set<string>();
  for (let index = 0; index < entries.length; index += 2) {
    const [oldMode, , id = ""] = (entries[index] ?? "").split(" ");
    const file = path.resolve(root, entries[index + 1] ?? "");
    if (oldMode === ":000000") oldTexts.set(file, undefined);
    else if (oldMode === ":160000") oldSubmodules.set(file, id);
    else blobs.set(file, id);
    if (oldMode === ":120000") links.add(file);
  }
  const texts = readObjects(root, [...blobs.values()]);
  for (const [index, file] of [...blobs.keys()].entries()) {
    if (links.has(file)) oldTargets.set(file, path.resolve(path.dirname(file), texts[index] ?? ""));
    else oldTexts.set(file, texts[index]);
  }
  return { oldTexts, oldTargets, oldSubmodules };
}

import path from "node:path";
import { isDownloadFolder } from "./downloads.ts";
import { isConfigFile } from "./file-kinds.ts";
import { isInside, type Overlay } from "./files.ts";
import {
  ask,
  askAhead,
  changesSince,
  findGitRoot,
  type GitIndex,
  type GitStatus,
  INDEX,
  isWorkTree,
  lacksHistory,
  readObjects,
  resolveCommit,
  SOURCE_LINES,
  STATUS,
  versionsIn,
  wouldIgnore,
} from "./git.ts";

/** The tree in which callers are looked for, and outside which nothing is written. */
export class Repository {
  private knownStatus?: GitStatus;
  private knownIndex?: GitIndex;
  private knownSourceLines?: Map<string, string>;
  private knownInner?: Repository[];
  private isWhole?: boolean;
  private readonly ignoredFolders = new Map<string, boolean>();
  private readonly ignoredIfMade = new Map<string, boolean>();
  private readonly foreignFolders = new Map<string, boolean>();

  private constructor(
    readonly root: string,
    readonly isGit: boolean,
  ) {}

  /** The git work tree around a folder; without git, the working directory if it holds the folder, or else the folder. */
  static around(folder: string, cwd: string): Repository {
    const gitRoot = findGitRoot(folder);
    if (gitRoot) return new Repository(gitRoot, true);
    return new Repository(isInside(cwd, folder) && cwd !== path.dirname(cwd) ? cwd : folder, false);
  }

  /** A path as the repository names it, with `/`. */
  relative(file: string): string {
    return path.relative(this.root, file).replaceAll(path.sep, "/") || ".";
  }

  /** Asks git, all at once, what a run on some folders will need. One on the whole repository reads every source itself. */
  async readAhead(folders: readonly string[]): Promise<void> {
    if (!this.isGit) return;
    const { root } = this;
    [this.knownSourceLines, this.knownStatus, this.knownIndex] = await Promise.all([
      folders.includes(root) ? undefined : askAhead(root, SOURCE_LINES),
      this.knownStatus ?? askAhead(root, STATUS),
      askAhead(root, INDEX),
    ]);
  }

  get status(): GitStatus {
    return (this.knownStatus ??= this.isGit
      ? ask(this.root, STATUS)
      : { ignored: new Set(), untracked: [], unstaged: [], isClean: true });
  }

  get index(): GitIndex {
    return (this.knownIndex ??= this.isGit
      ? ask(this.root, INDEX)
      : { searchable: new Set(), absent: [], submodules: [], absentSubmodules: [] });
  }

  /** The submodules and the untracked clones directly inside. */
  get inner(): Repository[] {
    return (this.knownInner ??= [...this.index.submodules, ...this.status.untracked]
      .filter(isWorkTree)
      .map((folder) => new Repository(folder, true)));
  }

  /** The git repository that holds this one, as a submodule or as a clone. */
  get outer(): Repository | undefined {
    const root = this.isGit && this.root !== path.dirname(this.root) ? findGitRoot(path.dirname(this.root)) : undefined;
    // A home folder is often a repository of settings, and far too large to search.
    return root === undefined || root === process.getBuiltinModule("node:os").homedir()
      ? undefined
      : new Repository(root, true);
  }

  isIgnored(file: string): boolean {
    const { ignored } = this.status;
    const folder = path.dirname(file);
    const isBelowRoot = ignored.size > 0 && folder.length > this.root.length;
    if (
      ignored.has(file) ||
      (isBelowRoot && this.ignoredFolders.getOrInsertComputed(folder, () => this.isIgnored(folder)))
    )
      return true;
    return this.inner.some((inner) => isInside(inner.root, folder) && inner.isIgnored(file));
  }

  /** Whether git has a file's module and not the file, as with an ignored `override.tf`. Other clones deploy without it. */
  isPrivateCode(file: string): boolean {
    return this.isIgnored(file) && !this.isIgnored(path.dirname(file)) && !this.isForeign(file);
  }

  /** Whether a path is a download or lies outside, so that it is not the user's to edit. */
  isForeign(file: string): boolean {
    if (file === this.root) return false;
    if (!isInside(this.root, file) || isDownloadFolder(file)) return true;
    const folder = path.dirname(file);
    return this.foreignFolders.getOrInsertComputed(folder, () => this.isForeign(folder));
  }

  /**
   * Whether a folder that is not on disk is there in other checkouts: once it is downloaded, generated or checked out.
   * `others` gives the folders that may be asked about next, so that git is started once for all.
   */
  mayExistElsewhere(folder: string, others: () => Iterable<string>): boolean {
    if (!isInside(this.root, folder)) return false;
    const { absent, absentSubmodules } = this.index;
    return (
      this.isForeign(folder) ||
      absent.some((file) => isInside(folder, file)) ||
      absentSubmodules.some((submodule) => isInside(submodule, folder)) ||
      (this.isGit && this.isIgnoredIfMade(folder, others))
    );
  }

  private isIgnoredIfMade(folder: string, others: () => Iterable<string>): boolean {
    if (!this.ignoredIfMade.has(folder)) {
      const folders = [folder, ...others()].filter((one) => isInside(this.root, one));
      const fileIn = (one: string): string => path.join(one, "main.tf");
      const ignored = wouldIgnore(this.root, folders.map(fileIn));
      for (const one of folders) this.ignoredIfMade.set(one, ignored.has(fileIn(one)));
    }
    return this.ignoredIfMade.get(folder)!;
  }

  /** The lines of a `.tf` file that hold the word `source`, if one `git grep` for all files can tell. */
  sourceLinesOf(file: string): string | undefined {
    if (!this.index.searchable.has(file)) return undefined;
    return (this.knownSourceLines ??= ask(this.root, SOURCE_LINES)).get(file) ?? "";
  }

  /** Tracked files as the index has them. */
  stagedTexts(files: readonly string[]): string[] {
    const names = files.map((file) => `:${this.relative(file)}`);
    return readObjects(this.root, names).map((text) => text ?? "");
  }

  /** The path and the text of each version of a folder's configuration files that was ever committed. */
  committedVersions(folder: string): [string, string][] {
    if (!this.isGit || !isInside(this.root, folder)) return [];
    const inner = this.inner.find(({ root }) => isInside(root, folder));
    return inner?.committedVersions(folder) ?? versionsIn(this.root, this.relative(folder), isConfigFile);
  }

  /** Whether `committedVersions` shows all that a folder has held. */
  hasWholeHistory(folder: string): boolean {
    const inner = this.inner.find(({ root }) => isInside(root, folder));
    return inner?.hasWholeHistory(folder) ?? (this.isWhole ??= this.isGit && !lacksHistory(this.root));
  }

  /**
   * What turns the working tree back into a commit; nothing if git knows no such commit.
   * A submodule goes back to the commit that was recorded for it. Ignored files have no history, and stay as they are.
   */
  overlayAt(ref: string): Overlay | undefined {
    if (!this.isGit) return undefined;
    const isUnchanged = ref === "HEAD" && this.status.isClean;
    const commit = isUnchanged ? ref : resolveCommit(this.root, ref);
    if (commit === undefined) return undefined;
    const changes = isUnchanged ? undefined : changesSince(this.root, commit);
    return new Map([
      ...this.status.untracked.map((file) => [file, undefined] as const),
      ...(changes?.oldTexts ?? []),
      ...this.inner.flatMap((inner) => [...(inner.overlayAt(changes?.oldSubmodules.get(inner.root) ?? "HEAD") ?? [])]),
    ]);
  }
}

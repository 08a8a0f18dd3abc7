import path from "node:path";
import { leniently } from "../../hcl/source-error.ts";
import { isDownloadFolder } from "./downloads.ts";
import { isConfigFile } from "./file-kinds.ts";
import { Files, isInside, type Overlay, realPath } from "./files.ts";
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
  private possibleLinks?: Set<string>;
  private readonly targets = new Map<string, string>();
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
      : { searchable: new Set(), links: [], absent: [], submodules: [], absentSubmodules: [] });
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

  /** The file that holds a file's text: for a symbolic link that git does not ignore, the one that it leads to. */
  targetOf(file: string): string {
    this.possibleLinks ??= new Set([...this.index.links, ...this.status.untracked]);
    if (!this.possibleLinks.has(file)) return file;
    return this.targets.getOrInsertComputed(file, () => leniently(() => realPath(file)) ?? file);
  }

  /** The tracked symbolic links that lead to some files. Unlike `targetOf`, this spares a hook the `git status`. */
  linksTo(files: readonly string[]): string[] {
    const isOurs = (link: string): boolean => files.includes(leniently(() => realPath(link)) ?? link);
    return files.length === 0 ? [] : this.index.links.filter(isOurs);
  }

  /** Whether git has a file's module and not its text, as with an ignored `override.tf`. Other clones deploy without it. */
  isPrivateCode(file: string): boolean {
    const target = this.targetOf(file);
    return this.isIgnored(target) && !this.isIgnored(path.dirname(file)) && !this.isForeign(target);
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
    const overlay = new Map([
      ...this.status.untracked.map((file) => [file, undefined] as const),
      ...(changes?.oldTexts ?? []),
      ...this.inner.flatMap((inner) => [...(inner.overlayAt(changes?.oldSubmodules.get(inner.root) ?? "HEAD") ?? [])]),
    ]);
    return changes ? new Map([...overlay, ...this.oldLinkedTexts(overlay, changes.oldTargets)]) : overlay;
  }

  /** git shows no change to a link such as `prod/common.tf` when the file that it leads to is edited. */
  private oldLinkedTexts(overlay: Overlay, oldTargets: ReadonlyMap<string, string>): Overlay {
    const texts = new Map<string, string | undefined>();
    const onDisk = (file: string): string | undefined => leniently(() => new Files().readCode(file));
    for (const link of [...this.index.links, ...oldTargets.keys()]) {
      if (overlay.has(link)) continue;
      const old = oldTargets.get(link);
      const target = this.targetOf(old ?? link);
      if (overlay.has(target)) texts.set(link, overlay.get(target));
      else if (old !== undefined && !this.isForeign(target) && !this.isIgnored(target)) texts.set(link, onDisk(target));
    }
    return texts;
  }
}

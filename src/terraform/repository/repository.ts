import fs from "node:fs";
import path from "node:path";
import { memo } from "../../common/memo.ts";
import { isConfigFile, isTestFile, isVarFile } from "./file-kinds.ts";
import { type Files, isInside, realPath } from "./files.ts";
import { findGitRoot, type GitStatus, statusOf } from "./git.ts";

const SKIPPED_FOLDER = /(?:^|[/\\])(?:\.git|\.terraform|\.terragrunt-(?:cache|stack)|node_modules)(?:[/\\]|$)/;

/** Leaves out what macOS and Emacs put beside a file: `._prod.tfvars` and `.#prod.tfvars`. */
function isOwnVarFile(name: string): boolean {
  return isVarFile(name) && !/^\.[_#]/.test(name);
}

/** An ignored folder may be another user's, as a container's data is. */
function isReadable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export interface Inventory {
  /** Folders that hold configuration files. */
  moduleFolders: string[];
  varFiles: string[];
  testFiles: string[];
  /** `.hcl` files other than Terraform's own, which may be Terragrunt's. */
  hclFiles: string[];
  /** Configuration files that are symbolic links. */
  linkedFiles: string[];
}

/** The tree in which callers are looked for, and outside which nothing is written. */
export class Repository {
  private knownStatus?: GitStatus;
  private readonly ignoredFolders = new Map<string, boolean>();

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

  get status(): GitStatus {
    return (this.knownStatus ??= this.isGit
      ? statusOf(this.root)
      : { ignored: new Set(), untracked: [], isClean: true });
  }

  isIgnored(file: string): boolean {
    const { ignored } = this.status;
    if (ignored.size === 0) return false;
    const folder = path.dirname(file);
    const isBelowRoot = folder.length > this.root.length;
    return ignored.has(file) || (isBelowRoot && memo(this.ignoredFolders, folder, () => this.isIgnored(folder)));
  }

  /** Whether a path is a download or lies outside, so that it is not the user's to edit. */
  isForeign(file: string): boolean {
    return !isInside(this.root, file) || SKIPPED_FOLDER.test(file.slice(this.root.length));
  }

  /** Lists a folder and all below it. Links to folders are not followed: what they lead to is found where it lies. */
  inventoryOf(files: Files, top: string): Inventory {
    const inventory: Inventory = { moduleFolders: [], varFiles: [], testFiles: [], hclFiles: [], linkedFiles: [] };
    const visit = (folder: string): void => {
      const listing = files.list(folder);
      const full = (name: string): string => folder + path.sep + name;
      if (listing.files.some((name) => isConfigFile(name) && !this.isIgnored(full(name)))) {
        inventory.moduleFolders.push(folder);
      }
      for (const name of listing.files) {
        if (isOwnVarFile(name)) inventory.varFiles.push(full(name));
        else if (name.startsWith(".")) continue;
        else if (isTestFile(name)) inventory.testFiles.push(full(name));
        else if (/\.hcl(\.json)?$/.test(name)) inventory.hclFiles.push(full(name));
      }
      inventory.linkedFiles.push(...listing.links.filter(isConfigFile).map(full));
      for (const name of listing.folders) {
        if (SKIPPED_FOLDER.test(name) || listing.links.includes(name)) continue;
        // Var files are often kept out of git, and still make deployments.
        if (!this.isIgnored(full(name))) visit(full(name));
        else if (isReadable(full(name)))
          inventory.varFiles.push(
            ...files
              .list(full(name))
              .files.filter(isOwnVarFile)
              .map((file) => path.join(full(name), file)),
          );
      }
    };
    if (realPath(top)) visit(top);
    return inventory;
  }
}

import fs from "node:fs";
import path from "node:path";
import { isDownloadFolder } from "./downloads.ts";
import { isConfigFile, isTestFile, isVarFile } from "./file-kinds.ts";
import { type Files, type Listing, realPath } from "./files.ts";
import type { Repository } from "./repository.ts";

export const SETTINGS_FILE = ".tfmod.hcl";

/** Files that mark a folder as a tool's own: a Terragrunt download, a Python environment, a build cache. */
const CACHE_MARKS = [".terragrunt-source-version", "pyvenv.cfg", "CACHEDIR.TAG"];

export interface Inventory {
  /** Folders that hold configuration files. */
  moduleFolders: string[];
  /** Folders whose configuration files git ignores. They are not tfmod's to fix, but may call what is. */
  ignoredModuleFolders: string[];
  varFiles: string[];
  testFiles: string[];
  /** `.hcl` files other than Terraform's own, which may be Terragrunt's or a stack's. */
  hclFiles: string[];
  /** Configuration files that are symbolic links. */
  linkedFiles: string[];
  /** Folders that hold a `.tfmod.hcl`. */
  settingsFolders: string[];
}

/** Leaves out what macOS and Emacs put beside a file: `._prod.tfvars` and `.#prod.tfvars`. */
function isOwnVarFile(name: string): boolean {
  return isVarFile(name) && !/^\.[_#]/.test(name);
}

export function isOtherHclFile(name: string): boolean {
  return /^[^.].*\.hcl(\.json)?$/.test(name) && !isTestFile(name);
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

/** Lists a folder and all below it. Links to folders are not followed: what they lead to is found where it lies. */
export function inventoryOf(repository: Repository, files: Files, top: string): Inventory {
  const inventory: Inventory = {
    moduleFolders: [],
    ignoredModuleFolders: [],
    varFiles: [],
    testFiles: [],
    hclFiles: [],
    linkedFiles: [],
    settingsFolders: [],
  };

  const record = (folder: string, listing: Listing): void => {
    const full = (name: string): string => folder + path.sep + name;
    if (listing.files.some((name) => isConfigFile(name) && !repository.isIgnored(full(name))))
      inventory.moduleFolders.push(folder);
    else if (listing.files.some(isConfigFile)) inventory.ignoredModuleFolders.push(folder);
    for (const name of listing.files) {
      if (name.endsWith(".tf")) continue;
      // Var files are often kept out of git, and still make deployments.
      if (isOwnVarFile(name)) inventory.varFiles.push(full(name));
      else if (isTestFile(name) && !name.startsWith(".")) inventory.testFiles.push(full(name));
      else if (isOtherHclFile(name)) inventory.hclFiles.push(full(name));
      else if (name === SETTINGS_FILE) inventory.settingsFolders.push(folder);
    }
    inventory.linkedFiles.push(...listing.links.filter(isConfigFile).map(full));
  };

  const visit = (folder: string): void => {
    const isIgnored = repository.isIgnored(folder);
    if (isIgnored && !isReadable(folder)) return;
    const listing = files.list(folder);
    if (isIgnored && CACHE_MARKS.some((name) => listing.files.includes(name))) return;
    record(folder, listing);
    for (const name of listing.folders) {
      if (!listing.links.includes(name) && !isDownloadFolder(folder + path.sep + name)) visit(folder + path.sep + name);
    }
  };

  if (realPath(top)) visit(top);
  return inventory;
}

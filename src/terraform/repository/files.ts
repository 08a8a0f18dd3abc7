import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";

export const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** Text that stands in for what is on disk, by absolute path. `undefined` hides the file. */
export type Overlay = ReadonlyMap<string, string | undefined>;

export interface Listing {
  files: string[];
  folders: string[];
  /** The files and folders that are symbolic links. */
  links: string[];
}

function notText(file: string): SourceError {
  return new SourceError(file, "not UTF-8 text (it may be UTF-16, Latin-1 or binary); save it as UTF-8");
}

export function isInside(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** Where a relative source leads. It may be written with either kind of slash. */
export function localFolder(from: string, source: string): string {
  return path.resolve(from, source.replaceAll("\\", "/"));
}

/** The path with its links resolved, or nothing if it does not exist. */
export function realPath(file: string): string | undefined {
  return attempt(file, () => fs.realpathSync.native(file));
}

/** Runs a file system call. A missing file gives nothing; any other failure names the file. */
function attempt<T>(file: string, call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new SourceError(file, code === "ELOOP" ? "its symbolic links form a cycle" : `cannot be read: ${message}`);
  }
}

/** A file that is listed but cannot be reached is an error: to pass it over would leave variables at their defaults. */
function statsOf(file: string): fs.Stats | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats && file.includes("\ufffd")) throw new Error("its name is not UTF-8");
  if (!stats?.isSymbolicLink()) return stats;
  const target = fs.statSync(file, { throwIfNoEntry: false });
  if (!target) throw new Error("it is a symbolic link to a file that is not there");
  return target;
}

/** A regular file's text, in which a byte that is not UTF-8 becomes U+FFFD. */
function textOf(file: string): string | undefined {
  const stats = attempt(file, () => statsOf(file));
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_FILE_BYTES) throw new SourceError(file, `larger than the limit of ${MAX_FILE_BYTES >> 20} MiB`);
  return attempt(file, () => fs.readFileSync(file, "utf8"));
}

/** Whether a file on disk, which was read as `text`, has bytes that are not UTF-8. A rewrite would lose them. */
export function hasStrayBytes(file: string, text: string | undefined): boolean {
  const bytes = text?.includes("\ufffd") ? attempt(file, () => fs.readFileSync(file)) : undefined;
  return bytes !== undefined && !isUtf8(bytes);
}

/** What has been learnt of the folders on disk. Every `Files` of one run shares it. */
export class Folders {
  readonly listings = new Map<string, Listing>();
  readonly realPaths = new Map<string, string | undefined>();
}

/** One view of the file system, in which each folder is listed once. */
export class Files {
  private readonly overlaid = new Map<string, string[]>();

  constructor(
    readonly overlay: Overlay = new Map(),
    readonly folders = new Folders(),
  ) {
    for (const file of overlay.keys()) this.overlaid.getOrInsert(path.dirname(file), []).push(path.basename(file));
  }

  with(overlay: Overlay): Files {
    return new Files(new Map([...this.overlay, ...overlay]), this.folders);
  }

  /** Whether the overlay has a file directly in a folder. */
  isOverlaid(folder: string): boolean {
    return this.overlaid.has(folder);
  }

  /** The files that the overlay adds to those on disk, or hides. */
  get addedOrHidden(): string[] {
    const isOnDisk = (file: string): boolean => this.onDisk(path.dirname(file)).files.includes(path.basename(file));
    return [...this.overlay].filter(([file, text]) => isOnDisk(file) === (text === undefined)).map(([file]) => file);
  }

  /** The exact text of a regular file, BOM included. */
  read(file: string): string | undefined {
    if (this.overlay.has(file)) return this.overlay.get(file);
    const text = textOf(file);
    if (hasStrayBytes(file, text)) throw notText(file);
    return text;
  }

  /** The text of an HCL file. Terraform accepts a Latin-1 byte in a comment, which here becomes U+FFFD. */
  readCode(file: string): string | undefined {
    if (this.overlay.has(file)) return this.overlay.get(file);
    const text = textOf(file);
    if (text?.includes("\0") && hasStrayBytes(file, text)) throw notText(file);
    return text;
  }

  /** The ASCII in a file that cannot be read as text, to search for names. */
  readLoosely(file: string): string {
    const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
    const readable = stats?.isFile() && stats.size <= 8 * MAX_FILE_BYTES;
    const read = (): string => fs.readFileSync(file, "utf8").replaceAll("\0", "");
    return this.overlay.get(file) ?? (readable ? attempt(file, read) : undefined) ?? "";
  }

  /** The folder that a relative path leads to, with its links resolved, or nothing if it does not exist. */
  resolve(from: string, relative: string): string | undefined {
    return this.folders.realPaths.getOrInsertComputed(`${from}\0${relative}`, () =>
      this.realPath(localFolder(from, relative)),
    );
  }

  realPath(file: string): string | undefined {
    return this.folders.realPaths.getOrInsertComputed(file, realPath);
  }

  /** Names in a folder, sorted. A folder that does not exist is empty. */
  list(folder: string): Listing {
    const listing = this.onDisk(folder);
    const overlaid = this.overlaid.get(folder);
    if (!overlaid) return listing;
    const present = overlaid.filter((name) => this.overlay.get(path.join(folder, name)) !== undefined);
    return { ...listing, files: [...listing.files.filter((name) => !overlaid.includes(name)), ...present].sort() };
  }

  private onDisk(folder: string): Listing {
    return this.folders.listings.getOrInsertComputed(folder, listOnDisk);
  }
}

function listOnDisk(folder: string): Listing {
  const listing: Listing = { files: [], folders: [], links: [] };
  for (const entry of attempt(folder, () => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
    const isLink = entry.isSymbolicLink();
    if (isLink) listing.links.push(entry.name);
    if (isLink ? leadsToFolder(path.join(folder, entry.name)) : entry.isDirectory()) listing.folders.push(entry.name);
    else listing.files.push(entry.name);
  }
  listing.files.sort();
  listing.folders.sort();
  return listing;
}

/** A broken or circular link counts as a file, so that it is reported only if something reads it. */
function leadsToFolder(link: string): boolean {
  return fs.existsSync(link) && fs.statSync(link).isDirectory();
}

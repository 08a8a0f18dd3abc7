import path from "node:path";
import type { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { isConfigFile } from "../repository/file-kinds.ts";
import { type Folders, localFolder } from "../repository/files.ts";
import { plainSources, sourceOf, sourcePatternsOf } from "./call-source.ts";
import type { Declaration } from "./declaration.ts";
import type { Project } from "./project.ts";
import { isRelative, isRemote, subfolderOf } from "./source-patterns.ts";

/** Files that may hold a call, by the folder that they name, here or in a remote repository. */
export interface CallIndex {
  local: Map<string, string[]>;
  remote: Map<string, string[]>;
  /** By the pattern of a source that is absolute or holds a variable. */
  unfollowed: Map<string, string[]>;
  /** By the folder that a local source names, where that is not on disk. */
  absent: Map<string, string[]>;
  unreadable: SourceError[];
}

/** One source in a file, with its place in the index. */
interface IndexEntry {
  kind: Exclude<keyof CallIndex, "unreadable">;
  key: string;
  file: string;
}

export function callsIn(project: Project, name: string): Declaration[] {
  const file = project.file(name);
  const blocks = file ? project.module(path.dirname(name)).blocksIn(file) : [];
  return blocks.filter(({ kind }) => kind === "module");
}

/** The lines of a file that may hold a source, where one `git grep` spares the reading of every file. */
function greppedLines({ repository, files, options }: Project, file: string): string | undefined {
  const isWorthIt = !options.inputs.paths.includes(repository.root);
  const isUsable = isWorthIt && options.textFilter !== false && !files.overlay.has(file);
  return isUsable ? repository.sourceLinesOf(file) : undefined;
}

const sourcesByFile = new WeakMap<HclFile, (string | undefined)[]>();

/** The sources of a file's calls, and perhaps other strings, where its text shows them all without an outline. */
function plainSourcesIn(project: Project, name: string): string[] | undefined {
  const inFile = (file: HclFile | undefined): (string | undefined)[] => {
    if (!file || !project.isFiltered(file)) return [undefined];
    return sourcesByFile.getOrInsertComputed(file, ({ text }) =>
      /\bmodule\s*[^.\s]/.test(text) ? plainSources(text) : [],
    );
  };
  const lines = greppedLines(project, name);
  if (lines === "") return [];
  const grepped = lines === undefined ? [undefined] : plainSources(lines);
  const written = grepped.includes(undefined) ? inFile(project.file(name)) : grepped;
  return written.every((source) => source !== undefined) ? written : undefined;
}

/** The entries of one folder's files. `isPlain` says that they follow from the text of those files alone. */
function entriesIn(
  project: Project,
  folder: string,
  unreadable: SourceError[],
): { entries: IndexEntry[]; isPlain: boolean } {
  const entries: IndexEntry[] = [];
  const add = (source: string, file: string, isKnown: boolean): void => {
    if (isRemote(source)) entries.push({ kind: "remote", key: subfolderOf(source) ?? "", file });
    else if (!isKnown || !isRelative(source)) entries.push({ kind: "unfollowed", key: source, file });
    else {
      const target = project.files.resolve(folder, source);
      entries.push({ kind: target ? "local" : "absent", key: target ?? localFolder(folder, source), file });
    }
  };
  let isPlain = true;
  for (const name of project.files.list(folder).files.filter(isConfigFile)) {
    try {
      const file = folder + path.sep + name;
      const plain = plainSourcesIn(project, file);
      isPlain &&= plain !== undefined;
      for (const source of plain ?? []) add(source, file, true);
      for (const call of plain ? [] : callsIn(project, file)) {
        for (const pattern of sourcePatternsOf(call)) add(pattern, file, sourceOf(call) !== undefined);
      }
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      isPlain = false;
      unreadable.push(error);
    }
  }
  return { entries, isPlain };
}

/** After a keystroke or a fix, only the edited folders are searched again. */
const entriesOnDisk = new WeakMap<Folders, Map<string, IndexEntry[]>>();

export function indexCalls(project: Project): CallIndex {
  const { files, inventory } = project;
  const index: CallIndex = {
    local: new Map(),
    remote: new Map(),
    unfollowed: new Map(),
    absent: new Map(),
    unreadable: [],
  };
  const known = entriesOnDisk.getOrInsert(files.folders, new Map());
  const entriesOf = (folder: string): IndexEntry[] => {
    const isOnDisk = !files.isOverlaid(folder);
    if (isOnDisk && known.has(folder)) return known.get(folder)!;
    const { entries, isPlain } = entriesIn(project, folder, index.unreadable);
    if (isOnDisk && isPlain) known.set(folder, entries);
    return entries;
  };
  for (const folder of [...inventory.moduleFolders, ...inventory.ignoredModuleFolders])
    for (const { kind, key, file } of entriesOf(folder)) index[kind].getOrInsert(key, []).push(file);
  return index;
}

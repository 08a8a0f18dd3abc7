import path from "node:path";
import { literalOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { isDownloadOf, readManifest } from "../repository/downloads.ts";
import { isConfigFile, isUnitFile } from "../repository/file-kinds.ts";
import { localFolder } from "../repository/files.ts";
import { type Declaration, errorAt } from "./declaration.ts";
import type { Module } from "./module.ts";
import type { Project } from "./project.ts";
import { isRelative, isRemote, mayLeadTo, sourcePatterns, subfolderOf } from "./source-patterns.ts";
import { evaluateStatically } from "./static-values.ts";

/** What each `source` in some text is set to, or nothing for one that is not a plain string. */
function plainSources(text: string): (string | undefined)[] {
  const found = text.matchAll(/source(?<![\w.-]source)\s*(?:=\s*"([^"\\$%\n]*)"(?=\s*(?:[#\n}]|\/\/))|[=/])/g);
  return Array.from(found, ([, source]) => source);
}

/** A call's source from its text alone, where that is a plain string and nothing else looks like one. */
function plainSource(text: string): string | undefined {
  const found = plainSources(text.replace(/^[ \t]*(?:#|\/\/).*/gm, ""));
  return found.length === 1 ? found[0] : undefined;
}

const sources = new WeakMap<Declaration, string | undefined>();

/** A call's source. OpenTofu lets it be an expression, which may be unknown. */
export function sourceOf(call: Declaration): string | undefined {
  return call.overrides.length > 0 ? findSource(call) : sources.getOrInsertComputed(call, () => findSource(call));
}

function findSource(call: Declaration): string | undefined {
  const { module, file, overrides } = call;
  const plain = overrides.length === 0 && module.project.isFiltered(file) ? plainSource(call.text) : undefined;
  if (plain !== undefined) return plain;
  const node = call.argument("source")?.node;
  const literal = literalOf(node);
  if (!node || typeof literal === "string") return literal?.toString();
  const value = evaluateStatically(module, node);
  return value.kind === "string" ? value.value : undefined;
}

/** What a call's source may be, where `sourceOf` may not know. */
function sourcePatternsOf(call: Declaration): string[] {
  const { module } = call;
  const known = sourceOf(call);
  const node = known === undefined ? call.argument("source")?.node : undefined;
  if (!node) return known === undefined ? [] : [known];
  return sourcePatterns(node, {
    valueOf: (expression) => evaluateStatically(module, expression),
    local: (name) => module.declaration(`local.${name}`)?.value?.node,
  });
}

/** Files outlive a project, so after a keystroke only one is searched again. */
const plainSourcesByFile = new WeakMap<HclFile, (string | undefined)[]>();

/** Files that may hold a call, by the folder that they name, here or in a remote repository. */
interface CallIndex {
  local: Map<string, string[]>;
  remote: Map<string, string[]>;
  /** By the pattern of a source that is absolute or holds a variable. */
  unfollowed: Map<string, string[]>;
  /** The folders that local sources name, and that are not on disk. */
  absent: Set<string>;
  unreadable: SourceError[];
}

/** Who calls whom, by local source, across the repository. */
export class Calls {
  private readonly callers = new Map<Module, Declaration[]>();
  private readonly remotelyCalled = new Map<Module, boolean>();
  private index?: CallIndex;

  constructor(private readonly project: Project) {}

  private folderOf(call: Declaration): string | undefined {
    const source = sourceOf(call) ?? "";
    return isRelative(source) ? this.project.files.resolve(call.module.dir, source) : undefined;
  }

  /** The module that a call with a local source names. */
  calleeOf(call: Declaration): Module | undefined {
    const folder = this.folderOf(call);
    if (folder)
      return this.project.repository.index.absentSubmodules.includes(folder) ? undefined : this.project.module(folder);
    const source = sourceOf(call) ?? "";
    if (!isRelative(source)) return undefined;
    const { repository, files } = this.project;
    // Terragrunt copies a unit's files into a module, and their sources start from there.
    const isCopied = files.list(call.module.dir).files.some(isUnitFile);
    const absent = localFolder(call.module.dir, source);
    if (isCopied || repository.mayExistElsewhere(absent, () => this.indexed.absent)) return undefined;
    throw errorAt(call, `${call.address}: no folder ${source}`);
  }

  /** The module that `terraform init` downloaded for a chain of calls from a root. Downloads are read, never edited. */
  downloaded(root: Module, calls: readonly Declaration[]): Module | undefined {
    const { files, options } = this.project;
    const dataDir = path.resolve(root.dir, options.inputs.env.TF_DATA_DIR || ".terraform");
    const key = calls.map(({ name }) => name).join(".");
    const entry = readManifest(files, path.join(dataDir, "modules")).find(({ Key }) => Key === key);
    const last = calls.at(-1);
    const source = entry && last && sourceOf(last);
    const folder = source && isDownloadOf(entry, source) && files.resolve(root.dir, entry.Dir);
    return folder ? this.project.module(folder) : undefined;
  }

  callersOf(module: Module): Declaration[] {
    return this.callers.getOrInsertComputed(module, () => {
      const { local, unreadable } = this.indexed;
      const suspect = unreadable.find((error) => this.mayCall(error.path, module));
      if (suspect) throw suspect;
      const written = [...new Set(local.get(module.dir))].flatMap((file) => this.callsIn(file));
      const isOurs = (call: Declaration): boolean => this.folderOf(call) === module.dir;
      return [...new Set(written.filter(isOurs).map((call) => call.module.owner(call)))].filter(isOurs);
    });
  }

  /** Whether something fetches this module by a URL that ends in its path, and so may pin another version of it. */
  isCalledRemotely(module: Module): boolean {
    return this.remotelyCalled.getOrInsertComputed(module, () => {
      const isOurs = (source: string): boolean => isRemote(source) && subfolderOf(source) === module.name;
      const calls = (this.indexed.remote.get(module.name) ?? []).flatMap((file) => this.callsIn(file));
      return calls.some((call) => sourcePatternsOf(call).some(isOurs));
    });
  }

  /** A call that may lead to a module by a source that tfmod does not follow: an absolute one, or one with a variable. */
  unfollowedCallOf(module: Module): Declaration | undefined {
    return [...this.indexed.unfollowed]
      .flatMap(([pattern, files]) => files.filter((file) => mayLeadTo(pattern, path.dirname(file), module.dir)))
      .flatMap((file) => this.callsIn(file))
      .filter((call) => !this.folderOf(call))
      .find((call) => sourcePatternsOf(call).some((pattern) => mayLeadTo(pattern, call.module.dir, module.dir)));
  }

  /** Whether a file that does not parse has a string that could be a source for the module. */
  private mayCall(file: string, module: Module): boolean {
    const text = this.project.files.readLoosely(file);
    const paths = [...text.matchAll(/\.\.?[/\\][^\s"“”']*|\.\.(?=["“”])/g)].map(([source]) => source);
    return paths.some((source) => localFolder(path.dirname(file), source) === module.dir);
  }

  private get indexed(): CallIndex {
    if (this.index) return this.index;
    const { files, inventory } = this.project;
    const index: CallIndex = {
      local: new Map(),
      remote: new Map(),
      unfollowed: new Map(),
      absent: new Set(),
      unreadable: [],
    };
    const add = (source: string, file: string, folder: string, isKnown: boolean): void => {
      if (isRemote(source)) index.remote.getOrInsert(subfolderOf(source) ?? "", []).push(file);
      else if (!isKnown || !isRelative(source)) index.unfollowed.getOrInsert(source, []).push(file);
      else {
        const target = files.resolve(folder, source);
        if (target) index.local.getOrInsert(target, []).push(file);
        else index.absent.add(localFolder(folder, source));
      }
    };
    for (const folder of [...inventory.moduleFolders, ...inventory.ignoredModuleFolders]) {
      for (const name of files.list(folder).files.filter(isConfigFile)) {
        try {
          const file = folder + path.sep + name;
          const plain = this.plainSourcesIn(file);
          for (const source of plain ?? []) add(source, file, folder, true);
          for (const call of plain ? [] : this.callsIn(file)) {
            for (const pattern of sourcePatternsOf(call)) add(pattern, file, folder, sourceOf(call) !== undefined);
          }
        } catch (error) {
          if (!(error instanceof SourceError)) throw error;
          index.unreadable.push(error);
        }
      }
    }
    return (this.index = index);
  }

  /** The lines of a file that may hold a source, where one `git grep` spares the reading of every file. */
  private greppedLines(file: string): string | undefined {
    const { repository, files, options } = this.project;
    const isWorthIt = !options.inputs.paths.includes(repository.root);
    const isUsable = isWorthIt && options.textFilter !== false && !files.overlay.has(file);
    return isUsable ? repository.sourceLinesOf(file) : undefined;
  }

  /** The sources of a file's calls, and perhaps other strings, where its text shows them all without an outline. */
  private plainSourcesIn(name: string): string[] | undefined {
    const inFile = (file: HclFile | undefined): (string | undefined)[] =>
      file && this.project.isFiltered(file)
        ? plainSourcesByFile.getOrInsertComputed(file, () =>
            /\bmodule\s*[^.\s]/.test(file.text) ? plainSources(file.text) : [],
          )
        : [undefined];
    const lines = this.greppedLines(name);
    if (lines === "") return [];
    const grepped = lines === undefined ? [undefined] : plainSources(lines);
    const written = grepped.includes(undefined) ? inFile(this.project.file(name)) : grepped;
    return written.every((source) => source !== undefined) ? written : undefined;
  }

  private callsIn(name: string): Declaration[] {
    const file = this.project.file(name);
    const blocks = file ? this.project.module(path.dirname(name)).blocksIn(file) : [];
    return blocks.filter(({ kind }) => kind === "module");
  }
}

/** A module, and every module that calls it however indirectly. */
export function withCallers(module: Module): Set<Module> {
  const modules = new Set([module]);
  for (const callee of modules) for (const call of module.project.calls.callersOf(callee)) modules.add(call.module);
  return modules;
}

/** The local module that an address such as `module.a` calls. */
export function calleeAt(module: Module, address: string): Module | undefined {
  const call = address.startsWith("module.") ? module.declaration(address) : undefined;
  return call && module.project.calls.calleeOf(call);
}

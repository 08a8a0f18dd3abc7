import path from "node:path";
import { isDownloadOf, type ManifestEntry, readManifest } from "../repository/downloads.ts";
import { isUnitFile } from "../repository/file-kinds.ts";
import { localFolder } from "../repository/files.ts";
import { type CallIndex, callsIn, indexCalls } from "./call-index.ts";
import { sourceOf, sourcePatternsOf } from "./call-source.ts";
import { type Declaration, errorAt } from "./declaration.ts";
import type { Module } from "./module.ts";
import type { Project } from "./project.ts";
import { isRelative, isRemote, mayLeadTo, subfolderOf } from "./source-patterns.ts";

/** Who calls whom, by local source, across the repository. */
export class Calls {
  private readonly callers = new Map<Module, Declaration[]>();
  private readonly remotelyCalled = new Map<Module, boolean>();
  private readonly manifests = new Map<string, ManifestEntry[]>();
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
    if (isCopied || repository.mayExistElsewhere(absent, () => this.indexed.absent.keys())) return undefined;
    throw errorAt(call, `${call.address}: no folder ${source}`);
  }

  /** The module that `terraform init` downloaded for a chain of calls from a root. Downloads are read, never edited. */
  downloaded(root: Module, calls: readonly Declaration[]): Module | undefined {
    const { files, options } = this.project;
    const dataDir = path.resolve(root.dir, options.inputs.env.TF_DATA_DIR || ".terraform");
    const key = calls.map(({ name }) => name).join(".");
    const manifest = this.manifests.getOrInsertComputed(dataDir, () =>
      readManifest(files, path.join(dataDir, "modules")),
    );
    const entry = manifest.find(({ Key }) => Key === key);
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
      const written = [...new Set(local.get(module.dir))].flatMap((file) => callsIn(this.project, file));
      const isOurs = (call: Declaration): boolean => this.folderOf(call) === module.dir;
      return [...new Set(written.filter(isOurs).map((call) => call.module.owner(call)))].filter(isOurs);
    });
  }

  /** Whether something fetches this module by a URL that ends in its path, and so may pin another version of it. */
  isCalledRemotely(module: Module): boolean {
    return this.remotelyCalled.getOrInsertComputed(module, () => {
      const isOurs = (source: string): boolean => isRemote(source) && subfolderOf(source) === module.name;
      const calls = (this.indexed.remote.get(module.name) ?? []).flatMap((file) => callsIn(this.project, file));
      return calls.some((call) => sourcePatternsOf(call).some(isOurs));
    });
  }

  /** A call that may lead to a module by a source that tfmod does not follow: an absolute one, or one with a variable. */
  unfollowedCallOf(module: Module): Declaration | undefined {
    return [...this.indexed.unfollowed]
      .flatMap(([pattern, files]) => files.filter((file) => mayLeadTo(pattern, path.dirname(file), module.dir)))
      .flatMap((file) => callsIn(this.project, file))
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
    return (this.index ??= indexCalls(this.project));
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

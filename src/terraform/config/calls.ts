import path from "node:path";
import { addTo, memo } from "../../common/memo.ts";
import { literalOf } from "../../hcl/access.ts";
import type { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { isConfigFile } from "../repository/file-kinds.ts";
import { localFolder } from "../repository/files.ts";
import { type Declaration, errorAt } from "./declaration.ts";
import type { Module } from "./module.ts";
import type { Project } from "./project.ts";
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
  return call.overrides.length > 0 ? findSource(call) : memo(sources, call, () => findSource(call));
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

function isLocal(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source);
}

/** Files outlive a project, so after a keystroke only one is searched again. */
const plainSourcesByFile = new WeakMap<HclFile, (string | undefined)[]>();

/** Files that may hold a call, by the folder or the remote source that they name. */
interface CallIndex {
  local: Map<string, HclFile[]>;
  remote: Map<string, HclFile[]>;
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
    return isLocal(source) ? this.project.files.resolve(call.module.dir, source) : undefined;
  }

  /** The module that a call with a local source names. */
  calleeOf(call: Declaration): Module | undefined {
    const folder = this.folderOf(call);
    if (folder) return this.project.module(folder);
    const source = sourceOf(call) ?? "";
    if (!isLocal(source)) return undefined;
    throw errorAt(call, `${call.address}: no folder ${source}`);
  }

  /** The module that `terraform init` downloaded for a chain of calls from a root. Downloads are read, never edited. */
  downloaded(root: Module, calls: readonly Declaration[]): Module | undefined {
    const manifest = path.join(root.dir, ".terraform", "modules", "modules.json");
    const text = this.project.files.read(manifest);
    const last = calls.at(-1);
    if (text === undefined || !last) return undefined;
    let entries: { Key: string; Source: string; Dir: string }[];
    try {
      entries = [...(JSON.parse(text) as { Modules: typeof entries }).Modules];
    } catch {
      throw new SourceError(manifest, "not a module manifest; run terraform init again");
    }
    const entry = entries.find(({ Key }) => Key === calls.map(({ name }) => name).join("."));
    // A download of another source is left over from before an edit.
    const source = sourceOf(last)?.replace(/^github\.com\/([^/?]+\/[^/?]+?)(\.git)?(?=[/?]|$)/, "github.com/$1.git");
    const folder = entry && source && entry.Source.endsWith(source) && this.project.files.resolve(root.dir, entry.Dir);
    return folder ? this.project.module(folder) : undefined;
  }

  callersOf(module: Module): Declaration[] {
    return memo(this.callers, module, () => {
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
    return memo(this.remotelyCalled, module, () => {
      const ending = `//${module.name}`;
      const fits = (source: string): boolean =>
        source.includes(ending) && source.replace(/\/?(\?.*)?$/, "").endsWith(ending);
      const files = [...this.indexed.remote].flatMap(([source, holders]) => (fits(source) ? holders : []));
      return files.some((file) => this.callsIn(file).some((call) => fits(sourceOf(call) ?? "")));
    });
  }

  /** Whether a file that does not parse has a string that could be a source for the module. */
  private mayCall(file: string, module: Module): boolean {
    const text = this.project.files.readLoosely(file);
    const paths = [...text.matchAll(/\.\.?[/\\][^\s"“”']*|\.\.(?=["“”])/g)].map(([source]) => source);
    return paths.some((source) => localFolder(path.dirname(file), source) === module.dir);
  }

  private get indexed(): CallIndex {
    if (this.index) return this.index;
    const { project } = this;
    const index: CallIndex = { local: new Map(), remote: new Map(), unreadable: [] };
    for (const folder of project.inventory.moduleFolders) {
      for (const name of project.files.list(folder).files.filter(isConfigFile)) {
        try {
          const file = project.file(folder + path.sep + name);
          if (!file) continue;
          for (const source of this.possibleSources(file)) {
            const target = isLocal(source) ? project.files.resolve(folder, source) : source;
            if (target !== undefined) addTo(isLocal(source) ? index.local : index.remote, target, file);
          }
        } catch (error) {
          if (!(error instanceof SourceError)) throw error;
          index.unreadable.push(error);
        }
      }
    }
    return (this.index = index);
  }

  /** The sources of a file's calls, and perhaps other strings. Most files need no outline for this. */
  private possibleSources(file: HclFile): string[] {
    if (this.project.isFiltered(file)) {
      const written = memo(plainSourcesByFile, file, () =>
        /\bmodule\s*[^.\s]/.test(file.text) ? plainSources(file.text) : [],
      );
      if (written.every((source) => source !== undefined)) return written;
    }
    return this.callsIn(file).flatMap((call) => sourceOf(call) ?? []);
  }

  private callsIn(file: HclFile): Declaration[] {
    const blocks = this.project.module(path.dirname(file.path)).blocksIn(file);
    return blocks.filter(({ kind }) => kind === "module");
  }
}

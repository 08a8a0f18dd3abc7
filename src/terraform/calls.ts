import path from "node:path";
import type { HclFile } from "../hcl/file.ts";
import { SourceError } from "../hcl/source-error.ts";
import { type Declaration, literalOf } from "./declaration.ts";
import { isConfigFile } from "./file-kinds.ts";
import { addTo, memo } from "./memo.ts";
import type { Module } from "./module.ts";
import type { Project } from "./project.ts";

/** A call's source from its text alone, where that is a plain string and nothing else looks like one. */
function plainSource(text: string): string | undefined {
  const [only, other] = text
    .replace(/^[ \t]*(?:#|\/\/).*/gm, "")
    .matchAll(/(?<![\w.-])source\s*(?:=\s*"([^"\\$%\n]*)"\s*(?:[#\n}]|\/\/)|[=/])/g);
  return other ? undefined : only?.[1];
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
  const value = module.project.detached(module).evaluate(node);
  return value.kind === "string" ? value.value : undefined;
}

function isLocal(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source);
}

/** A module block, with its source if the text alone shows it. */
interface WrittenCall {
  file: HclFile;
  /** Among the file's blocks. */
  position: number;
  source: string | undefined;
}

function callsOf(file: HclFile, readSource: (text: string) => string | undefined): WrittenCall[] {
  return file.outline.flatMap((block, position) =>
    block.type === "module" ? { file, position, source: readSource(file.slice(block)) } : [],
  );
}

/** Files outlive a project, so after a keystroke only one is searched again. */
const callsByFile = new WeakMap<HclFile, WrittenCall[]>();

interface Index {
  callers: Map<string, WrittenCall[]>;
  remote: Set<string>;
  unreadable: SourceError[];
}

/** Who calls whom, by local source, across the repository. */
export class Calls {
  private readonly callers = new Map<Module, Declaration[]>();
  private readonly remotelyCalled = new Map<Module, boolean>();
  private index?: Index;

  constructor(private readonly project: Project) {}

  /** The module that a call with a local source names. */
  calleeOf(call: Declaration): Module | undefined {
    const source = sourceOf(call);
    if (source === undefined || !isLocal(source)) return undefined;
    const folder = this.project.files.resolve(call.module.dir, source);
    if (folder) return this.project.module(folder);
    throw new SourceError(call.file.path, `${call.address}: no folder ${source}`, call.file.position(call.range.start));
  }

  /** The module that `terraform init` downloaded for a chain of calls from a root. It is read, never edited. */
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
      const { callers, unreadable } = this.indexed;
      const suspect = unreadable.find((error) => this.mayCall(error.path, module));
      if (suspect) throw suspect;
      const written = (callers.get(module.dir) ?? []).map((call) => this.declarationOf(call));
      const calls = written.map((call) => call.module.owner(call));
      return [...new Set(calls)].filter((call) => this.calleeOf(call) === module);
    });
  }

  /** Whether something fetches this module by a URL that ends in its path, and so may pin another version of it. */
  isCalledRemotely(module: Module): boolean {
    return memo(this.remotelyCalled, module, () => {
      const ending = `//${module.name}`;
      const fits = (source: string): boolean =>
        source.includes(ending) && source.replace(/\/?(\?.*)?$/, "").endsWith(ending);
      return [...this.indexed.remote].some(fits);
    });
  }

  /** Whether a file that does not parse has a string that could be a source for the module. */
  private mayCall(file: string, module: Module): boolean {
    const text = this.project.files.readLoosely(file);
    const paths = [...text.matchAll(/\.\.?[/\\][^\s"“”']*|\.\.(?=["“”])/g)].map(([source]) => source);
    return paths.some((source) => path.resolve(path.dirname(file), source.replaceAll("\\", "/")) === module.dir);
  }

  private get indexed(): Index {
    if (this.index) return this.index;
    const { project } = this;
    const index: Index = { callers: new Map(), remote: new Set(), unreadable: [] };
    for (const folder of project.inventory.moduleFolders) {
      for (const name of project.files.list(folder).files.filter(isConfigFile)) {
        try {
          const file = project.file(folder + path.sep + name);
          for (const call of file ? this.callsIn(file) : []) {
            const source = call.source ?? sourceOf(this.declarationOf(call));
            if (source === undefined) continue;
            const callee = isLocal(source) ? project.files.resolve(folder, source) : void index.remote.add(source);
            if (callee) addTo(index.callers, callee, call);
          }
        } catch (error) {
          if (!(error instanceof SourceError)) throw error;
          index.unreadable.push(error);
        }
      }
    }
    return (this.index = index);
  }

  private callsIn(file: HclFile): WrittenCall[] {
    if (!this.project.isFiltered(file)) return callsOf(file, () => undefined);
    return memo(callsByFile, file, () => (/\bmodule\s*[^.\s]/.test(file.text) ? callsOf(file, plainSource) : []));
  }

  private declarationOf({ file, position }: WrittenCall): Declaration {
    return this.project.module(path.dirname(file.path)).blocksIn(file)[position]!;
  }
}

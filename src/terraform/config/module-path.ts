import { SourceError } from "../../hcl/source-error.ts";
import { type Declaration, errorAt } from "./declaration.ts";
import type { Module } from "./module.ts";

const MAX_PATHS_BELOW_ROOT = 50_000;

/** A module as one chain of calls reaches it, whatever the calls' counts. Equal chains are the same object. */
export class ModulePath {
  private static readonly tops = new WeakMap<Module, ModulePath>();
  private readonly children = new Map<Declaration, ModulePath | undefined>();

  private constructor(
    readonly module: Module,
    readonly parent?: ModulePath,
    /** From the top down. */
    readonly calls: readonly Declaration[] = [],
    /** Shared by all the paths from one top. */
    private readonly tree = { size: 0 },
  ) {}

  static startingAt(module: Module): ModulePath {
    return ModulePath.tops.getOrInsertComputed(module, () => new ModulePath(module));
  }

  get call(): Declaration | undefined {
    return this.calls.at(-1);
  }

  get top(): Module {
    return this.parent?.top ?? this.module;
  }

  /** The module that a call leads to, if it is local or downloaded. */
  child(call: Declaration): ModulePath | undefined {
    return this.children.getOrInsertComputed(call, () => {
      const calls = [...this.calls, call];
      const { project } = this.module;
      const callee = project.calls.calleeOf(call) ?? project.calls.downloaded(this.top, calls);
      if (callee && calls.some(({ module }) => module === callee)) throw cycleAt(call);
      if (callee && ++this.tree.size > MAX_PATHS_BELOW_ROOT) {
        throw new SourceError(this.top.dir, `it leads to more than the limit of ${MAX_PATHS_BELOW_ROOT} module calls`);
      }
      return callee && new ModulePath(callee, this, calls, this.tree);
    });
  }

  /** This path and every path below it. */
  descendants(): ModulePath[] {
    return [this, ...this.module.declarations("module").flatMap((call) => this.child(call)?.descendants() ?? [])];
  }
}

export function cycleAt(call: Declaration): SourceError {
  return errorAt(call, `${call.address} is part of a cycle of module calls`);
}

const pathsByTop = new WeakMap<Module, ModulePath[]>();

/** A module's own path, and every chain of calls from it. */
export function pathsFrom(top: Module): ModulePath[] {
  return pathsByTop.getOrInsertComputed(top, () => ModulePath.startingAt(top).descendants());
}

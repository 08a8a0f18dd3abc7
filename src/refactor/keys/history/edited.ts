import path from "node:path";
import { leniently } from "../../../hcl/source-error.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import { pathsFrom } from "../../../terraform/config/module-path.ts";
import type { Module } from "../../../terraform/config/module.ts";
import type { Project } from "../../../terraform/config/project.ts";
import { pathsTo } from "../../../terraform/deployments/callers.ts";
import { type GraphNode, isManaged, nodeAt } from "../../../terraform/graph/graph.ts";
import { mayTakeValueFrom } from "../../../terraform/graph/possible-dependents.ts";
import { isConfigFile } from "../../../terraform/repository/file-kinds.ts";
import type { KeySource } from "../key-source.ts";

function declarationsIn(project: Project, name: string): Declaration[] {
  const [file, module] = [project.file(name), project.module(path.dirname(name))];
  const blocks = file
    ? module.blocksIn(file).filter(({ kind, outline }) => kind === "locals" || outline.labels.length > 0)
    : [];
  return blocks.flatMap((block) => (block.kind === "locals" ? [...module.localsIn(block).values()] : block));
}

/** The addresses of what was added to a file, taken from it or changed in it. */
function addressesEditedIn(name: string, project: Project, applied: Project): string[] {
  const [now, then] = [declarationsIn(project, name), declarationsIn(applied, name)];
  const missingFrom = (others: Declaration[], own: Declaration[]): Declaration[] => {
    const byAddress = Map.groupBy(others, ({ address }) => address);
    return own.filter(({ address, text }) => !byAddress.get(address)?.some((other) => other.text === text));
  };
  return [...missingFrom(then, now), ...missingFrom(now, then)].map(({ address }) => address);
}

function mayReadFile({ text, twin, overrides }: Declaration): boolean {
  return text.includes("file") || [twin, ...overrides].some((other) => other?.text.includes("file"));
}

/** Whether two versions of a block are written to have the same instances. OpenTofu's `enabled` is in a nested block. */
function hasSameInstances(block: Declaration, former: Declaration): boolean {
  return (
    [block, former].every(
      ({ overrides, twin, text }) => overrides.length === 0 && !twin && !/\benabled\b/.test(text),
    ) && ["count", "for_each", "source"].every((name) => block.argumentText(name) === former.argumentText(name))
  );
}

/** What differs from the applied code. Most edits are far from most lists, which then need no search for a shift. */
class EditsSinceApply {
  /** The edited configuration files, by folder. */
  readonly folders = new Map<string, string[]>();
  /** Var files and data files. */
  readonly otherFiles = new Set<string>();
  private readonly testsByRoot = new Map<Module, (node: GraphNode) => boolean>();
  private readonly addresses = new Map<string, Set<string>>();

  constructor(
    private readonly project: Project,
    private readonly applied: Project,
  ) {
    const [now, then] = [project.files.overlay, applied.files.overlay];
    for (const file of [...now.keys(), ...then.keys()]) {
      if (now.has(file) && then.has(file) && now.get(file) === then.get(file)) continue;
      if (isConfigFile(path.basename(file))) this.folders.getOrInsert(path.dirname(file), []).push(file);
      else this.otherFiles.add(file);
    }
  }

  /** Whether a block, or the one whose list it takes its keys from, may have changed under some root. */
  mayReach(block: Declaration, { owner }: KeySource): boolean {
    const isReached = (one: Declaration): boolean =>
      pathsTo(one.module).some((chain) => this.mayChange(nodeAt(chain, one)));
    return leniently(() => isReached(block) || isReached(owner)) ?? true;
  }

  /** Whether a block or a local was edited, or may read something that was. */
  mayChange(node: GraphNode): boolean {
    const { path: chain, declaration } = node;
    return (
      this.project.options.textFilter === false ||
      this.differs(declaration) ||
      this.testsByRoot.getOrInsertComputed(chain.top, (top) => mayTakeValueFrom(top, this.changedUnder(top)))(node)
    );
  }

  /** The blocks and locals under a root that may give their readers other values than were applied. */
  private changedUnder(top: Module): Declaration[] {
    const addressesOf = (module: Module): Iterable<string> =>
      this.otherFiles.size > 0
        ? module.files.flatMap((file) => declarationsIn(this.project, file.path)).map(({ address }) => address)
        : this.addressesIn(module);
    return pathsFrom(top).flatMap((path) =>
      [...addressesOf(path.module)]
        .flatMap((address) => path.module.declaration(address) ?? [])
        .filter((block) => this.isChanged(nodeAt(path, block))),
    );
  }

  /** An edited var file may set any of the root's variables. */
  private isChanged(node: GraphNode): boolean {
    const { path: chain, declaration } = node;
    if (this.otherFiles.size > 0)
      return this.differs(declaration) || (!chain.parent && declaration.kind === "variable");
    if (!this.differs(declaration)) return false;
    // The attributes of a resource, and the outputs of an unread module, are unknown whatever its arguments are.
    const former = isManaged(node) && this.applied.module(declaration.module.dir).declaration(declaration.address);
    return !former || !hasSameInstances(declaration, former);
  }

  /** The addresses of a module's blocks and locals whose text is not as it was applied. */
  private addressesIn({ dir }: Module): ReadonlySet<string> {
    return this.addresses.getOrInsertComputed(
      dir,
      () => new Set(this.folders.get(dir)?.flatMap((file) => addressesEditedIn(file, this.project, this.applied))),
    );
  }

  private differs(declaration: Declaration): boolean {
    return (
      (this.otherFiles.size > 0 && mayReadFile(declaration)) ||
      this.addressesIn(declaration.module).has(declaration.address)
    );
  }
}

const editsByProject = new WeakMap<Project, EditsSinceApply>();

export function editedSince(project: Project, applied: Project): EditsSinceApply {
  return editsByProject.getOrInsertComputed(project, () => new EditsSinceApply(project, applied));
}

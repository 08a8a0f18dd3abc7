import path from "node:path";
import { leniently } from "../../../hcl/source-error.ts";
import type { Expression } from "../../../hcl/syntax.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Module } from "../../../terraform/config/module.ts";
import type { Project } from "../../../terraform/config/project.ts";
import { pathsTo } from "../../../terraform/deployments/callers.ts";
import { nodesReadBy, reachability } from "../../../terraform/graph/graph.ts";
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

/** What differs from the applied code. Most edits are far from most lists, which then need no search for a shift. */
class EditsSinceApply {
  /** The edited configuration files, by folder. */
  readonly folders = new Map<string, string[]>();
  /** Var files and data files. */
  readonly otherFiles = new Set<string>();
  private readonly reachesEdit = reachability(
    ({ path: { parent }, declaration }) =>
      this.differs(declaration) || (this.otherFiles.size > 0 && !parent && declaration.kind === "variable"),
  );
  private readonly verdicts = new Map<Expression, boolean>();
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

  /** Whether a block, or anything that its list is made from, may have been edited. */
  mayReach(block: Declaration, { owner, selector }: KeySource): boolean {
    const list = selector.list.node;
    const readsEdit = (): boolean =>
      pathsTo(block.module).some((chain) => nodesReadBy(chain, list).some(this.reachesEdit));
    if (block.module.project.options.textFilter === false) return true;
    return (
      leniently(
        () => this.differs(block) || this.differs(owner) || this.verdicts.getOrInsertComputed(list, readsEdit),
      ) ?? true
    );
  }

  /** The addresses of a module's blocks and locals whose text is not as it was applied. */
  addressesIn({ dir }: Module): ReadonlySet<string> {
    return this.addresses.getOrInsertComputed(
      dir,
      () => new Set(this.folders.get(dir)?.flatMap((file) => addressesEditedIn(file, this.project, this.applied))),
    );
  }

  differs(declaration: Declaration): boolean {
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

import path from "node:path";
import { leniently } from "../../../hcl/source-error.ts";
import type { Expression } from "../../../hcl/syntax.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Project } from "../../../terraform/config/project.ts";
import { pathsTo } from "../../../terraform/deployments/callers.ts";
import { nodesReadBy, reachability } from "../../../terraform/graph/graph.ts";
import { isConfigFile } from "../../../terraform/repository/file-kinds.ts";
import type { KeySource } from "../key-source.ts";

function definitionOf(declaration: Declaration | undefined): string {
  const written = declaration ? [declaration, declaration.twin, ...declaration.overrides] : [];
  return written.map((one) => one?.text).join("\0");
}

/** What differs from the applied code. Most edits are far from most lists, which then need no search for a shift. */
class EditsSinceApply {
  /** Those with an edited configuration file. */
  readonly folders = new Set<string>();
  /** Var files and data files. */
  readonly otherFiles = new Set<string>();
  private readonly reachesEdit = reachability(
    ({ path: { parent }, declaration }) =>
      this.differs(declaration) || (this.otherFiles.size > 0 && !parent && declaration.kind === "variable"),
  );
  private readonly verdicts = new Map<Declaration | Expression, boolean>();

  constructor(
    project: Project,
    private readonly applied: Project,
  ) {
    const [now, then] = [project.files.overlay, applied.files.overlay];
    for (const file of [...now.keys(), ...then.keys()]) {
      if (now.has(file) && then.has(file) && now.get(file) === then.get(file)) continue;
      if (isConfigFile(path.basename(file))) this.folders.add(path.dirname(file));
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

  differs(declaration: Declaration): boolean {
    const { module, address } = declaration;
    if (this.otherFiles.size > 0 && definitionOf(declaration).includes("file")) return true;
    return (
      this.folders.has(module.dir) &&
      this.verdicts.getOrInsertComputed(
        declaration,
        () => definitionOf(declaration) !== definitionOf(this.applied.module(module.dir).declaration(address)),
      )
    );
  }
}

const editsByProject = new WeakMap<Project, EditsSinceApply>();

export function editedSince(project: Project, applied: Project): EditsSinceApply {
  return editsByProject.getOrInsertComputed(project, () => new EditsSinceApply(project, applied));
}

import path from "node:path";
import { SourceError } from "../../src/hcl/source-error.ts";
import type { Expression } from "../../src/hcl/syntax.ts";
import type { Declaration } from "../../src/terraform/declaration.ts";
import { isConfigFile } from "../../src/terraform/file-kinds.ts";
import { dependenciesOf, type GraphNode, nodesReadBy, upstreamOf } from "../../src/terraform/graph.ts";
import { memo } from "../../src/terraform/memo.ts";
import { pathsTo } from "../../src/terraform/module-path.ts";
import type { Module } from "../../src/terraform/module.ts";
import type { Project } from "../../src/terraform/project.ts";
import type { Source } from "./source.ts";

function definitionOf(declaration: Declaration | undefined): string {
  const written = declaration ? [declaration, declaration.twin, ...declaration.overrides] : [];
  return written.map((one) => one?.text).join("\0");
}

/** What differs from the applied code. Most edits are far from most lists, which then need no search for a shift. */
class Edited {
  private readonly folders = new Set<string>();
  /** Var files and data files. */
  private readonly hasOtherFiles: boolean = false;
  private readonly untouched = new Set<GraphNode>();
  private readonly verdicts = new Map<Declaration | Expression, boolean>();

  constructor(
    project: Project,
    private readonly applied: Project,
  ) {
    const [now, then] = [project.files.overlay, applied.files.overlay];
    for (const file of [...now.keys(), ...then.keys()]) {
      if (now.has(file) && then.has(file) && now.get(file) === then.get(file)) continue;
      if (isConfigFile(path.basename(file))) this.folders.add(path.dirname(file));
      else this.hasOtherFiles = true;
    }
  }

  /** Whether a block, or anything that its list is made from, may have been edited. */
  mayReach(block: Declaration, { owner, column }: Source): boolean {
    const list = column.list.node;
    try {
      return (
        block.module.project.options.textFilter === false ||
        [block, owner].some((one) => this.differs(one)) ||
        memo(this.verdicts, list, () => this.isUpstream(block.module, list))
      );
    } catch (error) {
      if (error instanceof SourceError) return true;
      throw error;
    }
  }

  private isUpstream(module: Module, list: Expression): boolean {
    const starts = pathsTo(module).flatMap((chain) => nodesReadBy(chain, list));
    const seen: GraphNode[] = [];
    for (const node of upstreamOf(starts, (one) => (this.untouched.has(one) ? [] : dependenciesOf(one)))) {
      const { path, declaration } = node;
      if (this.untouched.has(node)) continue;
      if (this.differs(declaration) || (this.hasOtherFiles && !path.parent && declaration.kind === "variable"))
        return true;
      seen.push(node);
    }
    for (const node of seen) this.untouched.add(node);
    return false;
  }

  private differs(declaration: Declaration): boolean {
    const { module, address } = declaration;
    if (this.hasOtherFiles && definitionOf(declaration).includes("file")) return true;
    return (
      this.folders.has(module.dir) &&
      memo(
        this.verdicts,
        declaration,
        () => definitionOf(declaration) !== definitionOf(this.applied.module(module.dir).declaration(address)),
      )
    );
  }
}

const editsByProject = new WeakMap<Project, Edited>();

export function editedSince(project: Project, applied: Project): Edited {
  return memo(editsByProject, project, () => new Edited(project, applied));
}

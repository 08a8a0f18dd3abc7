import nodePath from "node:path";
import { leniently } from "../../hcl/source-error.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { type ModulePath, pathsFrom } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { belongsToOtherModule, nearestModuleDir, variablesSetBy } from "../../terraform/deployments/var-files.ts";
import { type GraphNode, nodeAt, reaches } from "../../terraform/graph/graph.ts";
import { isVarFile } from "../../terraform/repository/file-kinds.ts";
import { isInside } from "../../terraform/repository/files.ts";
import { unitsOf } from "../../terraform/terragrunt/units.ts";
import { READS_INDEX } from "../count/counted-blocks.ts";
import { editedSince } from "../keys/history/edited.ts";
import type { Applied, Context } from "../report.ts";
import { type Shift, shiftAt } from "./block-shift.ts";
import { callsKnownModule } from "./public-instances.ts";

/** Matches every block in which a position can start. An edit that shifts something has to pass through one. */
export const GIVES_POSITION = new RegExp(
  [
    READS_INDEX.source,
    // An index that is named `_` is not used.
    String.raw`\bfor\s+(?!_\s*,)[^\s,]+\s*,`,
    String.raw`\b(?:element|index|matchkeys|range|zipmap)\s*\(`,
    // The end of `aws_subnet.a[var.zones[0]]`.
    String.raw`\[\s*\d+\s*\][\w\s.-]*\]`,
    String.raw`\b(?:var|local)\.[\w-]+\[\d+\]`,
    String.raw`terraform-aws-modules\/(?:terraform-aws-)?(?:vpc|security-group)\b`,
  ].join("|"),
);

function isEditable({ project: { repository }, dir }: Module): boolean {
  return !repository.isForeign(dir) && !repository.isIgnored(dir);
}

function mayBeRepeated({ file, module, text, overrides }: Declaration): boolean {
  return !module.project.isFiltered(file) || overrides.length > 0 || READS_INDEX.test(text) || /each\b/.test(text);
}

function isRemoteCall({ path, declaration }: GraphNode): boolean {
  const callee = declaration.kind === "module" && path.child(declaration)?.module;
  return callee !== false && (!callee || !isEditable(callee));
}

const repeatedByModule = new WeakMap<Module, Declaration[]>();

/** The blocks of a module that stand for the items of a list, or may. */
function candidatesIn(path: ModulePath): GraphNode[] {
  const { module } = path;
  const resources = repeatedByModule.getOrInsertComputed(module, () =>
    module.declarations("resource").filter(mayBeRepeated),
  );
  const calls = module
    .declarations("module")
    .filter((call) => mayBeRepeated(call) || leniently(() => isRemoteCall(nodeAt(path, call))));
  return [...resources, ...calls].map((block) => nodeAt(path, block));
}

/** Whether a module may get values from a file that is not configuration. */
function mayRead(module: Module, file: string): boolean {
  if (unitsOf(module).some((unit) => unit.dir === nodePath.dirname(file) || unit.inputFiles(module).includes(file)))
    return true;
  if (isVarFile(file)) {
    const isForOther = belongsToOtherModule(module, file, nearestModuleDir(module.project, file));
    return isInside(module.dir, file) || (!isForOther && variablesSetBy(module, file).length > 0);
  }
  const extension = nodePath.extname(file);
  if (isInside(module.dir, file)) return module.files.some(({ text }) => text.includes(extension));
  const names = [nodePath.basename(file), `/${nodePath.basename(nodePath.dirname(file))}`];
  return module.files.some(({ text }) =>
    text.match(/\.\.\/.*/g)?.some((line) => names.some((name) => line.includes(name))),
  );
}

/** Finds the edits since the applied code that reach an existing instance through its position in a list. */
class ShiftSearch {
  private readonly found = new Map<GraphNode, Shift | undefined>();

  constructor(
    private readonly context: Context,
    readonly applied: Applied,
  ) {}

  /** The shifted blocks that are among the given ones, or read them. A block in a shifted call is left to the call. */
  downstreamOf(blocks: readonly Declaration[]): Map<Declaration, Shift> {
    const chosen = new Set(blocks.map(({ outline }) => outline));
    const isChosen = ({ declaration }: GraphNode): boolean => chosen.has(declaration.outline);
    const shifts = new Map<Declaration, Shift>();
    for (const top of this.editedRoots(new Set(blocks.map(({ module }) => module)))) {
      for (const path of leniently(() => pathsFrom(top)) ?? []) {
        if (!isEditable(path.module) || path.calls.some((call) => shifts.has(call))) continue;
        for (const node of leniently(() => candidatesIn(path)) ?? []) {
          const shift = shifts.has(node.declaration) ? undefined : this.at(node);
          if (shift && leniently(() => reaches([node], isChosen))) shifts.set(node.declaration, shift);
        }
      }
    }
    return shifts;
  }

  hasShifted(block: Declaration): boolean {
    return pathsTo(block.module).some((path) => this.at(nodeAt(path, block)));
  }

  /** The roots that hold both an edit and one of the given modules. */
  private editedRoots(modules: ReadonlySet<Module>): Module[] {
    const { project } = this.context;
    const { folders, otherFiles } = editedSince(project, this.applied.project);
    const files = [...otherFiles];
    const readers = [...modules].filter((module) => leniently(() => files.some((file) => mayRead(module, file))));
    const edited = [...folders.keys().map((dir) => project.module(dir)), ...readers];
    const tops = new Set(edited.flatMap((module) => leniently(() => pathsTo(module)) ?? []).map(({ top }) => top));
    return [...tops].filter((top) => leniently(() => pathsFrom(top).some(({ module }) => modules.has(module))));
  }

  /** Code that does not parse or evaluate shows no shift. */
  private at(node: GraphNode): Shift | undefined {
    return this.found.getOrInsertComputed(node, () => leniently(() => this.search(node)));
  }

  /** A call of a downloaded module answers for the blocks inside it. */
  private search(node: GraphNode): Shift | undefined {
    const { path, declaration } = node;
    const edits = editedSince(this.context.project, this.applied.project);
    // Only a data file can change what is inside a download and leave its call as it was.
    if (edits.otherFiles.size === 0 && !edits.mayChange(node)) return undefined;
    const isDownload = isRemoteCall(node) && !callsKnownModule(declaration);
    const inside = isDownload ? (path.child(declaration)?.descendants().flatMap(candidatesIn) ?? []) : [];
    for (const one of [node, ...inside]) {
      const shift = edits.mayChange(one) ? shiftAt(one, this.applied.project) : undefined;
      if (shift) return shift;
    }
    return undefined;
  }
}

const searches = new WeakMap<Context, ShiftSearch | undefined>();

/** Nothing where the working tree is what was applied. */
export function shiftSearchIn(context: Context): ShiftSearch | undefined {
  return searches.getOrInsertComputed(context, () => {
    const applied = context.applied();
    return applied && new ShiftSearch(context, applied);
  });
}

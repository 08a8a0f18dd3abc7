import path from "node:path";
import type { Codemod } from "../../codemod/codemod.ts";
import type { ErrorLog } from "../../hcl/error-log.ts";
import type { Context, Refactoring, Report } from "../../refactor/report.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Project } from "../../terraform/config/project.ts";
import type { Scope } from "./scope.ts";

/** What one codemod or refactoring has to do in one repository. */
export interface Job {
  scope: Scope;
  id: string;
  /** The user asked for the change by name: it may edit more kinds of file, and is made whole or not at all. */
  isRefactoring: boolean;
  isIgnored(block: Declaration): boolean;
  run(context: Context): Report<string>[];
}

/** Names a block in a way that survives edits. */
export function identityOf({ file, address }: Declaration): string {
  return `${file.path}\0${address}`;
}

/** `chosen` has the blocks as written, in the code before any fix. */
export function codemodJob(scope: Scope, codemod: Codemod, chosen: readonly Declaration[]): Job {
  const blocksIn = (project: Project): readonly Declaration[] => {
    if (project === scope.project) return chosen;
    const identities = new Set(chosen.map(identityOf));
    const files = new Map(chosen.map(({ file, module }) => [file.path, project.module(module.dir)]));
    return [...files]
      .flatMap(([name, module]) => module.blocksIn(project.file(name)!))
      .filter((block) => identities.has(identityOf(block)) && scope.triggers(codemod, block));
  };
  const run = (context: Context): Report<string>[] => {
    const owners = new Set(blocksIn(context.project).map((block) => context.attempt(() => block.module.owner(block))));
    const blocks = [...owners].filter(
      (block): block is Declaration => block !== undefined && context.attempt(() => context.isIgnored(block)) === false,
    );
    return blocks.length > 0 ? codemod.run(blocks, context) : [];
  };
  return { scope, id: codemod.id, isRefactoring: false, isIgnored: (block) => scope.isIgnored(codemod, block), run };
}

/** A refactoring of the module in the folder that was named, or in the folder of the file that was. */
export function refactoringJob(scope: Scope, refactoring: Refactoring): Job {
  const { folders, files } = scope.target;
  const dir = folders[0] ?? path.dirname(files[0] ?? "");
  const run = (context: Context): Report[] => refactoring.run(context.project.module(dir), context);
  return { scope, id: refactoring.id, isRefactoring: true, isIgnored: () => false, run };
}

/** What a job says of a project, not yet checked. */
export function runJob(job: Job, project: Project, errors: ErrorLog): Report<string>[] {
  const { scope, id, isIgnored } = job;
  const context: Context = {
    project,
    applied: () => scope.applied(),
    isAppliedStated: scope.options.applied !== undefined,
    isIgnored,
    attempt(work) {
      scope.options.onProgress?.(`running ${id}`);
      return errors.attempt(work);
    },
  };
  return context.attempt(() => job.run(context)) ?? [];
}

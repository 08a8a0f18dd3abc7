import type { Codemod } from "../../codemod/codemod.ts";
import type { Context, Report } from "../../refactor/report.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Project } from "../../terraform/config/project.ts";
import type { ErrorLog } from "./error-log.ts";
import type { Scope } from "./scope.ts";

/** One codemod, with the blocks that were chosen for it in one repository. */
export interface Job {
  scope: Scope;
  codemod: Codemod;
  /** As written, in the code before any fix. */
  blocks: Declaration[];
}

/** Names a block in a way that survives edits. */
export function identityOf({ file, address }: Declaration): string {
  return `${file.path}\0${address}`;
}

/** The job's blocks in a project that fixes have changed. */
function blocksIn(project: Project, { scope, codemod, blocks }: Job): Declaration[] {
  if (project === scope.project) return blocks;
  const chosen = new Set(blocks.map(identityOf));
  const files = new Map(blocks.map(({ file, module }) => [file.path, project.module(module.dir)]));
  return [...files]
    .flatMap(([name, module]) => module.blocksIn(project.file(name)!))
    .filter((block) => chosen.has(identityOf(block)) && scope.triggers(codemod, block));
}

/** What a codemod says of a project, not yet checked. */
export function runJob(job: Job, project: Project, errors: ErrorLog): Report<string>[] {
  const { scope, codemod } = job;
  const activity = `running ${codemod.id}`;
  const context: Context = {
    project,
    applied: () => scope.applied(),
    isIgnored: (block) => scope.isIgnored(codemod, block),
    attempt(work) {
      scope.options.onProgress?.(activity);
      return errors.attempt(work);
    },
  };

  const owners = new Set(blocksIn(project, job).map((block) => errors.attempt(() => block.module.owner(block))));
  const blocks = [...owners].filter(
    (block): block is Declaration => block !== undefined && errors.attempt(() => context.isIgnored(block)) === false,
  );
  return (blocks.length > 0 && context.attempt(() => codemod.run(blocks, context))) || [];
}

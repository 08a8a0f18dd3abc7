import { SourceError } from "../../hcl/source-error.ts";
import type { Applied } from "../../refactor/report.ts";
import type { Cache } from "../../terraform/config/cache.ts";
import type { Project } from "../../terraform/config/project.ts";
import { Files, isInside } from "../../terraform/repository/files.ts";

/** The code at the ref that the user gave, or else at HEAD. Nothing if that is what the project holds. */
export function findApplied(project: Project, stated: string | undefined, cache: Cache): Applied | undefined {
  const { root, isGit } = project.repository;
  if (stated === "worktree" || (!isGit && stated === undefined)) return undefined;
  const ref = stated ?? "HEAD";
  const committed = cache.commits.getOrInsertComputed(`${root}\0${ref}`, () => project.repository.overlayAt(ref));
  if (!committed) {
    if (ref === "HEAD") return undefined;
    throw new SourceError("--applied", isGit ? `git knows no commit ${ref}` : `${ref} needs a git repository`);
  }
  // git compares the commit with the disk, so unsaved buffers are set aside first.
  const disk = new Files();
  const buffers = [...project.files.overlay].filter(([file]) => isInside(root, file));
  const unsaved = buffers.flatMap(([file, text]) => {
    const saved = disk.readCode(file);
    return saved === text ? [] : [[file, saved] as const];
  });
  const overlay = new Map([...unsaved, ...committed]);
  return overlay.size === 0 ? undefined : { ref, isStated: stated !== undefined, project: project.with(overlay) };
}

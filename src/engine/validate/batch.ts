import { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { FileChange, Fix } from "../../refactor/fix.ts";
import type { Refusal } from "../../refactor/refusal.ts";
import type { Project } from "../../terraform/config/project.ts";
import { applyFixes, disjoint, pathsOf } from "./apply-fixes.ts";

/** As many of some fixes as can be made in one pass. */
export interface Batch {
  made: Fix[];
  changes: FileChange[];
  rejected: Map<Fix, Refusal>;
}

export function faultyFix(why: string): Refusal {
  return {
    reason: "invalid-rewrite",
    why,
    nextStep: "Make the change by hand, and report this fault in the codemod.",
  };
}

/** Parses the blocks that a change touches. */
function whyUnparsable(project: Project, rewritten: HclFile): Refusal | undefined {
  const { path } = rewritten;
  const original = project.file(path);
  const unchanged = new Set(original?.outline.map((block) => original.slice(block)));
  try {
    for (const block of rewritten.outline) if (!unchanged.has(rewritten.slice(block))) rewritten.block(block);
    return undefined;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return faultyFix(`The fix would leave ${project.repository.relative(path)} unable to parse: ${error.message}.`);
  }
}

function commentsOf(file: HclFile): { text: string; start: number }[] {
  const comments = file.comments({ start: 0, end: file.text.length });
  return comments.map((comment) => ({ text: file.slice(comment).replace(/\s+/g, ""), start: comment.start }));
}

function whyCommentIsLost(project: Project, rewritten: HclFile): Refusal | undefined {
  const { path } = rewritten;
  const original = project.file(path);
  if (!original) return undefined;
  const kept = new Map<string, number>();
  for (const { text } of commentsOf(rewritten)) kept.set(text, (kept.get(text) ?? 0) + 1);
  for (const { text, start } of commentsOf(original)) {
    const left = kept.get(text) ?? 0;
    kept.set(text, left - 1);
    if (left > 0) continue;
    return {
      reason: "comment-in-the-way",
      why: `The fix would drop the comment at ${project.repository.relative(path)}:${original.position(start).line}.`,
      nextStep: "Move the comment to a line of its own above the argument, and run tfmod again.",
    };
  }
  return undefined;
}

function faultIn(project: Project, { path, after = "" }: FileChange): Refusal | undefined {
  const rewritten = new HclFile(path, after);
  return whyUnparsable(project, rewritten) ?? whyCommentIsLost(project, rewritten);
}

/**
 * Makes the fixes that fit together. They are checked together, since checking each alone would take time in the square
 * of a file's size. Only those in a file that comes out wrong are then tried one by one.
 */
export function firstBatch(project: Project, fixes: readonly Fix[]): Batch {
  const rejected = new Map<Fix, Refusal>();
  for (let made = disjoint(fixes); ;) {
    const changes = applyFixes(project, made);
    const faulty = new Set(changes.filter((change) => faultIn(project, change)).map(({ path }) => path));
    if (faulty.size === 0) return { made, changes, rejected };
    const suspects = made.filter((fix) => pathsOf(fix).some((path) => faulty.has(path)));
    for (const fix of suspects) {
      const [fault] = applyFixes(project, [fix]).flatMap((change) => faultIn(project, change) ?? []);
      if (fault) rejected.set(fix, fault);
    }
    // Fixes that are wrong only together go one to a pass.
    const culprits = suspects.filter((fix) => rejected.has(fix));
    const dropped = new Set(culprits.length > 0 ? culprits : suspects.slice(1));
    made = made.filter((fix) => !dropped.has(fix));
  }
}

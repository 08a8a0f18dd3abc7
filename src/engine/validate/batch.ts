import { basename } from "node:path";
import { HclFile } from "../../hcl/file.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { FileChange, Fix } from "../../refactor/fix.ts";
import { type Refusal, refuse } from "../../refactor/refusal.ts";
import { placeIn } from "../../refactor/wording.ts";
import type { Project } from "../../terraform/config/project.ts";
import { isConfigFile, isHclFile } from "../../terraform/repository/file-kinds.ts";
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
    if (!isConfigFile(basename(path))) void rewritten.body;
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

function lostComment(project: Project, file: HclFile, start: number): Refusal {
  return refuse(
    "comment-in-the-way",
    `The fix would drop the comment at ${placeIn({ project }, file, { start })}.`,
    "Move the comment to a line of its own above the argument, and run tfmod again.",
  );
}

/** What is wrong with each file after some fixes. A comment may move to another file, and goes with one that is replaced whole. */
function faultsIn(project: Project, fixes: readonly Fix[], changes: readonly FileChange[]): Map<string, Refusal> {
  const faults = new Map<string, Refusal>();
  const kept = new Map<string, number>();
  for (const { path, after } of changes) {
    if (after === undefined || !isHclFile(basename(path))) continue;
    const rewritten = new HclFile(path, after);
    const fault = whyUnparsable(project, rewritten);
    if (fault) faults.set(path, fault);
    else for (const { text } of commentsOf(rewritten)) kept.set(text, (kept.get(text) ?? 0) + 1);
  }
  if (faults.size > 0) return faults;
  const edited = new Set(fixes.flatMap(({ edits }) => edits.map(({ file }) => file.path)));
  for (const original of changes.flatMap(({ path }) => (edited.has(path) && project.file(path)) || [])) {
    for (const { text, start } of commentsOf(original)) {
      const left = kept.get(text) ?? 0;
      kept.set(text, left - 1);
      if (left <= 0 && !faults.has(original.path)) faults.set(original.path, lostComment(project, original, start));
    }
  }
  return faults;
}

/**
 * Makes the fixes that fit together. They are checked together, since checking each alone would take time in the square
 * of a file's size. Only those in a file that comes out wrong are then tried one by one.
 */
export function firstBatch(project: Project, fixes: readonly Fix[]): Batch {
  const rejected = new Map<Fix, Refusal>();
  for (let made = disjoint(fixes); ;) {
    const changes = applyFixes(project, made);
    const faulty = faultsIn(project, made, changes);
    if (faulty.size === 0) return { made, changes, rejected };
    const suspects = made.filter((fix) => pathsOf(fix).some((path) => faulty.has(path)));
    for (const fix of suspects) {
      const [fault] = faultsIn(project, [fix], applyFixes(project, [fix])).values();
      if (fault) rejected.set(fix, fault);
    }
    // Fixes that are wrong only together go one to a pass.
    const culprits = suspects.filter((fix) => rejected.has(fix));
    const dropped = new Set(culprits.length > 0 ? culprits : made.slice(1));
    made = made.filter((fix) => !dropped.has(fix));
  }
}

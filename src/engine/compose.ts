import type { ErrorLog } from "../hcl/error-log.ts";
import type { FileChange } from "../refactor/fix.ts";
import type { Refusal } from "../refactor/refusal.ts";
import type { Report } from "../refactor/report.ts";
import type { Project } from "../terraform/config/project.ts";
import { findingOf } from "./findings.ts";
import type { Finding } from "./outcome.ts";
import { identityOf, type Job, runJob } from "./run/job.ts";
import type { Batch } from "./validate/batch.ts";
import { checkTouchedModules, reject, validateFixes } from "./validate/validate-fixes.ts";

/** What a codemod says of the code before any fix, checked. */
export interface ValidatedReports {
  job: Job;
  reports: Report<string>[];
  batch: Batch;
}

const STILL_OVERLAPS: Refusal = {
  reason: "overlapping-fix",
  why: "Its fix overlaps another that was made first.",
  nextStep: "Run tfmod fix again.",
};

function changedBy(project: Project, { changes }: Batch): Project {
  return changes.length === 0 ? project : project.with(new Map(changes.map(({ path, after }) => [path, after])));
}

/** A later report about a block, at the place that the block had before any fix. */
function relocated(later: Report<string>, job: Job): Report<string> {
  const { project } = job.scope;
  const block = project.module(later.block.module.dir).declaration(later.block.address) ?? later.block;
  return { ...later, block, range: undefined };
}

/** Makes one codemod's fixes, in as many passes as their overlaps need. A report keeps its fix only if that was made. */
function makeFixes(
  validated: ValidatedReports,
  start: Project,
  errors: ErrorLog,
): { project: Project; reports: Report<string>[] } {
  const { job } = validated;
  let project = start;
  let settled = validated.reports.filter(({ fix }) => !fix);
  let open = validated.reports.filter(({ fix }) => fix);

  if (project === job.scope.project) {
    const made = new Set(validated.batch.made);
    settled.push(...open.filter(({ fix }) => made.has(fix!)));
    open = open.filter(({ fix }) => !made.has(fix!));
    project = changedBy(project, validated.batch);
  }

  while (open.length > 0) {
    // A codemod that keeps offering a fix that it has had must not get it twice.
    const waiting = new Set(open.map(({ block }) => identityOf(block)));
    const done = new Set(settled.flatMap(({ block, fix }) => (fix ? identityOf(block) : [])));
    const isDue = ({ block }: Report<string>): boolean =>
      waiting.has(identityOf(block)) || !done.has(identityOf(block));
    const offered = runJob(job, project, errors).filter(isDue);
    checkTouchedModules(project, offered, errors);
    const { reports, batch } = validateFixes(job, project, offered, errors);
    const made = new Set(batch.made);
    const byBlock = Map.groupBy(reports, (report) => identityOf(report.block));

    const stillOpen: Report<string>[] = [];
    for (const report of open) {
      const candidates = byBlock.get(identityOf(report.block)) ?? [];
      const later =
        candidates.find(({ message }) => message === report.message) ??
        candidates.find(({ fix }) => fix) ??
        candidates[0];
      // With no later report, another fix has done away with the need for this one.
      if (!later) continue;
      candidates.splice(candidates.indexOf(later), 1);
      if (!later.fix) settled.push(relocated(later, job));
      else (made.has(later.fix) ? settled : stillOpen).push(report);
    }

    // Earlier fixes can also unlock a block.
    const unlocked = [...byBlock.values()].flat().filter(({ fix }) => fix && made.has(fix));
    const unlockedBlocks = new Set(unlocked.map(({ block }) => identityOf(block)));
    settled = settled.filter(({ block, fix, isUrgent }) => fix || isUrgent || !unlockedBlocks.has(identityOf(block)));
    settled.push(...unlocked.map((report) => relocated(report, job)));

    project = changedBy(project, batch);
    const isStuck = stillOpen.length === open.length;
    if (isStuck) settled.push(...stillOpen.map((report) => reject(report, STILL_OVERLAPS)));
    open = isStuck ? [] : stillOpen;
  }
  return { project, reports: settled };
}

/** All the fixes in one repository. Each codemod works on what those before it have made. */
export function compose(
  original: Project,
  results: readonly ValidatedReports[],
  errors: ErrorLog,
): { findings: Finding[]; changes: FileChange[] } {
  let project = original;
  const findings = results.flatMap((validated) => {
    const result = makeFixes(validated, project, errors);
    project = result.project;
    return result.reports.map((report) => findingOf(validated.job.id, report));
  });
  const changes = [...project.files.overlay].flatMap(([path, after]) => {
    if (original.files.overlay.has(path) && after === original.files.overlay.get(path)) return [];
    const before = original.file(path)?.text;
    return after === before ? [] : [{ path, before, after }];
  });
  return { findings, changes: changes.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

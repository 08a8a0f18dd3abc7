import path from "node:path";
import { addTo } from "../../common/memo.ts";
import type { Edit, Fix } from "../../refactor/fix.ts";
import type { Refusal } from "../../refactor/refusal.ts";
import type { Report } from "../../refactor/report.ts";
import type { Project } from "../../terraform/config/project.ts";
import { isConfigFile, tofuTwin } from "../../terraform/repository/file-kinds.ts";
import type { ErrorLog } from "../run/error-log.ts";
import type { Job } from "../run/job.ts";
import { appendedPaths, pathsOf } from "./apply-fixes.ts";
import { type Batch, faultyFix, firstBatch } from "./batch.ts";
import { checkModule } from "./check-module.ts";

function fixesOf(reports: readonly Report<string>[]): Fix[] {
  return [...new Set(reports.flatMap(({ fix }) => fix ?? []))];
}

export function reject(report: Report<string>, refusal: Refusal): Report<string> {
  return { ...report, notes: [refusal.why ?? []].flat(), fix: undefined, refusal };
}

/** Checks the modules that fixes touch, so that one with an error is known before any fix is judged. */
export function checkTouchedModules(project: Project, reports: readonly Report<string>[], errors: ErrorLog): void {
  const files = fixesOf(reports).flatMap(pathsOf);
  for (const folder of new Set(files.map((file) => path.dirname(file)))) checkModule(project.module(folder), errors);
}

function whyMisshapen(project: Project, fix: Fix): Refusal | undefined {
  if (!pathsOf(fix).every((file) => path.isAbsolute(file) && isConfigFile(path.basename(file)))) {
    return faultyFix("The fix is for a file that is not Terraform configuration.");
  }
  const reached = new Map<string, number>();
  const fits = ({ file, start, end }: Edit): boolean => {
    const isFree = start >= (reached.get(file.path) ?? 0);
    reached.set(file.path, end);
    return isFree && start <= end && end <= file.text.length && file.text === project.file(file.path)?.text;
  };
  const edits = fix.edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return edits.every(fits) ? undefined : faultyFix("The fix has edits that overlap or do not fit their file.");
}

function whyUntouchable({ scope }: Job, fix: Fix): Refusal | undefined {
  const { project } = scope;
  // OpenTofu would never see a block that is added to such a file.
  const whyHidden = (file: string): string | undefined => {
    const twin = appendedPaths(fix).includes(file) ? tofuTwin(file) : undefined;
    return twin && project.file(twin) ? "a file that a .tofu file hides" : undefined;
  };
  for (const file of pathsOf(fix)) {
    const kind = project.whyReadOnly(file) ?? scope.whyOutOfBounds(file) ?? whyHidden(file);
    if (kind === undefined) continue;
    return {
      reason: "unrewritable-file",
      why: `The fix would change ${project.repository.relative(file)}, which is ${kind}.`,
      nextStep: "Make the change by hand, or move that code to a file that tfmod may edit.",
    };
  }
  return undefined;
}

function whyBroken(project: Project, fix: Fix, errors: ErrorLog): Refusal | undefined {
  const [error] = pathsOf(fix).flatMap((file) => errors.firstIn(path.dirname(file)) ?? []);
  if (!error) return undefined;
  return {
    reason: "module-has-errors",
    why: "A module that has an error is left alone.",
    nextStep: `Correct the error in ${project.repository.relative(error.path)}, and run tfmod again.`,
  };
}

function whyUnsafe({ scope }: Job, { updates = [] }: Fix): Refusal | undefined {
  if (updates.length === 0 || scope.options.unsafeFixes) return undefined;
  const addresses = updates.map(({ resource }) => resource.address).join(", ");
  return {
    reason: "unsafe-fix",
    why: `The fix adds an in-place update of ${addresses} to the next plan.`,
    nextStep: "Run tfmod fix --unsafe-fixes, and read the plan before you apply it.",
  };
}

function whyIgnored(ignored: readonly Report<string>[] = []): Refusal | undefined {
  const address = ignored[0]?.block.address;
  if (address === undefined) return undefined;
  return {
    reason: "ignored-block",
    why: `It can only be fixed together with ${address}, which is ignored.`,
    nextStep: `Stop ignoring ${address}, or ignore this block too.`,
  };
}

/**
 * The checks that hold for every codemod. A report whose fix fails one becomes a refusal.
 * Also gives the first pass of the fixes that are left, which has been worked out on the way.
 */
export function validateFixes(
  job: Job,
  project: Project,
  reports: readonly Report<string>[],
  errors: ErrorLog,
): { reports: Report<string>[]; batch: Batch } {
  const ignoredByFix = new Map<Fix | undefined, Report<string>[]>();
  const shown = reports.filter((report) => {
    const isIgnored = errors.attempt(() => job.scope.isIgnored(job.codemod, report.block)) ?? true;
    if (isIgnored) addTo(ignoredByFix, report.fix, report);
    return !isIgnored;
  });

  const refusals = new Map<Fix, Refusal>();
  for (const fix of fixesOf(shown)) {
    const refusal =
      whyBroken(project, fix, errors) ??
      whyUntouchable(job, fix) ??
      whyMisshapen(project, fix) ??
      whyIgnored(ignoredByFix.get(fix)) ??
      whyUnsafe(job, fix);
    if (refusal) refusals.set(fix, refusal);
  }

  let first: Batch | undefined;
  let waiting = fixesOf(shown).filter((fix) => !refusals.has(fix));
  do {
    const batch = firstBatch(project, waiting);
    first ??= batch;
    for (const [fix, refusal] of batch.rejected) refusals.set(fix, refusal);
    const made = new Set(batch.made);
    waiting = waiting.filter((fix) => !made.has(fix) && !refusals.has(fix));
  } while (waiting.length > 0);

  const judge = (report: Report<string>): Report<string> => {
    const refusal = report.fix && refusals.get(report.fix);
    return refusal ? reject(report, refusal) : report;
  };
  return { reports: shown.map(judge), batch: first };
}

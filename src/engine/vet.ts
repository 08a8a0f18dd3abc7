import path from "node:path";
import type { Edit, Fix, Report } from "../codemod/codemod.ts";
import { isConfigFile, tofuTwin } from "../terraform/file-kinds.ts";
import { addTo } from "../terraform/memo.ts";
import type { Project } from "../terraform/project.ts";
import { type Batch, faultyFix, firstBatch, type Rejection } from "./batch.ts";
import { checkModule } from "./check-module.ts";
import type { ErrorLog } from "./error-log.ts";
import { pathsOf } from "./rewrite.ts";
import type { Job } from "./run.ts";

function fixesOf(reports: readonly Report[]): Fix[] {
  return [...new Set(reports.flatMap(({ fix }) => fix ?? []))];
}

export function reject(report: Report, { note, ...refusal }: Rejection): Report {
  return { ...report, notes: [note], fix: undefined, refusal };
}

/** Checks the modules that fixes touch, so that one with an error is known before any fix is judged. */
export function checkTouchedModules(project: Project, reports: readonly Report[], errors: ErrorLog): void {
  const files = fixesOf(reports).flatMap(pathsOf);
  for (const folder of new Set(files.map((file) => path.dirname(file)))) checkModule(project.module(folder), errors);
}

function whyMisshapen(project: Project, fix: Fix): Rejection | undefined {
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

function whyUntouchable({ scope }: Job, fix: Fix): Rejection | undefined {
  const { project } = scope;
  // OpenTofu would never see a block that is added to such a file.
  const whyHidden = (file: string): string | undefined => {
    const twin = fix.additions?.some((addition) => addition.path === file) ? tofuTwin(file) : undefined;
    return twin && project.file(twin) ? "a file that a .tofu file hides" : undefined;
  };
  for (const file of pathsOf(fix)) {
    const kind = project.whyReadOnly(file) ?? scope.whyOutOfBounds(file) ?? whyHidden(file);
    if (kind === undefined) continue;
    return {
      reason: "unrewritable-file",
      note: `The fix would change ${project.repository.relative(file)}, which is ${kind}.`,
      nextStep: "Make the change by hand, or move that code to a file that tfmod may edit.",
    };
  }
  return undefined;
}

function whyBroken(project: Project, fix: Fix, errors: ErrorLog): Rejection | undefined {
  const [error] = pathsOf(fix).flatMap((file) => errors.firstIn(path.dirname(file)) ?? []);
  if (!error) return undefined;
  return {
    reason: "module-has-errors",
    note: "A module that has an error is left alone.",
    nextStep: `Correct the error in ${project.repository.relative(error.path)}, and run tfmod again.`,
  };
}

function whyUnsafe({ scope }: Job, { updates = [] }: Fix): Rejection | undefined {
  if (updates.length === 0 || scope.options.unsafeFixes) return undefined;
  const addresses = updates.map(({ resource }) => resource.address).join(", ");
  return {
    reason: "unsafe-fix",
    note: `The fix adds an in-place update of ${addresses} to the next plan.`,
    nextStep: "Run tfmod fix --unsafe-fixes, and read the plan before you apply it.",
  };
}

function whyIgnored(ignored: readonly Report[] = []): Rejection | undefined {
  const address = ignored[0]?.block.address;
  if (address === undefined) return undefined;
  return {
    reason: "ignored-block",
    note: `It can only be fixed together with ${address}, which is ignored.`,
    nextStep: `Stop ignoring ${address}, or ignore this block too.`,
  };
}

/**
 * The checks that hold for every codemod. A report whose fix fails one becomes a refusal.
 * Also gives the first pass of the fixes that are left, which has been worked out on the way.
 */
export function vet(
  job: Job,
  project: Project,
  reports: readonly Report[],
  errors: ErrorLog,
): { reports: Report[]; batch: Batch } {
  const ignoredByFix = new Map<Fix | undefined, Report[]>();
  const shown = reports.filter((report) => {
    const isIgnored = errors.attempt(() => job.scope.isIgnored(job.codemod, report.block)) ?? true;
    if (isIgnored) addTo(ignoredByFix, report.fix, report);
    return !isIgnored;
  });

  const rejections = new Map<Fix, Rejection>();
  for (const fix of fixesOf(shown)) {
    const rejection =
      whyBroken(project, fix, errors) ??
      whyUntouchable(job, fix) ??
      whyMisshapen(project, fix) ??
      whyIgnored(ignoredByFix.get(fix)) ??
      whyUnsafe(job, fix);
    if (rejection) rejections.set(fix, rejection);
  }

  let first: Batch | undefined;
  let waiting = fixesOf(shown).filter((fix) => !rejections.has(fix));
  do {
    const batch = firstBatch(project, waiting);
    first ??= batch;
    for (const [fix, rejection] of batch.rejected) rejections.set(fix, rejection);
    const made = new Set(batch.made);
    waiting = waiting.filter((fix) => !made.has(fix) && !rejections.has(fix));
  } while (waiting.length > 0);

  const judge = (report: Report): Report => {
    const rejection = report.fix && rejections.get(report.fix);
    return rejection ? reject(report, rejection) : report;
  };
  return { reports: shown.map(judge), batch: first };
}

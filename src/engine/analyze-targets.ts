import { ErrorLog } from "../hcl/error-log.ts";
import type { FileChange, Fix } from "../refactor/fix.ts";
import type { Report } from "../refactor/report.ts";
import { Cache } from "../terraform/config/cache.ts";
import type { Project } from "../terraform/config/project.ts";
import type { Analysis } from "./analyze.ts";
import { compose, type ValidatedReports } from "./compose.ts";
import { findingOf, inOrder } from "./findings.ts";
import { rejectUnusedInputs } from "./options/inputs.ts";
import type { Target } from "./options/targets.ts";
import type { Outcome } from "./outcome.ts";
import { codemodJob, type Job, refactoringJob, runJob } from "./run/job.ts";
import { missingMovesJob } from "./run/missing-moves-job.ts";
import { type ResolvedOptions, Scope } from "./run/scope.ts";
import { selectBlocks } from "./select/selection.ts";
import { applyFixes } from "./validate/apply-fixes.ts";
import { FinalCheck } from "./validate/final-check.ts";
import { checkTouchedModules, validateFixes } from "./validate/validate-fixes.ts";

interface JobReports {
  job: Job;
  reports: Report<string>[];
}

const projectsByFix = new WeakMap<Fix, Project>();

/** What a fix of any analysis does alone. Nothing for one that became possible only through other fixes. */
export function changesOf(fix: Fix): FileChange[] {
  const project = projectsByFix.get(fix);
  return project ? applyFixes(project, [fix]) : [];
}

function jobsIn(scope: Scope, errors: ErrorLog): Job[] {
  const { refactoring, registry } = scope.options;
  if (refactoring) return [refactoringJob(scope, refactoring)];
  const selected = selectBlocks(scope, errors);
  const jobs = registry.chosen.map((codemod) =>
    codemodJob(
      scope,
      codemod,
      selected.filter((block) => scope.triggers(codemod, block)),
    ),
  );
  return [...jobs, ...missingMovesJob(scope)];
}

function runJobs(scope: Scope, errors: ErrorLog): JobReports[] {
  return jobsIn(scope, errors).map((job) => {
    const reports = runJob(job, scope.project, errors);
    checkTouchedModules(scope.project, reports, errors, scope.options.tokensOnly);
    return { job, reports };
  });
}

function validateAll(found: readonly JobReports[], errors: ErrorLog): ValidatedReports[] {
  return found.map(({ job, reports }) => ({ job, ...validateFixes(job, job.scope.project, reports, errors) }));
}

async function fixAll(
  scopes: Scope[],
  results: ValidatedReports[],
  errors: ErrorLog,
  finalCheck: FinalCheck | undefined,
): Promise<Outcome> {
  const known = errors.all.length;
  finalCheck?.start(results.flatMap(({ batch }) => batch.changes));
  const parts: Omit<Outcome, "errors">[] = [];
  for (const scope of scopes) {
    const own = results.filter(({ job }) => job.scope === scope);
    const part = compose(scope.project, own, errors);
    scope.options.onProgress?.("checking the rewritten files");
    for (const error of (await finalCheck?.errorsIn(part.changes)) ?? []) errors.record(error);
    parts.push(part);
  }
  // A new error takes its module out, and with it the parts of those fixes that lie elsewhere.
  if (errors.all.length > known) return fixAll(scopes, validateAll(results, errors), errors, finalCheck);
  return {
    findings: inOrder(parts.flatMap(({ findings }) => findings)),
    errors: errors.all,
    changes: parts.flatMap(({ changes }) => changes),
  };
}

/** Runs the codemods on the code as it is. The parser must be loaded. */
export function analyzeTargets(
  targets: readonly Target[],
  options: Omit<ResolvedOptions, "cache"> & { cache?: Cache },
): Analysis {
  const cache = options.cache ?? new Cache();
  const scopes = targets.map((target) => new Scope(target, { ...options, cache }));
  const projects = scopes.map(({ project }) => project);
  // Bad options and configuration stop the run, whether or not a codemod would have met them.
  for (const scope of scopes) {
    for (const folder of scope.target.folders) scope.settings.configsFor(folder);
    if (options.applied !== undefined) scope.applied();
  }
  rejectUnusedInputs(projects);

  const errors = new ErrorLog();
  const found = scopes.flatMap((scope) => runJobs(scope, errors));
  const results = validateAll(found, errors);
  for (const { job, reports } of results)
    for (const { fix } of reports) if (fix) projectsByFix.set(fix, job.scope.project);
  return {
    findings: inOrder(results.flatMap(({ job, reports }) => reports.map((one) => findingOf(job.id, one)))),
    errors: errors.all,
    projects,
    changesOf,
    fixAll: ({ forWrite = false } = {}) =>
      fixAll(scopes, results, new ErrorLog(errors.all), forWrite ? new FinalCheck() : undefined),
  };
}

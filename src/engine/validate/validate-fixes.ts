import path from "node:path";
import type { ErrorLog } from "../../hcl/error-log.ts";
import { assumptionsIn, type Fix, fixesOf, movesIn } from "../../refactor/fix.ts";
import { chainMoves } from "../../refactor/moves/chain-moves.ts";
import type { ExistingMove } from "../../refactor/moves/existing-moves.ts";
import { isRefusal, type Refusal } from "../../refactor/refusal.ts";
import type { Report } from "../../refactor/report.ts";
import type { Project } from "../../terraform/config/project.ts";
import type { Job } from "../run/job.ts";
import { pathsOf } from "./apply-fixes.ts";
import { type Batch, firstBatch } from "./batch.ts";
import { checkModule } from "./check-module.ts";
import { whyNotAllowed, whyUnsafe } from "./fix-checks.ts";

export function reject(report: Report<string>, refusal: Refusal): Report<string> {
  // What an unsafe fix would cost is what the user must weigh before asking for it.
  const kept = refusal.reason === "unsafe-fix" ? (report.notes ?? []) : [];
  return { ...report, notes: [refusal.why ?? [], kept].flat(), fix: undefined, refusal };
}

/** Checks the modules that fixes touch, so that one with an error is known before any fix is judged. */
export function checkTouchedModules(
  project: Project,
  reports: readonly Report<string>[],
  errors: ErrorLog,
  tokensOnly = false,
): void {
  const files = fixesOf(reports).flatMap(pathsOf);
  for (const folder of new Set(files.map((file) => path.dirname(file))))
    checkModule(project.module(folder), errors, tokensOnly);
}

const chained = new WeakSet<Fix>();

/** Puts a fix's moves in the form in which they are written, or says why they cannot stand beside those in the code. */
function chainState(fix: Fix): Refusal | undefined {
  if (!fix.state || chained.has(fix)) return undefined;
  const edited = Map.groupBy(fix.edits, (edit) => edit.file.path);
  const isRewritten = ({ block: { file, range } }: ExistingMove): boolean =>
    fix.files?.some((change) => change.path === file.path) ||
    (edited.get(file.path) ?? []).some(({ start, end }) => start < range.end && end > range.start);
  const moves = chainMoves(movesIn(fix.state), isRewritten);
  if (isRefusal(moves)) return moves;
  fix.state = [...moves, ...assumptionsIn(fix.state)];
  chained.add(fix);
  return undefined;
}

const MOVES_UNCHECKED: Refusal = {
  reason: "module-has-errors",
  why: "An error keeps its moves from being compared with those in the code.",
  nextStep: "Correct the error, and run tfmod again.",
};

function whyUnchained(fix: Fix, errors: ErrorLog): Refusal | undefined {
  const [refusal] = errors.attempt(() => [chainState(fix)]) ?? [MOVES_UNCHECKED];
  return refusal;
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
    const isIgnored = errors.attempt(() => job.isIgnored(report.block)) ?? true;
    if (isIgnored) ignoredByFix.getOrInsert(report.fix, []).push(report);
    return !isIgnored;
  });

  const refusals = new Map<Fix, Refusal>();
  for (const fix of fixesOf(shown)) {
    const refusal =
      whyNotAllowed(job, project, fix, errors) ??
      whyIgnored(ignoredByFix.get(fix)) ??
      whyUnsafe(job, fix) ??
      whyUnchained(fix, errors);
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
  const judged = shown.map(judge);
  const isLeftover = (reason: string): boolean =>
    job.scope.options.refactoring?.leftoverReasons?.includes(reason) ?? false;
  const isRefused = judged.some(({ refusal }) => refusal && !isLeftover(refusal.reason));
  const isWithheld = job.isRefactoring && (errors.all.length > 0 || isRefused);
  return isWithheld
    ? { reports: judged.filter(({ fix }) => !fix), batch: firstBatch(project, []) }
    : { reports: judged, batch: first };
}

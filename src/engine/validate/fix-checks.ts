import path from "node:path";
import type { ErrorLog } from "../../hcl/error-log.ts";
import { type Edit, type Fix, isUnsafeFix } from "../../refactor/fix.ts";
import type { Refusal } from "../../refactor/refusal.ts";
import { listed } from "../../refactor/wording.ts";
import type { Project } from "../../terraform/config/project.ts";
import { isConfigFile, isWritableKind, tofuTwin, UNIT_FILE } from "../../terraform/repository/file-kinds.ts";
import type { Job } from "../run/job.ts";
import { appendedPaths, pathsOf } from "./apply-fixes.ts";
import { faultyFix } from "./batch.ts";

function whyMisshapen({ isRefactoring }: Job, project: Project, fix: Fix): Refusal | undefined {
  const isOfKind = (file: string): boolean => {
    const setsInputs = file.endsWith(".tfvars") || path.basename(file) === UNIT_FILE;
    const isAnyKind = isRefactoring || setsInputs || fix.files?.some((change) => change.path === file);
    return (isAnyKind ? isWritableKind : isConfigFile)(path.basename(file));
  };
  if (!pathsOf(fix).every((file) => path.isAbsolute(file) && isOfKind(file))) {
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

function whyUntouchable({ scope, isRefactoring }: Job, fix: Fix): Refusal | undefined {
  const { project } = scope;
  // OpenTofu would never see a block that is added to such a file.
  const appended = new Set(appendedPaths(fix));
  const whyHidden = (file: string): string | undefined => {
    const twin = appended.has(file) ? tofuTwin(file) : undefined;
    return twin && project.file(twin) ? "a file that a .tofu file hides" : undefined;
  };
  for (const file of pathsOf(fix)) {
    const kind =
      (isRefactoring ? project.whyNotOwn(file) : project.whyReadOnly(file)) ??
      scope.whyOutOfBounds(file) ??
      whyHidden(file);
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

export function whyUnsafe({ scope }: Job, fix: Fix): Refusal | undefined {
  if (!isUnsafeFix(fix) || scope.options.unsafeFixes) return undefined;
  const effects = [
    ...(fix.updates ?? []).map(({ resource }) => `an in-place update of ${resource.address}`),
    ...(fix.creates ?? []).map(({ address }) => `the creation of ${address}`),
  ];
  return {
    reason: "unsafe-fix",
    why: `The fix adds ${listed(effects)} to the next plan.`,
    flags: ["--unsafe-fixes"],
    nextStep: "Run tfmod fix --unsafe-fixes, and read the plan before you apply it.",
  };
}

/** Why a fix may not touch the files that it does. */
export function whyNotAllowed(job: Job, project: Project, fix: Fix, errors: ErrorLog): Refusal | undefined {
  return whyBroken(project, fix, errors) ?? whyUntouchable(job, fix) ?? whyMisshapen(job, project, fix);
}

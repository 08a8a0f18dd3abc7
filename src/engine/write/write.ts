import fs from "node:fs";
import path from "node:path";
import { SourceError } from "../../hcl/source-error.ts";
import type { FileChange } from "../../refactor/fix.ts";
import { countMovesAndGuards } from "../../refactor/moves/count-moves-and-guards.ts";
import type { Project } from "../../terraform/config/project.ts";
import { isConfigFile, isWritableKind } from "../../terraform/repository/file-kinds.ts";
import { Files } from "../../terraform/repository/files.ts";
import type { Repository } from "../../terraform/repository/repository.ts";
import { journalOf, resolveLinks } from "../options/targets.ts";
import type { Outcome } from "../outcome.ts";
import { exclusively, writing } from "./lock.ts";
import { type FileStep, makeFolder, removeIfEmpty, replaceAll, reversed } from "./replace.ts";

const CHANGED = "changed while tfmod was running, so no file was changed; run it again";

function repositoryOf(file: string, repositories: readonly Repository[]): Repository {
  const isOwn = isWritableKind(path.basename(file)) && resolveLinks(file) === file;
  const repository = isOwn ? repositories.find((candidate) => !candidate.isForeign(file)) : undefined;
  if (!repository) throw new SourceError(file, "lies outside the repository's own code, so no file was changed");
  return repository;
}

/** Goes by the mode, which root could override and a rename would get around. */
function refuseReadOnly(file: string): void {
  for (const place of [file, path.dirname(file)]) {
    const mode = fs.statSync(place, { throwIfNoEntry: false })?.mode;
    if (mode === undefined) continue;
    if ((mode & 0o200) === 0) throw new SourceError(place, "is read-only, so no file was changed");
    writing(place, () => fs.accessSync(place, fs.constants.W_OK));
  }
}

/** A fix also rests on the files beside those that it changes: a new reference there would be missed. */
function refuseChangedModule(folder: string, project: Project): void {
  const disk = new Files();
  for (const name of new Set([disk, project.files].flatMap((files) => files.list(folder).files.filter(isConfigFile)))) {
    const file = path.join(folder, name);
    const wasListed = project.files.list(folder).files.includes(name);
    if (disk.readCode(file) !== (wasListed ? project.file(file)?.text : undefined))
      throw new SourceError(file, CHANGED);
  }
}

/** Does work under the lock of the folders that some steps write in, once it is clear that they may. */
function locked(steps: readonly FileStep[], repositories: readonly Repository[], work: () => void): void {
  const roots = steps.map((step) => repositoryOf(step.path, repositories).root);
  for (const step of steps) refuseReadOnly(step.path);
  const folders = [...new Set(steps.map((step) => path.dirname(step.path)))];
  try {
    folders.forEach(makeFolder);
    exclusively([...new Set([...roots, ...folders])], work);
  } finally {
    for (const folder of folders) removeIfEmpty(folder, roots);
  }
}

/** Takes the steps if the files are still as they were read. The lock must be held. */
function commit(steps: readonly FileStep[], repositories: readonly Repository[]): void {
  const disk = new Files();
  const byRepository = new Map<Repository, FileStep[]>();
  for (const step of steps) {
    if (disk.read(step.path) !== step.before) throw new SourceError(step.path, CHANGED);
    const repository = repositoryOf(step.path, repositories);
    byRepository.getOrInsert(repository, []).push({ ...step, path: repository.relative(step.path) });
  }
  const journals = Array.from(byRepository, ([repository, own]) => {
    // Another run was killed in the meantime, and its record must not be lost.
    if (fs.existsSync(journalOf(repository))) throw new SourceError(repository.root, CHANGED);
    return { path: journalOf(repository), after: JSON.stringify(own) };
  });
  replaceAll(steps, journals);
}

/** No `for_each` is without its moves and guard: files that gain those come first, led by any that gain nothing else. */
function rankOf({ before = "", after = "" }: FileChange): number {
  if (countMovesAndGuards(after) <= countMovesAndGuards(before)) return 2;
  return after.startsWith(before.trimEnd()) ? 0 : 1;
}

/**
 * Writes all of the changes, or none and throws a `SourceError`. `projects` are those that they were worked out from.
 * The result puts the files back in the same way. Both are synchronous, so a signal handler can restore.
 */
export function writeChanges(changes: readonly FileChange[], projects: readonly Project[]): () => void {
  const steps = changes.toSorted((a, b) => rankOf(a) - rankOf(b));
  const repositories = projects.map(({ repository }) => repository);
  locked(steps, repositories, () => {
    for (const [folder, file] of new Map(steps.map((step) => [path.dirname(step.path), step.path]))) {
      refuseChangedModule(folder, projects[repositories.indexOf(repositoryOf(file, repositories))]!);
    }
    commit(steps, repositories);
  });
  return () => locked(steps, repositories, () => commit(reversed(steps), repositories));
}

/** The outcome of `fixAll` once its changes are on disk. */
export function markFixed(outcome: Outcome): Outcome {
  const findings = outcome.findings.map((finding) =>
    finding.fix ? { ...finding, status: "fixed" as const } : finding,
  );
  return { ...outcome, findings };
}

function readJournal(repository: Repository): FileStep[] {
  const file = journalOf(repository);
  try {
    const steps = JSON.parse(fs.readFileSync(file, "utf8")) as FileStep[];
    return steps.map((step) => ({ ...step, path: path.resolve(repository.root, step.path) }));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw new SourceError(file, "cannot be read as tfmod's record of a write; check the code, then delete it");
  }
}

/** Completes the write of a run that was killed, or that could not undo a failure. */
export function resumeWrite(repository: Repository): void {
  const [journal, disk] = [journalOf(repository), new Files()];
  // The lock waits for a run that is still alive, which then leaves no journal.
  locked(readJournal(repository), [repository], () => {
    const steps = readJournal(repository);
    const left = steps.filter((step) => disk.read(step.path) !== step.after);
    // With no step taken, or all of them undone by the user, there is nothing to complete.
    if (left.length < steps.length) {
      const edited = left.find((step) => disk.read(step.path) !== step.before);
      const names = left.map((step) => repository.relative(step.path)).join(", ");
      const advice = `check that ${names} fit the rest, then delete ${path.basename(journal)}`;
      if (edited) throw new SourceError(edited.path, `was edited after a run of tfmod fix was cut short; ${advice}`);
      replaceAll(left, []);
    }
    writing(journal, () => fs.rmSync(journal, { force: true }));
  });
}

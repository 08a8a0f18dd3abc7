import fs from "node:fs";
import path from "node:path";
import { loadParser } from "../hcl/parser.ts";
import { SourceError } from "../hcl/source-error.ts";
import type { FileChange, Fix } from "../refactor/fix.ts";
import type { Project } from "../terraform/config/project.ts";
import { Files } from "../terraform/repository/files.ts";
import type { AnalyzeOptions } from "./options/options.ts";
import { registryFor } from "./options/registry.ts";
import { existingPath, journalOf, resolveLinks, type Target, targetsOf } from "./options/targets.ts";
import type { Finding, Outcome } from "./outcome.ts";
import { hasNothingToFind } from "./select/prefilter.ts";

export type { AnalyzeOptions };

export interface Analysis {
  /** What each codemod says of the code as it is. */
  findings: Finding[];
  /** Bad input in the code. The modules that it is in are left alone. */
  errors: SourceError[];
  /** One for each repository. None when the text alone showed that there is nothing to find. */
  projects: Project[];
  /** One finding's fix, made alone. */
  changesOf(fix: Fix): FileChange[];
  /**
   * All the fixes together. A finding is then `fixable` only if its fix is among the changes.
   * `forWrite` adds the slow check by HashiCorp's own parser, which must come before a write.
   */
  fixAll(options?: { forWrite?: boolean }): Promise<Outcome>;
}

const NOTHING: Analysis = {
  findings: [],
  errors: [],
  projects: [],
  changesOf: () => [],
  fixAll: () => Promise.resolve({ findings: [], errors: [], changes: [] }),
};

async function settleInterruptedWrite({ repository }: Target, resume: boolean | undefined): Promise<void> {
  const journal = journalOf(repository);
  if (!fs.existsSync(journal)) return;
  if (!resume)
    throw new SourceError(journal, "a run of tfmod fix has not finished writing; run tfmod fix to finish it");
  (await import("./write/write.ts")).resumeWrite(repository);
}

/** Runs the codemods, and writes nothing. It rejects with a `SourceError` if an option or the configuration is bad. */
export async function analyze(options: AnalyzeOptions = {}): Promise<Analysis> {
  const cwd = existingPath(options.cwd ?? process.cwd());
  const registry = registryFor(options);
  const overlay = new Map(
    Array.from(options.overlay ?? [], ([file, text]) => [resolveLinks(path.resolve(cwd, file)), text]),
  );
  const targets = targetsOf(options.paths?.length ? options.paths : ["."], cwd, overlay);
  options.checkTargets?.(targets);
  for (const target of targets) await settleInterruptedWrite(target, options.resume);

  const hasInputsToCheck = options.flags?.length || options.states?.length || options.config || options.applied;
  const mayPrefilter = !hasInputsToCheck && !options.refactoring && !options.cache && options.textFilter !== false;
  const isQuiet = (target: Target): boolean => hasNothingToFind(target, registry.chosen, new Files(overlay));
  if (mayPrefilter && targets.every(isQuiet)) return NOTHING;

  // git answers while the code loads. A cache has its own answers.
  const asked = options.cache ? [] : targets.map(({ repository, folders }) => repository.readAhead(folders));
  const [{ analyzeTargets }] = await Promise.all([import("./analyze-targets.ts"), loadParser(), ...asked]);
  return analyzeTargets(targets, { ...options, cwd, overlay, registry });
}

import { analyze, type AnalyzeOptions } from "./engine/analyze.ts";
import type { Outcome } from "./engine/outcome.ts";
import { writeChanges } from "./engine/write/write.ts";
import type { FileChange } from "./refactor/fix.ts";
import type { Project } from "./terraform/config/project.ts";

export { addArgumentAfter, addDependencies, addToLifecycle, replace } from "./refactor/edits/block-edits.ts";
export { defineCodemod } from "./codemod/codemod.ts";
export type { Codemod } from "./codemod/codemod.ts";
export type { Finding } from "./engine/outcome.ts";
export type { Addition, Edit, FileChange, Fix } from "./refactor/fix.ts";
export { extract } from "./refactor/extract/extract.ts";
export { inline } from "./refactor/inline/inline.ts";
export { rename, renameMatching } from "./refactor/rename/rename.ts";
export { attributeOf, literalOf } from "./hcl/access.ts";
export { quote } from "./hcl/quote.ts";
export { SourceError } from "./hcl/source-error.ts";
export type { Attribute, Block, Expression, Range } from "./hcl/syntax.ts";
export type { Declaration } from "./terraform/config/declaration.ts";
export { referencesTo } from "./terraform/config/references.ts";
export { parseState } from "./terraform/state/state-file.ts";

export type { Refusal } from "./refactor/refusal.ts";
export type { Context, Refactoring, Report } from "./refactor/report.ts";

export type Options = Omit<AnalyzeOptions, "cache" | "resume" | "declared" | "textFilter">;
export type Preview = Omit<Outcome, "proofs">;

/** The code that each preview's changes were worked out from. */
const sources = new WeakMap<readonly FileChange[], Project[]>();

/**
 * What `tfmod fix`, or a `refactoring`, would find and write after all of its checks. Nothing is written.
 * Bad code is among the `errors`; a bad option or configuration rejects with a `SourceError`.
 */
export async function preview(options: Options = {}): Promise<Preview> {
  const { fixAll, projects } = await analyze(options);
  const outcome = await fixAll({ forWrite: true });
  sources.set(outcome.changes, projects);
  return outcome;
}

/** Writes all of a preview's `changes` as the command line does, or writes none and throws a `SourceError`. */
export function write(changes: readonly FileChange[]): void {
  const projects = sources.get(changes);
  if (!projects)
    throw new TypeError("write takes the changes of a preview, whole: a part of them could lack its moves");
  if (changes.length > 0) writeChanges(changes, projects);
}

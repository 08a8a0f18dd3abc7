import { analyze, type AnalyzeOptions } from "./engine/analyze.ts";
import type { Outcome } from "./engine/outcome.ts";

export { addArgumentAfter, addDependencies, addToLifecycle, replace } from "./refactor/edits/block-edits.ts";
export { defineCodemod } from "./codemod/codemod.ts";
export type { Codemod } from "./codemod/codemod.ts";
export type { Finding } from "./engine/outcome.ts";
export type { Addition, Edit, FileChange, Fix } from "./refactor/fix.ts";
export { attributeOf, literalOf } from "./hcl/access.ts";
export { quote } from "./hcl/quote.ts";
export { SourceError } from "./hcl/source-error.ts";
export type { Attribute, Block, Expression, Range } from "./hcl/syntax.ts";
export type { Declaration } from "./terraform/config/declaration.ts";
export { referencesTo } from "./terraform/config/references.ts";
export { parseState } from "./terraform/state/state-file.ts";

export type { Refusal } from "./refactor/refusal.ts";
export type { Context, Report } from "./refactor/report.ts";

export type Options = Omit<AnalyzeOptions, "cache" | "resume" | "declared" | "textFilter">;
export type Preview = Omit<Outcome, "proofs">;

/**
 * What `tfmod fix` would find and write, after all of its checks. Nothing is written.
 * Bad code is among the `errors`; a bad option or configuration rejects with a `SourceError`.
 */
export async function preview(options: Options = {}): Promise<Preview> {
  return (await analyze(options)).fixAll({ forWrite: true });
}

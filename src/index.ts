import { analyze, type AnalyzeOptions } from "./engine/analyze.ts";
import type { Outcome } from "./engine/outcome.ts";

export { addArgumentAfter, addDependencies, addToLifecycle, replace } from "./codemod/block-edits.ts";
export { defineCodemod } from "./codemod/codemod.ts";
export type { Addition, Codemod, Context, Edit, Fix, Refusal, Report } from "./codemod/codemod.ts";
export type { FileChange, Finding } from "./engine/outcome.ts";
export { quote } from "./hcl/quote.ts";
export { SourceError } from "./hcl/source-error.ts";
export type { Attribute, Block, Expression, Range } from "./hcl/syntax.ts";
export { attributeOf, type Declaration, literalOf } from "./terraform/declaration.ts";
export { referencesTo } from "./terraform/references.ts";
export { parseState } from "./terraform/state-file.ts";

export type Options = Omit<AnalyzeOptions, "cache" | "resume" | "declared" | "textFilter">;
export type Preview = Omit<Outcome, "proofs">;

/**
 * What `tfmod fix` would find and write, after all of its checks. Nothing is written.
 * Bad code is among the `errors`; a bad option or configuration rejects with a `SourceError`.
 */
export async function preview(options: Options = {}): Promise<Preview> {
  return (await analyze(options)).fixAll({ forWrite: true });
}

import path from "node:path";
import { type Cause, type EvaluationScope, type Unknown, unknown } from "../../evaluate/value.ts";
import { quote } from "../../hcl/quote.ts";
import type { Module } from "../config/module.ts";

/**
 * The inputs that have their values in an evaluation. Every other that can differ outside the committed code is
 * unknown there. Each is spelled as the root module would read it: `var.zones`, `terraform.workspace`,
 * `fileexists("${path.module}/local.json")`.
 */
export type ShownInputs = ReadonlySet<string>;

/** `terraform -chdir`, or a clone in another folder, gives it another value. */
export const WORKING_DIR = "path.cwd";

const HIDDEN = "it can differ outside the committed code";

/** The unknown value that stands for an input. Nothing if the input is shown. */
export function hiddenInput(shown: ShownInputs | undefined, input: string): Unknown | undefined {
  return !shown || shown.has(input) ? undefined : unknown({ kind: "variable", subject: input, detail: HIDDEN });
}

export function isHiddenInput({ detail }: Cause): boolean {
  return detail === HIDDEN;
}

/** Hides what another clone may have otherwise: a file that is missing, and what a folder holds. */
export function withHiddenFiles(scope: EvaluationScope, root: Module, shown: ShownInputs): EvaluationScope {
  const pathOf = (written: string): string => {
    const relative = path.relative(root.dir, path.resolve(root.dir, written)).replaceAll(path.sep, "/");
    return `"\${path.module}/${quote(relative).slice(1)}`;
  };
  return {
    ...scope,
    readFile(written) {
      const text = scope.readFile(written);
      return (text.kind === "failure" ? hiddenInput(shown, `fileexists(${pathOf(written)})`) : undefined) ?? text;
    },
    listFiles: (folder, pattern) =>
      hiddenInput(shown, `fileset(${pathOf(folder)}, ${quote(pattern)})`) ?? scope.listFiles(folder, pattern),
  };
}

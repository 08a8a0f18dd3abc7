import path from "node:path";
import { checkSyntax } from "../../hcl/reference-parser.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { FileChange } from "../../refactor/fix.ts";
import { isHclFile } from "../../terraform/repository/file-kinds.ts";

async function rejectionOf(file: string, text: string | undefined): Promise<SourceError | undefined> {
  try {
    if (text !== undefined && isHclFile(path.basename(file))) await checkSyntax(file, text);
    return undefined;
  } catch (error) {
    if (error instanceof SourceError) return error;
    throw error;
  }
}

/** What HashiCorp's own parser rejects among the rewritten files. */
export async function finalCheck(changes: readonly FileChange[]): Promise<SourceError[]> {
  const errors: SourceError[] = [];
  for (const { path: file, before, after } of changes) {
    const error = await rejectionOf(file, after);
    if (!error) continue;
    // A position in the rewritten text would mean nothing to the user.
    errors.push(
      (await rejectionOf(file, before)) ?? new SourceError(file, `the fix would not parse: ${error.message}`),
    );
  }
  return errors;
}

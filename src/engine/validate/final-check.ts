import path from "node:path";
import { checkSyntax } from "../../hcl/reference-parser.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { FileChange } from "../../refactor/fix.ts";
import type { Project } from "../../terraform/config/project.ts";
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

/** What HashiCorp's own parser rejects among the rewritten files and the other files of their modules. */
export async function finalCheck(project: Project, changes: readonly FileChange[]): Promise<SourceError[]> {
  const errors: (SourceError | undefined)[] = [];
  for (const { path: file, before, after } of changes) {
    const error = await rejectionOf(file, after);
    if (!error) continue;
    // A position in the rewritten text would mean nothing to the user.
    errors.push(
      (await rejectionOf(file, before)) ?? new SourceError(file, `the fix would not parse: ${error.message}`),
    );
  }
  const changed = new Set(changes.map((change) => change.path));
  for (const folder of new Set(changes.map((change) => path.dirname(change.path)))) {
    for (const file of project.module(folder).files) {
      if (!changed.has(file.path)) errors.push(await rejectionOf(file.path, file.text));
    }
  }
  return errors.filter((error) => error !== undefined);
}

import { basename } from "node:path";
import { checkSyntax } from "../../hcl/reference-parser.ts";
import { SourceError } from "../../hcl/source-error.ts";
import type { FileChange } from "../../refactor/fix.ts";
import { isHclFile } from "../../terraform/repository/file-kinds.ts";

/** HashiCorp's own parser, asked once about each text. */
export class FinalCheck {
  private readonly rejections = new Map<string, Promise<SourceError | undefined>>();

  /** Lets the parser's thread begin on files that are likely to be written as they are. */
  start(changes: readonly FileChange[]): void {
    for (const { path, after } of changes) this.rejectionOf(path, after).catch(() => {});
  }

  /** What the parser rejects among the rewritten files. */
  async errorsIn(changes: readonly FileChange[]): Promise<SourceError[]> {
    this.start(changes);
    const errors: SourceError[] = [];
    for (const { path, before, after } of changes) {
      const error = await this.rejectionOf(path, after);
      if (!error) continue;
      // A position in the rewritten text would mean nothing to the user.
      errors.push(
        (await this.rejectionOf(path, before)) ?? new SourceError(path, `the fix would not parse: ${error.message}`),
      );
    }
    return errors;
  }

  private async rejectionOf(path: string, text: string | undefined): Promise<SourceError | undefined> {
    if (text === undefined || !isHclFile(basename(path))) return undefined;
    return this.rejections.getOrInsertComputed(`${path}\0${text}`, () =>
      checkSyntax(path, text).then(
        () => undefined,
        (error: unknown) => (error instanceof SourceError ? error : Promise.reject(error)),
      ),
    );
  }
}

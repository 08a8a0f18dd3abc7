import path from "node:path";
import { SourceError } from "./source-error.ts";

/** The bad input that a run has met, each error once. */
export class ErrorLog {
  private readonly errors = new Map<string, SourceError>();
  private readonly byFolder = new Map<string, SourceError>();

  constructor(earlier: readonly SourceError[] = []) {
    for (const error of earlier) this.record(error);
  }

  get all(): SourceError[] {
    return [...this.errors.values()];
  }

  record(error: SourceError): void {
    this.errors.set(JSON.stringify([error.path, error.position, error.message]), error);
    // An error names a file or a folder, and only a file's name has an extension that tfmod reads.
    const folder = /\.(tf|tofu|tfvars|json|hcl)$/.test(error.path) ? path.dirname(error.path) : error.path;
    if (!this.byFolder.has(folder)) this.byFolder.set(folder, error);
  }

  /** The result of some work, or nothing if it met bad input. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      this.record(error);
      return undefined;
    }
  }

  /** The first error in the module in a folder. */
  firstIn(folder: string): SourceError | undefined {
    return this.byFolder.get(folder);
  }
}

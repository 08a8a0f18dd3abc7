import { SourceError } from "../hcl/source-error.ts";

/** An error with further ones that explain it. Each is one line of a report. */
export class Failure extends SourceError {
  constructor(
    path: string,
    message: string,
    readonly details: readonly SourceError[],
  ) {
    super(path, message);
  }
}

export function withDetails(error: SourceError): SourceError[] {
  return [error, ...(error instanceof Failure ? error.details : [])];
}

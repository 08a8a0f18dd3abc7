export interface Position {
  /** From 1. */
  line: number;
  /** From 1, in UTF-16 units. */
  column: number;
}

/** Input that tfmod cannot use. Shown to the user as `file:line:column: message`, with no stack trace. */
export class SourceError extends Error {
  constructor(
    readonly path: string,
    message: string,
    readonly position?: Position,
  ) {
    super(message);
  }
}

/** The result of some work, or nothing if it met bad input. */
export function leniently<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}

/** A command line that makes no sense. Its message never holds the value of a variable, which may be a secret. */
export class UsageError extends Error {}

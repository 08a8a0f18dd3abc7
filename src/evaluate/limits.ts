import { type Unknown, unsupported } from "./value.ts";

/** Steps in one call of `evaluate`: one for each expression, and one for each item that a function reads or makes. */
export const MAX_WORK = 5_000_000;
/** Items in one value, at any depth, counting a shared part each time it appears. */
const MAX_ITEMS = 1_000_000;
const MAX_STRING_LENGTH = 8_000_000;
/** Levels of collections in one value. */
export const MAX_VALUE_DEPTH = 200;
/** Levels of expressions, counted through the locals and variables that they refer to. */
export const MAX_EXPRESSION_DEPTH = 1000;
/** Building a tuple or an object counts as this many steps, for the memory that it takes. */
export const WORK_PER_COLLECTION = 20;
/** Text counts towards work and size at this rate. */
export const CHARACTERS_PER_ITEM = 16;

const DETAILS = {
  work: `it takes more than the limit of ${MAX_WORK} steps`,
  items: `it holds more than the limit of ${MAX_ITEMS} items`,
  string: `it makes a string longer than the limit of ${MAX_STRING_LENGTH} characters`,
  valueDepth: `it is nested deeper than the limit of ${MAX_VALUE_DEPTH} levels`,
  expressionDepth: `its expressions and references are nested deeper than the limit of ${MAX_EXPRESSION_DEPTH} levels`,
};

type Limit = keyof typeof DETAILS;

export function pastLimit(limit: Limit): Unknown {
  return unsupported("the expression", DETAILS[limit]);
}

/** Ends the whole evaluation, so that an enclosing loop cannot run into the same limit again and again. */
export class LimitError extends Error {
  readonly outcome: Unknown;

  constructor(limit: Limit) {
    super(DETAILS[limit]);
    this.outcome = pastLimit(limit);
  }
}

/** These checks come before a value is built, so that a value that is too large takes no memory. */
export function checkItems(count: number): void {
  if (count > MAX_ITEMS) throw new LimitError("items");
}

export function checkStringLength(length: number): void {
  if (length > MAX_STRING_LENGTH) throw new LimitError("string");
}

export function join(parts: readonly string[], separator: string): string {
  checkStringLength(parts.reduce((length, part) => length + part.length + separator.length, 0) - separator.length);
  return parts.join(separator);
}

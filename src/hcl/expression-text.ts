import { locateFaults } from "./fault.ts";
import { positionsIn } from "./lines.ts";
import { parseBareExpression } from "./native.ts";
import type { Expression } from "./syntax.ts";

/** Parses text that is one expression, such as the value of a `--var`. Errors name `origin` in place of a file. */
export function parseExpression(text: string, origin: string): Expression {
  return locateFaults(origin, positionsIn(text), () => parseBareExpression(text));
}

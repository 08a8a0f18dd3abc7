import { locateFaults } from "./fault.ts";
import { positionsIn } from "./lines.ts";
import { parseBareExpression } from "./native.ts";
import type { Expression } from "./syntax.ts";

/** Parses text that is one expression, such as the value of a `--var`. Errors name `origin` in place of a file. */
export function parseExpression(text: string, origin: string): Expression {
  return locateFaults(origin, positionsIn(text), () => parseBareExpression(text));
}

/** `terraform fmt` takes `in(` and `if(` for calls, and leaves no space there. */
export function joinCode(before: string, code: string): string {
  return (code.startsWith("(") ? before.replace(/\b(in|if) $/, "$1") : before) + code;
}

import { Fault } from "./fault.ts";
import type { Literal, Range } from "./syntax.ts";

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

/** Terraform composes every string, so that equal-looking keys are equal. */
export function normalize(value: string): string {
  return /[^\0-\x7f]/.test(value) ? value.normalize("NFC") : value;
}

/** Text from a template without quotes, where backslashes are plain. */
export function unescapeSequences(raw: string): string {
  return raw.replace(/\$(\$\{)|%(%\{)/g, "$1$2");
}

/** Text from between quotes, which starts at `offset` in its file. */
export function unescapeQuoted(raw: string, offset: number): string {
  if (!raw.includes("\\") && !raw.includes("{")) return raw;
  return raw.replace(
    /\$\$\{|%%\{|\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs,
    (match, escape: string | undefined, at: number) => {
      if (escape === undefined) return match.slice(1);
      if (escape.length === 1 && escape in ESCAPES) return ESCAPES[escape]!;
      const code = parseInt(escape.slice(1), 16);
      if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) return String.fromCodePoint(code);
      throw new Fault(offset + at, "invalid escape sequence; a backslash is written \\\\");
    },
  );
}

/** The value of a `string` token. */
export function unquote(text: string, { start, end }: Range): string {
  return normalize(unescapeQuoted(text.slice(start + 1, end - 1), start + 1));
}

export function numberLiteral(text: string, { start, end }: Range): Literal {
  const written = text.slice(start, end);
  const value = Number(written);
  if (Number.isNaN(value)) throw new Fault(start, "invalid number");
  const literal: Literal = { kind: "literal", value, start, end };
  if (written === String(value)) return literal;
  if (!Number.isFinite(value) || significantDigits(written) !== significantDigits(String(value)))
    literal.inexact = true;
  return literal;
}

export function significantDigits(number: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(number.replace(/e.*|\./gi, ""))?.[0] ?? "";
}

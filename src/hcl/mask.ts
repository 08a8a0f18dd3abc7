import { unexpected } from "./fault.ts";
import type { Token } from "./tokens.ts";

/**
 * The text of `tokens` as tree-sitter gets it. Whatever the grammar would misread is overwritten in place, so every
 * offset in the tree is an offset in the source.
 */
export function maskSource(text: string, tokens: Token[]): string {
  let masked = "";
  let inTemplateText = false;
  for (let index = 0; tokens[index]!.kind !== "end"; index++) {
    const token = tokens[index]!;
    const gap = token.start - (tokens[index - 1]?.end ?? token.start);
    masked += (inTemplateText ? " ".repeat(gap) : maskGap(gap)) + maskToken(text, token, tokens[index + 1]!);
    inTemplateText = token.kind === "open-template" || token.kind === "close-sequence";
  }
  return masked;
}

/** The grammar takes quadratic time over a run of spaces, and reads a comment as one token. */
function maskGap(length: number): string {
  return length < 5 ? " ".repeat(length) : `${" /*".padEnd(length - 2)}*/`;
}

function maskToken(text: string, token: Token, next: Token): string {
  const written = text.slice(token.start, token.end);
  const { length } = written;
  switch (token.kind) {
    // The grammar misreads `"$$${a}"` and a heredoc line that starts with the delimiter, so a template's text is blank
    // and a heredoc has quotes. The ends of a bare template have no width.
    case "string":
      return `${'"'.padEnd(length - 1)}"`;
    case "open-template":
      return written && '"'.padEnd(length);
    case "close-template":
      return written && '"'.padStart(length);
    // Without a comma, a key `(c)` on the line after `a = b` would make the call `b(c)`.
    case "entry-end":
      return ",".padEnd(length);
    // The grammar rejects `1e3` and accepts `0x1f`.
    case "number":
      return /\D/.test(written) || text[token.end] === "x" ? "1".repeat(length) : written;
    case "[*]":
    case ".*":
      return token.kind.padEnd(length);
    // The grammar rejects the calls `null(a)` and `provider :: a :: b(c)`.
    case "name":
      return written.includes("::") || (next.kind === "(" && /^(true|false|null)$/.test(written))
        ? "_".repeat(length)
        : written;
    // The grammar would take `a::` for a name.
    case "::":
      throw unexpected(text, token);
    default:
      return written;
  }
}

import { unicodeEscape } from "../common/text.ts";
import { IDENTIFIER } from "./tokens.ts";

const ESCAPES: Record<string, string> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  '"': '\\"',
  "\\": "\\\\",
  "${": "$${",
  "%{": "%%{",
};

/** An HCL string whose value is exactly `text`. Characters that could hide or reorder code in a review are escaped. */
export function quote(text: string): string {
  const escaped = text.replace(
    /[$%]\{|["\\\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff]/gu,
    (found) => ESCAPES[found] ?? unicodeEscape(found),
  );
  return `"${escaped}"`;
}

export function isIdentifier(text: string): boolean {
  return /^[a-z_][\w-]*$/i.test(text) || (/[^\0-\x7f]/.test(text) && new RegExp(`^${IDENTIFIER}$`, "u").test(text));
}

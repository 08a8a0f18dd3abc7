import { decline } from "./define.ts";

/** Segmenting takes time that grows with the square of the length. */
const MAX_SEGMENTED_LENGTH = 10_000;

let segmenter: Intl.Segmenter | undefined;

/** What Terraform counts as the characters of a string. Either kind of result has `length` and `slice`. */
export function graphemes(text: string): string | string[] {
  // Below U+0300 only CR LF joins, and the segmenter is slow to start.
  if (!/[\u0300-\uffff]/.test(text)) return text.includes("\r\n") ? (text.match(/\r\n|[^]/g) ?? []) : text;
  if (text.length > MAX_SEGMENTED_LENGTH) decline(`the text is past the limit of ${MAX_SEGMENTED_LENGTH} characters`);
  // Unicode 15.1 joined consonants in these scripts, and Terraform follows 15.0.
  if (/[\u0900-\u0dff]|[\u1000-\u109f]|[\u1780-\u1bff]|[\ua980-\uabff]/.test(text)) {
    decline("Unicode's versions differ on the characters of this script");
  }
  segmenter ??= new Intl.Segmenter("en");
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export function sliceGraphemes(characters: string | string[], start: number, end?: number): string {
  const part = characters.slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

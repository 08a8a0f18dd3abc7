import { SourceError, type Position } from "./source-error.ts";

/** Bad syntax at an offset of some text. The message gives the cause and never a value, which could be a secret. */
export class Fault extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** Runs `read`, and gives a fault its path and position. */
export function locateFaults<T>(path: string, position: (offset: number) => Position, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Fault ? new SourceError(path, error.message, position(error.offset)) : error;
  }
}

export const MAX_NESTING = 100;

export function nestedTooDeeply(offset: number): Fault {
  return new Fault(offset, `brackets and templates are nested more than ${MAX_NESTING} deep, which is tfmod's limit`);
}

const WORDS: Record<string, string> = {
  name: "name",
  number: "number",
  string: "string",
  newline: "line break",
  end: "end",
  "open-template": "template",
  "close-template": "end of template",
  "close-sequence": '"}"',
};

export function unexpected(text: string, token: { kind: string; start: number }, hint?: string): Fault {
  const found = `unexpected ${WORDS[token.kind] ?? `"${token.kind}"`}`;
  return conflictMarker(text, token.start) ?? new Fault(token.start, hint ? `${found}; ${hint}` : found);
}

function conflictMarker(text: string, offset: number): Fault | undefined {
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  return /^\ufeff?([<=>|])\1{6}/.test(text.slice(lineStart, lineStart + 8))
    ? new Fault(lineStart, "merge conflict marker; resolve the conflict first")
    : undefined;
}

const STRAY_CHARACTERS: [RegExp, string][] = [
  [/[‘’‚“”„]/, 'curly quote; strings take straight double quotes (")'],
  [/['`]/, 'strings take double quotes ("), not single quotes or backticks'],
  [/\0/, "NUL byte; the file is binary or UTF-16, and Terraform reads only UTF-8 text"],
  [/\r/, "carriage return with no line feed; lines must end in LF or CRLF"],
  [/\ufeff/, "byte order mark in the middle of the file"],
  [/[\s\u200b]/, "non-breaking or other special space; use an ordinary space"],
  [/;/, "semicolon; put each argument on its own line"],
];

/** Explains a character that has no meaning where it stands. */
export function strayCharacter(text: string, offset: number, otherwise = "character not allowed here"): Fault {
  const cause = STRAY_CHARACTERS.find(([pattern]) => pattern.test(text.charAt(offset)))?.[1];
  return conflictMarker(text, offset) ?? new Fault(offset, cause ?? otherwise);
}

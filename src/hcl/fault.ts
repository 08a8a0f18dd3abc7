import { type Position, SourceError } from "./source-error.ts";
import type { Attribute } from "./syntax.ts";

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

export function rejectDuplicates(attributes: readonly Omit<Attribute, "value">[]): void {
  const names = new Set<string>();
  for (const { name, start } of attributes) {
    if (names.has(name)) throw new Fault(start, `the argument "${name}" is set twice`);
    names.add(name);
  }
}

const TOKEN_NAMES: Record<string, string> = {
  name: "name",
  number: "number",
  string: "string",
  newline: "line break",
  "entry-end": "line break",
  end: "end",
  "open-template": "template",
  "close-template": "end of template",
  "close-sequence": '"}"',
};

const ONLY_IN_BRACKETS = "an expression can go on to another line only inside brackets";
const HINTS: Record<string, string> = {
  end: "the expression is incomplete",
  newline: ONLY_IN_BRACKETS,
  "entry-end": ONLY_IN_BRACKETS,
  "=": 'check for a missing line break before it, or write "==" to compare',
};

export function unexpected(text: string, token: { kind: string; start: number }, hint = HINTS[token.kind]): Fault {
  const found = `unexpected ${TOKEN_NAMES[token.kind] ?? `"${token.kind}"`}`;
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

import { Fault, strayCharacter, unexpected } from "./fault.ts";
import { Lexer } from "./lexer.ts";
import { textStart } from "./lines.ts";
import { unquote } from "./literals.ts";
import { parseAttribute, parseBlock } from "./native.ts";
import type { Attribute, Block, BlockOutline, Range } from "./syntax.ts";

/** A file's top-level items, each with the function that parses it. */
export interface TopLevel {
  blocks: Map<BlockOutline, () => Block>;
  attributes: { start: number; read: () => Attribute }[];
}

export function scanTopLevel(text: string): TopLevel {
  // With such line ends, a comment at the top would hide the whole file.
  if (!text.includes("\n") && /\r./.test(text)) throw strayCharacter(text, text.indexOf("\r"));
  const lexer = new Lexer(text, textStart(text));
  const found: TopLevel = { blocks: new Map(), attributes: [] };
  for (let kind = lexer.nextInCode(); kind !== "end"; kind = lexer.nextInCode()) {
    if (kind === "newline") continue;
    if (kind !== "name") throw unexpected(text, lexer, "expected a block or an argument");
    const { start } = lexer;
    const type = text.slice(start, lexer.end);
    if (lexer.nextInCode() === "=") {
      skipRest(lexer, false);
      const { end } = lexer;
      found.attributes.push({ start, read: () => parseAttribute(text, { start, end }) });
      continue;
    }
    const labels = readLabels(lexer);
    skipRest(lexer, true);
    const outline = { type, labels, start, end: lexer.end };
    found.blocks.set(outline, () => parseBlock(text, outline));
    const after = lexer.nextInCode();
    if (after !== "newline" && after !== "end") throw unexpected(text, lexer, "a block ends its line");
  }
  return found;
}

/** The names of a block's own arguments and nested blocks. */
export function namesIn(text: string, { start, end }: Range): Set<string> {
  const lexer = new Lexer(text, start);
  const names = new Set<string>();
  while (lexer.end < end) {
    const startsItem = lexer.kind === "newline" || lexer.kind === "{";
    if (lexer.depth > 1) lexer.skipPlain();
    if (lexer.nextInCode() === "name" && lexer.depth === 1 && startsItem) names.add(text.slice(lexer.start, lexer.end));
  }
  return names;
}

/** Reads up to a block's opening brace. */
function readLabels(lexer: Lexer): string[] {
  const { text } = lexer;
  const labels: string[] = [];
  for (; lexer.kind !== "{"; lexer.nextInCode()) {
    if (lexer.kind === "name") labels.push(text.slice(lexer.start, lexer.end));
    else if (lexer.kind === "string") labels.push(unquote(text, lexer));
    else throw unexpected(text, lexer, 'expected "=", or labels and "{"');
  }
  return labels;
}

/** Skips to the end of a block from its brace, or of an attribute from its `=`. */
function skipRest(lexer: Lexer, isBlock: boolean): void {
  for (;;) {
    const { kind: previous, start } = lexer;
    if (lexer.depth > 0 && previous !== "=" && previous !== "==") lexer.skipPlain();
    const kind = lexer.nextInCode();
    if (previous === "=" && (kind === "newline" || kind === "}" || kind === "end")) {
      throw new Fault(start, 'no value after "="; a value starts on the same line');
    }
    if (previous === "==" && kind === "==") throw unexpected(lexer.text, lexer);
    if (lexer.depth === 0 && (isBlock || kind === "newline" || kind === "end")) return;
  }
}

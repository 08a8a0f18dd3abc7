import { Fault, unexpected } from "./fault.ts";
import { Lexer } from "./lexer.ts";
import { textStart } from "./lines.ts";
import { unquote } from "./literals.ts";
import { parseAttribute, parseBlock } from "./native.ts";
import type { Attribute, Block, BlockOutline } from "./syntax.ts";
import type { TokenKind } from "./tokens.ts";

/** A file's top-level items, each with the function that parses it. */
export interface TopLevel {
  blocks: Map<BlockOutline, () => Block>;
  attributes: { start: number; read: () => Attribute }[];
}

export function scanTopLevel(text: string): TopLevel {
  const lexer = new Lexer(text, textStart(text));
  const found: TopLevel = { blocks: new Map(), attributes: [] };
  for (let kind = nextInCode(lexer); kind !== "end"; kind = nextInCode(lexer)) {
    if (kind === "newline") continue;
    if (kind !== "name") throw unexpected(text, lexer, "expected a block or an argument");
    const { start } = lexer;
    const type = text.slice(start, lexer.end);
    if (nextInCode(lexer) === "=") {
      const end = skipRest(lexer, false);
      found.attributes.push({ start, read: () => parseAttribute(text, { start, end }) });
      continue;
    }
    const labels = readLabels(lexer);
    const outline = { type, labels, start, end: skipRest(lexer, true) };
    found.blocks.set(outline, () => parseBlock(text, outline));
    const after = nextInCode(lexer);
    if (after !== "newline" && after !== "end") throw unexpected(text, lexer, "a block ends its line");
  }
  return found;
}

function nextInCode(lexer: Lexer): TokenKind {
  while (lexer.next() === "comment");
  return lexer.kind;
}

function readLabels(lexer: Lexer): string[] {
  const { text } = lexer;
  const labels: string[] = [];
  for (; lexer.kind !== "{"; nextInCode(lexer)) {
    if (lexer.kind === "name") labels.push(text.slice(lexer.start, lexer.end));
    else if (lexer.kind === "string") labels.push(unquote(text, lexer));
    else throw unexpected(text, lexer, 'expected "=", or labels and "{"');
  }
  return labels;
}

/** Skips to the end of a block from its brace, or of an attribute from its `=`, and returns that end. */
function skipRest(lexer: Lexer, isBlock: boolean): number {
  for (;;) {
    const { kind: previous, start, end } = lexer;
    if (lexer.depth > 0 && previous !== "=" && previous !== "==") lexer.skipPlain();
    const kind = nextInCode(lexer);
    if (previous === "=" && (kind === "newline" || kind === "}" || kind === "end")) {
      throw new Fault(start, 'no value after "="; a value starts on the same line');
    }
    if (previous === "==" && kind === "==") throw unexpected(lexer.text, lexer);
    if (lexer.depth > 0) continue;
    if (isBlock) return lexer.end;
    if (kind === "newline" || kind === "end") return end;
  }
}

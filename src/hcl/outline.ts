import { Fault, strayCharacter, unexpected } from "./fault.ts";
import { Lexer } from "./lexer.ts";
import { textStart } from "./lines.ts";
import { unquote } from "./literals.ts";
import { parseAttribute, parseBlock } from "./native.ts";
import type { Attribute, Block, BlockOutline, Range } from "./syntax.ts";

/** The items of a body, each with the function that parses it. */
export interface BodyOutline {
  blocks: Map<BlockOutline, () => Block>;
  attributes: AttributeOutline[];
}

export interface AttributeOutline extends Omit<Attribute, "value"> {
  read: () => Attribute;
}

export function scanTopLevel(text: string): BodyOutline {
  // With such line ends, a comment at the top would hide the whole file.
  if (!text.includes("\n") && /\r./.test(text)) throw strayCharacter(text, text.indexOf("\r"));
  return scanBody(text, textStart(text));
}

/** The items directly in a top-level block. */
export function scanBlock(text: string, { start, end }: Range): BodyOutline {
  const lexer = new Lexer(text, start);
  while (lexer.nextInCode() !== "{");
  return scanBody(text.slice(0, end - 1), lexer.end);
}

function scanBody(text: string, from: number): BodyOutline {
  const lexer = new Lexer(text, from);
  const found: BodyOutline = { blocks: new Map(), attributes: [] };
  for (let kind = lexer.nextInCode(); kind !== "end"; kind = lexer.nextInCode()) {
    if (kind === "newline") continue;
    if (kind !== "name") throw unexpected(text, lexer, "expected a block or an argument");
    const { start } = lexer;
    const name = text.slice(start, lexer.end);
    if (lexer.nextInCode() === "=") {
      const end = skipRest(lexer, false);
      const line = { start, end: lexer.end };
      found.attributes.push({ name, start, end, read: () => parseAttribute(text, line) });
      continue;
    }
    const outline = { type: name, labels: readLabels(lexer), start, end: skipRest(lexer, true) };
    found.blocks.set(outline, () => parseBlock(text, outline));
    const after = lexer.nextInCode();
    if (after !== "newline" && after !== "end") throw unexpected(text, lexer, "a block ends its line");
  }
  return found;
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

/** Skips a block from its brace, or an attribute's line from its `=`, and gives the end of the block or the value. */
function skipRest(lexer: Lexer, isBlock: boolean): number {
  for (;;) {
    const { kind: previous, start, end } = lexer;
    if (lexer.depth > 0 && previous !== "=" && previous !== "==") lexer.skipPlain();
    const kind = lexer.nextInCode();
    if (previous === "=" && (kind === "newline" || kind === "}" || kind === "end")) {
      throw new Fault(start, 'no value after "="; a value starts on the same line');
    }
    if (previous === "==" && kind === "==") throw unexpected(lexer.text, lexer);
    if (lexer.depth > 0) continue;
    if (isBlock) return lexer.end;
    if (kind === "newline" || kind === "end") return end;
  }
}

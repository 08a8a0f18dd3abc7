import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Parser } from "web-tree-sitter";
import { unexpected } from "./fault.ts";
import { countLeading } from "./lines.ts";
import { readNextExpression } from "./read-expression.ts";
import { Reader } from "./reader.ts";
import { type Shape, shapeAt } from "./shape.ts";
import type { Skeleton } from "./skeleton.ts";
import type { Expression } from "./syntax.ts";
import type { TokenKind } from "./tokens.ts";

let loading: Promise<void> | undefined;
let loaded: Parser | undefined;

/** By skeleton. Nine expressions in ten have the skeleton of an earlier one, and need no call into WebAssembly. */
const shapes = new Map<string, Shape>();
let rememberedLength = 0;
/** An editor's server runs for days. */
const MAX_REMEMBERED_LENGTH = 200_000;

/** Starts tree-sitter. Blocks and expressions can be parsed once this has resolved; outlines do not need it. */
export function loadParser(): Promise<void> {
  return (loading ??= load());
}

async function load(): Promise<void> {
  const { Language, Parser } = await import("web-tree-sitter");
  const runtime = new URL("../../dist/web-tree-sitter.wasm", import.meta.url);
  const grammar = new URL("../../dist/tree-sitter-hcl.wasm", import.meta.url);
  await Parser.init({ locateFile: () => fileURLToPath(runtime) });
  const language = await Language.load(readFileSync(grammar));
  loaded = new Parser().setLanguage(language);
}

/** Parses the skeleton of an expression in `text`. */
export function parse(text: string, skeleton: Skeleton): Expression {
  const reader = new Reader(text, skeleton.tokens, shapes.get(skeleton.text) ?? findShape(text, skeleton));
  const expression = readNextExpression(reader);
  if (!reader.isDone) throw reader.unexpected();
  return expression;
}

/** The first child of the attribute that a skeleton spells. */
function findShape(text: string, skeleton: Skeleton): Shape {
  if (!loaded) throw new Error("loadParser() must resolve before HCL is parsed");
  const tree = loaded.parse(skeleton.text, null, untilError);
  try {
    const root = tree?.rootNode;
    if (!root || root.hasError) {
      const offset = errorOffset(loaded, skeleton.text);
      const token = skeleton.tokens[countLeading(skeleton.ends, (end) => end <= offset)]!;
      throw unexpected(text, token, HINTS[token.kind]);
    }
    const cursor = root.walk();
    const shape = shapeAt(cursor).child!.child!.child!;
    cursor.delete();
    remember(skeleton.text, shape);
    return shape;
  } finally {
    tree?.delete();
  }
}

function remember(skeleton: string, shape: Shape): void {
  rememberedLength += skeleton.length;
  if (rememberedLength > MAX_REMEMBERED_LENGTH) {
    shapes.clear();
    rememberedLength = skeleton.length;
  }
  shapes.set(skeleton, shape);
}

const HINTS: Partial<Record<TokenKind, string>> = {
  end: "the expression is incomplete",
  newline: "an expression can go on to another line only inside brackets",
  "=": 'check for a missing line break before it, or write "==" to compare',
};

/** Recovery from errors is slow, and its result is not used. */
const untilError = { progressCallback: ({ hasError }: { hasError: boolean }): boolean => hasError };

/** An error node can start far from the token at which parsing failed; only the parser's log names that token. */
function errorOffset(parser: Parser, skeleton: string): number {
  let offset = 0;
  let failed = false;
  parser.reset();
  parser.setLogger((message) => {
    failed ||= message.startsWith("detect_error");
    if (!failed && message.startsWith("process ")) offset = Number(/col:(\d+)/.exec(message)![1]) / 2;
  });
  parser.parse(skeleton, null, untilError)?.delete();
  parser.setLogger(null).reset();
  return offset;
}

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import type { Parser } from "web-tree-sitter";
import { unexpected } from "./fault.ts";
import { countLeading } from "./lines.ts";
import { Reader } from "./reader.ts";
import type { Skeleton } from "./skeleton.ts";
import type { TokenKind } from "./tokens.ts";

let loading: Promise<void> | undefined;
let loaded: Parser | undefined;

/** Starts tree-sitter. Blocks and expressions can be parsed once this has resolved; outlines do not need it. */
export function loadParser(): Promise<void> {
  return (loading ??= load());
}

async function load(): Promise<void> {
  const { Language, Parser } = await import("web-tree-sitter");
  // V8 is quick to optimise WebAssembly, and a process cannot exit until it has. This leaves that to long runs.
  setFlagsFromString("--wasm-tiering-budget=500000000");
  const runtime = new URL("../../dist/web-tree-sitter.wasm", import.meta.url);
  const grammar = new URL("../../dist/tree-sitter-hcl.wasm", import.meta.url);
  await Parser.init({ locateFile: () => fileURLToPath(runtime) });
  const language = await Language.load(readFileSync(grammar));
  loaded = new Parser().setLanguage(language);
}

/** Parses the skeleton of part of `text`. `read` starts at the attribute or block that the skeleton spells. */
export function parse<T>(text: string, skeleton: Skeleton, read: (reader: Reader) => T): T {
  if (!loaded) throw new Error("loadParser() must resolve before HCL is parsed");
  const tree = loaded.parse(skeleton.text, null, untilError);
  try {
    if (!tree || tree.rootNode.hasError) {
      const offset = errorOffset(loaded, skeleton.text);
      const token = skeleton.tokens[countLeading(skeleton.ends, (end) => end <= offset)]!;
      throw unexpected(text, token, HINTS[token.kind]);
    }
    const cursor = tree.walk();
    try {
      const reader = new Reader(text, skeleton.tokens, cursor);
      reader.down();
      reader.down();
      const result = read(reader);
      reader.take("end");
      return result;
    } finally {
      cursor.delete();
    }
  } finally {
    tree?.delete();
  }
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

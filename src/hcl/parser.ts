import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Node, Parser } from "web-tree-sitter";
import type { Range } from "./syntax.ts";

/** A node of tree-sitter's tree, copied out of WebAssembly. */
export interface ParseNode extends Range {
  type: string;
  children: ParseNode[];
}

/** The nodes that are copied. The others only wrap or punctuate, and their children take their place. */
const COPIED_TYPES = `attribute block block_start identifier expression numeric_lit bool_lit null_lit string_lit
  tuple object function_call ellipsis conditional unary_operation binary_operation get_attr new_index legacy_index
  for_tuple_expr for_object_expr for_intro for_cond quoted_template template_interpolation
  template_if template_if_intro template_else_intro template_if_end template_for template_for_start template_for_end
  for in if [*] .* ( ) ! - + * / % < <= > >= == != && ||`.split(/\s+/);

const ERROR_STATE = 0;

let loading: Promise<void> | undefined;
let parser: Parser | undefined;

/** Starts tree-sitter. Blocks and expressions can be parsed once this has resolved; outlines do not need it. */
export function loadParser(): Promise<void> {
  return (loading ??= load());
}

async function load(): Promise<void> {
  const { Language, Parser } = await import("web-tree-sitter");
  const runtime = new URL("../../dist/web-tree-sitter.wasm", import.meta.url);
  const grammar = new URL("../../dist/tree-sitter-hcl.wasm", import.meta.url);
  // The runtime would print each error that it also throws.
  await Parser.init({ locateFile: () => fileURLToPath(runtime), printErr: () => {} });
  const language = await Language.load(readFileSync(grammar));
  parser = new Parser().setLanguage(language);
}

/** The type, start and end of each node of a tree, in source order. Their ranges tell how they nest. */
type NodeList = Int32Array;

/** Most blocks of a file are the same after a keystroke or a fix, and many are copies of others. */
const parsed = new Map<string, NodeList>();
const MAX_PARSED_LENGTH = 8_000_000;
let parsedLength = 0;

/** Parses one block or attribute, which stands at `offset` in its file. */
export function parseItem(source: string, offset: number): ParseNode | { errorOffset: number } {
  if (!parser) throw new Error("loadParser() must resolve before HCL is parsed");
  let nodes = parsed.get(source);
  if (!nodes) {
    const result = listNodes(parser, source);
    if (typeof result === "number") return { errorOffset: offset + result };
    if ((parsedLength += source.length) > MAX_PARSED_LENGTH) {
      parsed.clear();
      parsedLength = source.length;
    }
    parsed.set(source, (nodes = result));
  }
  return treeOf(nodes, parser.language!.types, offset);
}

/** The nodes of some source, or the offset of its first error. */
function listNodes(parser: Parser, source: string): NodeList | number {
  // Recovery from errors is slow and only the first is reported, so the input ends soon after it.
  let hasFailed = false;
  const tree = parser.parse((index) => (hasFailed ? "" : source.slice(index)), null, {
    progressCallback: ({ hasError }) => void (hasFailed ||= hasError),
  })!;
  try {
    const root = tree.rootNode;
    if (root.hasError) return firstError(root);
    const nodes = root.descendantsOfType(COPIED_TYPES);
    const list = new Int32Array(3 * nodes.length);
    let at = 0;
    for (const { typeId, startIndex, endIndex } of nodes) {
      list[at++] = typeId;
      list[at++] = startIndex;
      list[at++] = endIndex;
    }
    return list;
  } finally {
    tree.delete();
  }
}

function treeOf(list: NodeList, types: string[], offset: number): ParseNode {
  const file: ParseNode = { type: "file", start: 0, end: Infinity, children: [] };
  const ancestors = [file];
  for (let at = 0; at < list.length; at += 3) {
    const start = offset + list[at + 1]!;
    const node: ParseNode = { type: types[list[at]!]!, start, end: offset + list[at + 2]!, children: [] };
    while (ancestors.at(-1)!.end <= start) ancestors.pop();
    ancestors.at(-1)!.children.push(node);
    ancestors.push(node);
  }
  return file.children[0]!;
}

/**
 * The offset of the token at which parsing failed. An error node can start far before that token, and a recovery leaves
 * one of these marks at it: the token is skipped, so that the next is read in the error state; the grammar's scanner
 * takes it for a heredoc's delimiter; or an error node or a missing token ends just before it.
 */
function firstError(root: Node): number {
  const nodes = root.descendantsOfType([...root.tree.language.types, "ERROR"]);
  const leaves = nodes.filter((node) => node.childCount === 0 && node.type !== "comment");
  const skipped = leaves.find(
    (leaf, index) =>
      leaf.isError || leaf.type === "heredoc_identifier" || leaves[index + 1]?.parseState === ERROR_STATE,
  );
  return nodes
    .filter((node) => node.isError || node.isMissing)
    .reduce((first, { endIndex }) => Math.min(first, endIndex), skipped?.startIndex ?? root.endIndex);
}

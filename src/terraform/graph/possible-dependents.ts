import type { Declaration } from "../config/declaration.ts";
import type { GraphNode } from "./graph.ts";

type NodeTest = (node: GraphNode) => boolean;

const readersByBlock = new WeakMap<Declaration, Declaration[]>();

/** The blocks and locals beside a block whose text may name it. A comment can stand on either side of the dot. */
function possibleReaders(named: Declaration): Declaration[] {
  return readersByBlock.getOrInsertComputed(named, ({ module, address, name }) => {
    const type = address.split(".").at(-2);
    if (type === undefined) return [];
    const start = new RegExp(String.raw`${RegExp.escape(type)}\s*[.#/]`);
    return module.mentioning(name).flatMap((reader) => (start.test(reader.text) ? module.owner(reader) : []));
  });
}

/** A test that goes by the text and parses only locals, where the graph would parse all that each node waits for. */
function downstreamOf({ path, declaration }: GraphNode, passesOn: (reader: Declaration) => boolean): NodeTest {
  const chain = [...path.calls, declaration];
  const { project } = path.module;
  if (!chain.every(({ module }) => module.files.every((file) => project.isFiltered(file)))) return () => true;
  // The set grows as readers are met.
  const readers = new Set(chain.flatMap(possibleReaders));
  for (const block of readers) for (const reader of passesOn(block) ? possibleReaders(block) : []) readers.add(reader);
  // Whatever a call reads, any block in its module may read.
  return (node) =>
    chain.includes(node.declaration) || [...node.path.calls, node.declaration].some((block) => readers.has(block));
}

/** A test for the nodes that may wait for a block, however indirectly. */
export function mayDependOn(block: GraphNode): NodeTest {
  return downstreamOf(block, () => true);
}

/** A test for the nodes in which the tracer may find a block's value. It stops at resources and data sources. */
export function mayRead(block: GraphNode): NodeTest {
  return downstreamOf(block, ({ type }) => type === undefined);
}

import type { Declaration } from "../config/declaration.ts";
import type { GraphNode } from "./graph.ts";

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

/**
 * A test for the nodes that may be one of some blocks or wait for one, however indirectly. It goes by the text, where
 * the graph would parse all that each node waits for.
 */
export function mayDependOn(blocks: readonly GraphNode[]): (node: GraphNode) => boolean {
  const calls = new Set(blocks.flatMap(({ path }) => path.calls));
  const dependents = new Set(blocks.map(({ declaration }) => declaration));
  const modules = new Set([...calls, ...dependents].map(({ module }) => module));
  if (modules.values().some(({ files, project }) => !files.every((file) => project.isFiltered(file))))
    return () => true;
  for (const reader of calls.values().flatMap(possibleReaders)) dependents.add(reader);
  // The set grows as readers are met.
  for (const block of dependents) for (const reader of possibleReaders(block)) dependents.add(reader);
  // The end of a call waits for all that is inside it, which in turn may wait for whatever the call reads.
  return ({ path, declaration }) =>
    calls.has(declaration) || [...path.calls, declaration].some((block) => dependents.has(block));
}

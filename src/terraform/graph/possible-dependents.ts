import type { Declaration } from "../config/declaration.ts";
import { pathsFrom } from "../config/module-path.ts";
import type { Module } from "../config/module.ts";
import { referencesTo } from "../config/references.ts";
import { type GraphNode, outputRead } from "./graph.ts";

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

function isSearchable({ files, project }: Module): boolean {
  return files.every((file) => project.isFiltered(file));
}

/** Whether a node is one of some blocks, or lies in a call that is. */
function isAmong(blocks: ReadonlySet<Declaration>, { path, declaration }: GraphNode): boolean {
  return blocks.has(declaration) || path.calls.some((call) => blocks.has(call));
}

const testsByBlock = new WeakMap<GraphNode, (node: GraphNode) => boolean>();

/**
 * A test for the nodes that may be a block or wait for it, however indirectly. It goes by the text, where the graph
 * would parse all that each node waits for.
 */
export function mayDependOn(block: GraphNode): (node: GraphNode) => boolean {
  return testsByBlock.getOrInsertComputed(block, ({ path: { calls }, declaration }) => {
    if (![...calls, declaration].every(({ module }) => isSearchable(module))) return () => true;
    const dependents = new Set([declaration, ...calls.flatMap(possibleReaders)]);
    // The set grows as readers are met.
    for (const one of dependents) for (const reader of possibleReaders(one)) dependents.add(reader);
    // The end of a call waits for all that is inside it, which in turn may wait for whatever the call reads.
    return (node) => calls.includes(node.declaration) || isAmong(dependents, node);
  });
}

/** The blocks and locals beside a call that read one of its outputs, or the whole call. */
function readersOfOutput(call: Declaration, output: Declaration): Declaration[] {
  return referencesTo(call.module, call.address)
    .filter(({ node, parents }) => (outputRead(call, node, parents) ?? output.name) === output.name)
    .map(({ holder }) => call.module.owner(holder));
}

/** The same test for the values of some blocks under a root. Unlike a wait, a value leaves its module only through an output. */
export function mayTakeValueFrom(top: Module, blocks: readonly Declaration[]): (node: GraphNode) => boolean {
  const dependents = new Set(blocks);
  const pathsByModule = Map.groupBy(pathsFrom(top), ({ module }) => module);
  for (const block of dependents) {
    if (!isSearchable(block.module)) return () => true;
    const paths = block.kind === "output" ? pathsByModule.get(block.module) : undefined;
    const readers = paths?.flatMap(({ call }) => (call ? readersOfOutput(call, block) : []));
    for (const reader of readers ?? possibleReaders(block)) dependents.add(reader);
  }
  return (node) => isAmong(dependents, node);
}

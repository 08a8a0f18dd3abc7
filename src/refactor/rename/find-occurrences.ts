import { withCallers } from "../../terraform/config/calls.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { queryBlocksOf } from "../../terraform/config/query-files.ts";
import { isInIndexKey, referencesIn } from "../../terraform/config/references.ts";
import { addressArgumentsOf } from "../../terraform/config/written-addresses.ts";
import { testsOf } from "../../terraform/deployments/test-files.ts";
import { findInAddresses } from "./addresses.ts";
import { findDeclarations } from "./declarations.ts";
import { nameIn, Occurrences } from "./occurrences.ts";
import { findOutputReaders } from "./outputs/readers.ts";
import { copiedBlocks } from "./terragrunt.ts";
import { findAssignments } from "./variables/assignments.ts";

function findReferences(sought: ReadonlyMap<string, Occurrences>, holders: readonly Declaration[]): void {
  const names = new Set([...sought.keys()].map(nameIn));
  // With many names, it is quicker to parse each block than to search it for each of them.
  const mayMention = (holder: Declaration): boolean =>
    names.size > 2 || [...names].some((name) => holder.module.project.mayMention(holder, name));
  for (const reference of holders.filter(mayMention).flatMap(referencesIn)) {
    const { address, file, node, parents, attribute, blocks, holder } = reference;
    // Of `to = aws_vpc.a[local.key]`, only the key is a reference. The rest is an address.
    const type = holder.kind === "run" ? (blocks.at(-1)?.type ?? "") : holder.kind;
    const isAddress = addressArgumentsOf(type).includes(attribute.name) && !isInIndexKey(node, parents);
    if (!isAddress) sought.get(address)?.addLast(file, node);
  }
}

/** Every place in the repository that names each of some addresses of a module. They need not be declared. */
export function findOccurrences(module: Module, addresses: readonly string[]): Map<string, Occurrences> {
  const sought = new Map(addresses.map((address) => [address, new Occurrences(module, address)]));
  const only = (kinds: RegExp): Map<string, Occurrences> =>
    new Map([...sought].filter(([address]) => kinds.test(address)));
  const isOnlyLocals = only(/^local\./).size === sought.size;
  const modules = isOnlyLocals ? new Set([module]) : withCallers(module);
  const tests = testsOf(module.project, modules);
  const runs = tests.flatMap((test) => test.runs.filter((run) => run.module === module).map(({ holder }) => holder));

  for (const found of sought.values()) findDeclarations(found);
  findReferences(only(/^(?!output\.)/), [
    ...module.files.flatMap((file) => module.blocksIn(file)),
    ...queryBlocksOf(module),
    ...copiedBlocks(module),
    ...runs,
  ]);
  const objects = only(/^(?!(var|local|output)\.)/);
  if (objects.size > 0) findInAddresses(objects, modules, tests);
  for (const found of only(/^var\./).values()) findAssignments(found, tests);
  for (const found of only(/^output\./).values()) findOutputReaders(found, modules, tests);
  return sought;
}

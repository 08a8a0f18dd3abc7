import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { referencesIn } from "../../terraform/config/references.ts";
import type { ResolvedStep } from "../../terraform/config/written-addresses.ts";
import { copiedBlocks, isWrittenAddress, Uses } from "../uses.ts";
import { findDeclarations } from "./declarations.ts";
import { nameIn, Occurrences } from "./occurrences.ts";
import { findOutputReaders } from "./outputs/readers.ts";
import { findAssignments } from "./variables/assignments.ts";

function findReferences(sought: ReadonlyMap<string, Occurrences>, holders: readonly Declaration[]): void {
  const names = new Set([...sought.keys()].map(nameIn));
  // With many names, it is quicker to parse each block than to search it for each of them.
  const mayMention = (holder: Declaration): boolean =>
    names.size > 2 || [...names].some((name) => holder.module.project.mayMention(holder, name));
  for (const reference of holders.filter(mayMention).flatMap(referencesIn)) {
    if (!isWrittenAddress(reference)) sought.get(reference.address)?.addLast(reference.file, reference.node);
  }
}

function findInAddresses(sought: ReadonlyMap<string, Occurrences>, uses: Uses): void {
  const foundFor = ({ module, address }: ResolvedStep): Occurrences | undefined =>
    module === uses.module ? sought.get(address) : undefined;
  for (const { file, block, resolutions } of uses.writtenAddresses("moved", "removed", "import")) {
    for (const step of resolutions.flat()) {
      const found = foundFor(step);
      found?.addLast(file, step.node, { isInMove: block.type === "moved" });
      const isInAll = resolutions.every((steps) => steps.some((other) => foundFor(other) === found));
      if (!isInAll) found?.refuseSharedOverride(file, block);
    }
  }
}

/** Every place in the repository that names each of some addresses of a module. They need not be declared. */
export function findOccurrences(module: Module, addresses: readonly string[]): Map<string, Occurrences> {
  const sought = new Map(addresses.map((address) => [address, new Occurrences(module, address)]));
  const only = (kinds: RegExp): Map<string, Occurrences> =>
    new Map([...sought].filter(([address]) => kinds.test(address)));
  // No caller can name a local.
  const uses = only(/^local\./).size === sought.size ? new Uses(module, new Set([module])) : new Uses(module);
  const blocks = module.files.flatMap((file) => module.blocksIn(file));

  for (const found of sought.values()) findDeclarations(found);
  findReferences(only(/^(?!output\.)/), [...blocks, ...copiedBlocks(module), ...uses.outsideReaders]);
  const objects = only(/^(?!(var|local|output)\.)/);
  if (objects.size > 0) findInAddresses(objects, uses);
  for (const found of only(/^var\./).values()) findAssignments(found, uses.tests);
  for (const found of only(/^output\./).values()) findOutputReaders(found, uses);
  return sought;
}

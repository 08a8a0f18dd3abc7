import type { ErrorLog } from "../../hcl/error-log.ts";
import { type Declaration, errorAt } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { referencesIn } from "../../terraform/config/references.ts";

/** The locals that each local reads. One that reads none is left out, as it can be in no cycle. */
function localsRead(module: Module): Map<Declaration, Declaration[]> {
  const reads = new Map<Declaration, Declaration[]>();
  for (const block of module.blocksOfKind("locals")) {
    for (const written of module.localsIn(block).values()) {
      if (!module.project.mayMention(written, "local")) continue;
      const local = module.owner(written);
      const references = referencesIn(local.overrides.at(-1) ?? local);
      const read = references.flatMap(
        ({ address }) => (address.startsWith("local.") && module.declaration(address)) || [],
      );
      reads.set(local, read);
    }
  }
  return reads;
}

/** A depth-first search that uses up `unvisited`, and keeps its own stack since a chain can be of any length. */
function rejectCycle(unvisited: Map<Declaration, Declaration[]>): void {
  const open = new Set<Declaration>();
  for (const start of unvisited.keys()) {
    const stack = [start];
    for (let local = stack.at(-1); local; local = stack.at(-1)) {
      open.add(local);
      const next = unvisited.get(local)?.pop();
      if (next && open.has(next)) throw errorAt(next, `${next.address} is part of a cycle`);
      if (next) stack.push(next);
      else {
        open.delete(local);
        unvisited.delete(local);
        stack.pop();
      }
    }
  }
}

/** Records what would keep Terraform from loading a module, even where no codemod has looked. */
export function checkModule(module: Module, errors: ErrorLog, tokensOnly = false): void {
  for (const file of errors.attempt(() => module.files) ?? [])
    errors.attempt(() => (tokensOnly ? file.checkTokens() : file.body));
  if (errors.firstIn(module.dir)) return;
  for (const call of errors.attempt(() => module.declarations("module")) ?? []) {
    const isReadable = errors.attempt(() => [module.project.calls.calleeOf(call)]);
    // An error such as a cycle of links names the source, and so would not hold this module back.
    if (!isReadable && !errors.firstIn(module.dir))
      errors.record(errorAt(call, `${call.address}: its source cannot be read`));
  }
  errors.attempt(() => rejectCycle(localsRead(module)));
}

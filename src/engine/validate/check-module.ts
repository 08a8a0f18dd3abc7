import type { ErrorLog } from "../../hcl/error-log.ts";
import { WORD } from "../../hcl/tokens.ts";
import { type Declaration, errorAt } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { referencesIn } from "../../terraform/config/references.ts";

/** The locals that each local reads, by `addressesRead`. One that reads none is left out, as it can be in no cycle. */
function localsRead(module: Module, addressesRead: (local: Declaration) => string[]): Map<Declaration, Declaration[]> {
  const reads = new Map<Declaration, Declaration[]>();
  for (const block of module.blocksOfKind("locals")) {
    for (const written of module.localsIn(block).values()) {
      if (!module.project.mayMention(written, "local")) continue;
      const local = module.owner(written);
      const read = addressesRead(local.overrides.at(-1) ?? local);
      reads.set(
        local,
        read.flatMap((address) => (address.startsWith("local.") && module.declaration(address)) || []),
      );
    }
  }
  return reads;
}

function addressesParsed(local: Declaration): string[] {
  return referencesIn(local).map(({ address }) => address);
}

/** `local.` and a name, or `local` beside a comment that may hide one. */
const LOCAL = new RegExp(String.raw`\blocal\s*(?:\.\s*(${WORD})|[./#])`, "g");

/** The locals that a local's text may name: too many, never too few. */
function addressesWritten(local: Declaration): string[] {
  const names = Array.from(local.text.matchAll(LOCAL), ([, name]) => name);
  const isPlain = local.module.project.isFiltered(local.file) && !names.includes(undefined);
  return isPlain ? names.map((name) => `local.${name}`) : addressesParsed(local);
}

/** A depth-first search that uses up `unvisited`, and keeps its own stack since a chain can be of any length. */
function localInCycle(unvisited: Map<Declaration, Declaration[]>): Declaration | undefined {
  const open = new Set<Declaration>();
  for (const start of unvisited.keys()) {
    const stack = [start];
    for (let local = stack.at(-1); local; local = stack.at(-1)) {
      open.add(local);
      const next = unvisited.get(local)?.pop();
      if (next && open.has(next)) return next;
      if (next) stack.push(next);
      else {
        open.delete(local);
        unvisited.delete(local);
        stack.pop();
      }
    }
  }
  return undefined;
}

/** The locals are parsed only where their text shows what may be a cycle. */
function rejectCycle(module: Module): void {
  const local = localInCycle(localsRead(module, addressesWritten)) && localInCycle(localsRead(module, addressesParsed));
  if (local) throw errorAt(local, `${local.address} is part of a cycle`);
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
  errors.attempt(() => rejectCycle(module));
}

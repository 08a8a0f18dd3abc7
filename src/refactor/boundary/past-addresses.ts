import { blockPath } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import { existingMoves } from "../moves/existing-moves.ts";

/** One end of a `moved` or a `removed` block, as a path such as `module.a.aws_vpc.b` that starts in the module. */
export interface PastAddress {
  path: string;
  block: Declaration;
}

/** The past addresses of a module, by each block on their paths. */
export class PastAddresses {
  private readonly byPath = new Map<string, PastAddress[]>();
  private readonly byPrefix = new Map<string, PastAddress[]>();

  constructor(all: readonly PastAddress[]) {
    for (const one of all) {
      this.byPath.getOrInsert(one.path, []).push(one);
      for (const prefix of prefixesOf(one.path)) this.byPrefix.getOrInsert(prefix, []).push(one);
    }
  }

  at(path: string): PastAddress[] {
    return this.byPath.get(path) ?? [];
  }

  /** Those at a path or inside it. */
  within(path: string): PastAddress[] {
    return this.byPrefix.get(path) ?? [];
  }

  /** Those of the calls that lead to a path. */
  around(path: string): PastAddress[] {
    return prefixesOf(path)
      .slice(0, -1)
      .flatMap((prefix) => this.at(prefix));
  }
}

function prefixesOf(path: string): string[] {
  return path.split(".").map((_, at, names) => names.slice(0, at + 1).join("."));
}

function endsIn(module: Module): PastAddress[] {
  const moved = existingMoves(module).flatMap(({ from, to, block }): PastAddress[] => [
    { path: blockPath(from), block },
    { path: blockPath(to), block },
  ]);
  const removed = module.blocksOfKind("removed").flatMap((block): PastAddress[] => {
    const from = block.argument("from");
    const path = from?.file.slice(from.node).replace(/\[[^\]]*\]|["\s]/g, "");
    return path ? [{ path, block }] : [];
  });
  return [...moved, ...removed];
}

/** The addresses in a module that the `moved` and `removed` blocks name: its own, its callers', and those behind a call. */
export function pastAddresses(module: Module, call?: Declaration): PastAddresses {
  const callee = call && module.project.calls.calleeOf(call);
  const below = callee ? endsIn(callee).map((one) => ({ ...one, path: `${call.address}.${one.path}` })) : [];
  const prefixes = new Map([[`${module.dir}\0`, { caller: module, prefix: "" }]]);
  for (const { top, calls } of pathsTo(module)) {
    const fromTop = calls.map(({ address }) => `${address}.`).join("");
    for (const { folder } of separateUnitsOf(top))
      prefixes.set(`${folder.dir}\0${fromTop}`, { caller: folder, prefix: fromTop });
    for (const [depth, { module: caller }] of calls.entries()) {
      const prefix = calls.slice(depth).reduce((text, { address }) => `${text}${address}.`, "");
      prefixes.set(`${caller.dir}\0${prefix}`, { caller, prefix });
    }
  }
  const above = [...prefixes.values()].flatMap(({ caller, prefix }) =>
    endsIn(caller).flatMap((one) =>
      one.path.startsWith(prefix) ? { ...one, path: one.path.slice(prefix.length) } : [],
    ),
  );
  return new PastAddresses([...above, ...below]);
}

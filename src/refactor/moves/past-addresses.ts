import { blockPath, constantAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesFromCallers } from "../../terraform/deployments/callers.ts";
import { existingMoves } from "./existing-moves.ts";

/** One end of a `moved` or a `removed` block, as a path such as `module.a.aws_vpc.b` that starts in the module. */
export interface PastAddress {
  path: string;
  block: Declaration;
}

function prefixesOf(path: string): string[] {
  return path.split(".").map((_, at, names) => names.slice(0, at + 1).join("."));
}

function endsIn(module: Module): PastAddress[] {
  const moved = existingMoves(module).flatMap(({ from, to, block }) =>
    [from, to].map((end) => ({ path: blockPath(end), block })),
  );
  const removed = module.blocksOfKind("removed").flatMap((block) => {
    const from = block.argument("from");
    const address = from && constantAddress(from.node);
    return address ? { path: blockPath(address), block } : [];
  });
  return [...moved, ...removed];
}

/** The addresses in a module that `moved` and `removed` blocks name: its own, its callers', and those behind one call. */
export class PastAddresses {
  private readonly byPath: Map<string, PastAddress[]>;
  private readonly byPrefix = new Map<string, PastAddress[]>();

  /** `member` is any block of the module. */
  constructor(member: Declaration, call: Declaration | undefined) {
    const above = addressesFromCallers(member).flatMap(({ module, address }) => {
      const prefix = address.slice(0, -member.address.length);
      return endsIn(module).flatMap(({ path, block }) =>
        path.startsWith(prefix) ? { path: path.slice(prefix.length), block } : [],
      );
    });
    const callee = call?.module.project.calls.calleeOf(call);
    const below =
      call && callee ? endsIn(callee).map(({ path, block }) => ({ path: `${call.address}.${path}`, block })) : [];
    const all = [...above, ...below];
    this.byPath = Map.groupBy(all, ({ path }) => path);
    for (const one of all) for (const prefix of prefixesOf(one.path)) this.byPrefix.getOrInsert(prefix, []).push(one);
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
    return prefixesOf(path).flatMap((prefix) => (prefix === path ? [] : this.at(prefix)));
  }
}

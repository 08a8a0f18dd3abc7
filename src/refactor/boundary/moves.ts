import { addTo } from "../../common/memo.ts";
import { type Address, blockPath, formatAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { requiredVersions } from "../../terraform/config/settings.ts";
import { allowsBelow } from "../../terraform/config/versions.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { testsOf } from "../../terraform/deployments/test-files.ts";
import { whyCallersIncomplete } from "../../terraform/deployments/unseen-callers.ts";
import { separateUnitsOf } from "../../terraform/terragrunt/units.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit, Move } from "../fix.ts";
import { type ExistingMove, existingMoves, movesAbout } from "../moves/existing-moves.ts";
import { whyNoMovedBlocks } from "../moves/moved-blocks.ts";
import { listed, placeOfBlock } from "../wording.ts";
import { RefusalError } from "./refusal-error.ts";

/** One end of a `moved` or a `removed` block, as a path such as `module.a.aws_vpc.b` that starts in the module. */
interface PastAddress {
  path: string;
  block: Declaration;
}

/** The past addresses of a module, by each block on their paths. */
export class PastAddresses {
  private readonly byPath = new Map<string, PastAddress[]>();
  private readonly byPrefix = new Map<string, PastAddress[]>();

  constructor(all: readonly PastAddress[]) {
    for (const one of all) {
      addTo(this.byPath, one.path, one);
      for (const prefix of prefixesOf(one.path)) addTo(this.byPrefix, prefix, one);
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

/** Whether a module is only ever a root, so that its `path.module` is `.`. */
export function isOnlyRoot(module: Module): boolean {
  return module.project.calls.callersOf(module).length === 0 && !whyCallersIncomplete(module);
}

/** Why more than one call may rely on a module, as a clause. */
export function whyShared(call: Declaration, callee: Module): string | undefined {
  const { project } = callee;
  const others = project.calls.callersOf(callee).filter((other) => other !== call);
  const places = others.map(placeOfBlock);
  if (places.length > 0) return `it is also called at ${listed(places)}`;
  if (testsOf(project, new Set([callee])).length > 0) return "tests run it on its own";
  return whyCallersIncomplete(callee) ?? (deploymentsIn(project).isRoot(callee) ? "it is also a root" : undefined);
}

export function requireMovedBlocks(module: Module): void {
  const refusal = whyNoMovedBlocks(module);
  if (refusal) throw new RefusalError(refusal.reason, refusal.why!, refusal.nextStep);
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

export function moveOf(module: Module, from: readonly string[], to: readonly string[]): Move {
  const address = (blocks: readonly string[]): Address => blocks.map((block) => ({ block }));
  return { kind: "move", module, from: address(from), to: address(to) };
}

/** What must change in the `moved` blocks that are there, so that a move can undo one of them. */
export interface Reversal {
  removed: Declaration;
  edits: Edit[];
}

/**
 * After `a` to `b`, the move from `b` to `a` takes the place of that block: each deployment has one address or the
 * other. An older `z` to `a` becomes `z` to `b`, as two moves cannot arrive at one address. Nothing if there is no
 * such block, or if other moves rely on its order.
 */
export function reversalOf(move: Move, past: PastAddresses): Reversal | undefined {
  const [from, to] = [formatAddress(move.from), formatAddress(move.to)];
  const own = movesAbout(move.module, blockPath(move.to));
  const arrivesAt = (address: string) => (one: ExistingMove) =>
    formatAddress(one.to) === address && one.from.at(-1)?.key === undefined;
  const inverse = own.filter(arrivesAt(from)).find((one) => formatAddress(one.from) === to);
  if (!inverse) return undefined;
  const isOutOfReach = ({ block }: PastAddress): boolean =>
    block.module !== move.module || block.file.isJson || block.kind === "removed";
  const inTheWay = [
    ...past.within(from),
    ...past.around(from),
    ...past.around(to),
    ...past.within(to).filter(isOutOfReach),
  ];
  if (inverse.block.file.isJson || inTheWay.some(({ block }) => block !== inverse.block)) return undefined;
  const edits = own.filter(arrivesAt(to)).map(({ block }) => replace(block.file, block.argument("to")!.node, from));
  return { removed: inverse.block, edits };
}

/** What the user must know about a change of addresses. */
export function notesOnAddresses(module: Module): string[] {
  const outside = whyCallersIncomplete(module);
  const constraints = requiredVersions(module);
  const isOpenToOlder =
    constraints.length > 0 && constraints.every(({ constraint }) => allowsBelow(constraint, "1.1.0"));
  return [
    "Run terraform init before the next plan.",
    ...(isOpenToOlder ? ["moved blocks need Terraform 1.1, and required_version allows older releases."] : []),
    ...(outside
      ? [
          `Callers that tfmod cannot see get the moves too, but must change their own import blocks and test overrides: ${outside}.`,
        ]
      : []),
  ];
}

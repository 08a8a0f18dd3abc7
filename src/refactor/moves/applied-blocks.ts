import { literalOf } from "../../hcl/access.ts";
import { leniently } from "../../hcl/source-error.ts";
import {
  type Address,
  blockPath,
  formatAddress,
  type InstanceKey,
  lastKey,
  withKey,
} from "../../terraform/address/address.ts";
import { sourceOf } from "../../terraform/config/call-source.ts";
import { chainAddress, type Declaration } from "../../terraform/config/declaration.ts";
import type { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { objectsOf } from "../../terraform/state/objects.ts";
import type { Move } from "../fix.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Context } from "../report.ts";
import { blocksAlong } from "./blocks-along.ts";
import { movesAbout } from "./existing-moves.ts";
import { committedBlocks, whyHistoryIsHidden } from "./history.ts";

/** An object that a state in sight has in a module, with its address from there. */
interface AppliedObject {
  path: ModulePath;
  address: Address;
}

function objectsIn(module: Module): AppliedObject[] {
  const deployments = deploymentsIn(module.project);
  return pathsTo(module).flatMap((path) => {
    const [own, depth] = [chainAddress(path.calls), path.calls.length];
    return (deployments.hasState(path.top) ? deployments.of(path.top) : [])
      .flatMap(({ state }) => (state ? objectsOf(state) : []))
      .filter(({ address }) => blockPath(address.slice(0, depth)) === own)
      .map(({ address }) => ({ path, address: address.slice(depth) }));
  });
}

/** The key of the instance that Terraform moves unasked, in a block with no `for_each`. */
function formerKey(block: Declaration): InstanceKey {
  return block.argument("count") ? undefined : 0;
}

/** Terraform moves `a` to `a[0]` unasked when `count` comes, and back when it goes, unless a `moved` block names `a`. */
function takesImpliedMove(block: Declaration): boolean {
  const isMoved = movesAbout(block.module, block.address).length > 0;
  return block.kind === "resource" && !block.argument("for_each") && !isMoved;
}

function releaseOf(call: Declaration): string {
  return `${sourceOf(call)} ${literalOf(call.argument("version")?.node)}`;
}

/** What the states, the last applied code and the history show of a module's resources and calls. */
export class AppliedBlocks {
  /** By the resource or the call that holds them. */
  private readonly objects: Map<string | undefined, AppliedObject[]>;
  readonly whyHidden: string | undefined;
  private committed?: Map<string, Declaration[]>;

  constructor(
    private readonly module: Module,
    private readonly context: Context,
    /** The called modules whose implied moves have been given. */
    private readonly visited = new Set<Module>(),
  ) {
    this.objects = Map.groupBy(objectsIn(module), ({ address }) => address[0]?.block);
    this.whyHidden = context.isAppliedStated ? undefined : whyHistoryIsHidden(module);
  }

  has(address: string): boolean {
    return this.objects.has(address) || this.formerBlocks(address).length > 0;
  }

  /**
   * The plan that moves a resource, or a call around it, makes no implied move. These are the moves that must then be
   * written out, where a block goes to `to`. One that a deployment does not need does nothing there.
   */
  impliedMoves(block: Declaration, { module, to }: Pick<Move, "module" | "to">): Move[] | Refusal {
    if (block.kind === "module") return this.impliedMovesBehind(block);
    if (!takesImpliedMove(block) || !(this.whyHidden ?? this.hasToggledCount(block))) return [];
    const first = withKey(to, 0);
    return [{ kind: "move", module, ...(block.argument("count") ? { from: to, to: first } : { from: first, to }) }];
  }

  /** Why the history of a call's module does not show what the call ran when it was applied. */
  whyOtherCodeMayBeApplied(call: Declaration): Refusal | undefined {
    const isOther = (old: Declaration): boolean => leniently(() => releaseOf(old) !== releaseOf(call)) ?? false;
    if (!this.formerBlocks(call.address).some(isOther)) return undefined;
    return this.unapplied(call, "it had another source or version in an earlier commit");
  }

  /** Where the history is hidden, each resource of the module would need a move. That is too many, so it is refused. */
  private impliedMovesBehind(call: Declaration): Move[] | Refusal {
    const callee = call.module.project.calls.calleeOf(call);
    const inner =
      callee && !this.visited.has(callee) ? new AppliedBlocks(callee, this.context, this.visited) : undefined;
    const why = this.whyHidden ?? (callee ? inner?.whyHidden : this.whyDownloadDiffers(call));
    const refusal = why ? this.unapplied(call, why) : this.whyOtherCodeMayBeApplied(call);
    if (refusal || !callee || !inner) return refusal ?? [];
    this.visited.add(callee);
    const results = [...callee.declarations("resource"), ...callee.declarations("module")].map((block) =>
      inner.impliedMoves(block, { module: callee, to: [{ block: block.address }] }),
    );
    return results.find(isRefusal) ?? (results as Move[][]).flat();
  }

  /** A remote module takes no new `moved` blocks. A range of versions can bring other code to an unchanged call. */
  private whyDownloadDiffers(call: Declaration): string | undefined {
    const toggled = this.objects.get(call.address)?.find(({ path, address }) => {
      const block = blocksAlong(path, address)[address.length - 1]?.declaration;
      return block && takesImpliedMove(block) && lastKey(address) === formerKey(block);
    });
    return toggled && `a state still has ${formatAddress(toggled.address)}`;
  }

  private unapplied({ address, module }: Declaration, why: string): Refusal {
    return refuse(
      "unapplied-change",
      `A resource in ${address} may have gained or lost count since it was applied: ${why}.`,
      module.project.repository.isGit
        ? "Commit the code as it is and apply it in every deployment. Then pass --applied HEAD."
        : "Apply the code as it is, and pass its state with --state.",
    );
  }

  /** A block in each version of the code that a deployment may have applied last, which can be any commit. */
  private formerBlocks(address: string): Declaration[] {
    const { module, context } = this;
    const last = context.applied()?.project.module(module.dir).declaration(address);
    if (!context.isAppliedStated) this.committed ??= committedBlocks(module);
    return [...(last ? [last] : []), ...(this.committed?.get(address) ?? [])];
  }

  private hasToggledCount(block: Declaration): boolean {
    const key = formerKey(block);
    return (
      this.objects.get(block.address)?.some(({ address }) => lastKey(address) === key) ||
      this.formerBlocks(block.address).some((old) =>
        leniently(() => !old.argument("for_each") && formerKey(old) !== key),
      )
    );
  }
}

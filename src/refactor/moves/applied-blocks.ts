import { leniently } from "../../hcl/source-error.ts";
import { type Address, blockPath, lastKey, prefixText, withKey } from "../../terraform/address/address.ts";
import { chainAddress, type Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { pathsTo } from "../../terraform/deployments/callers.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import type { State } from "../../terraform/state/state.ts";
import type { Move, StateChange } from "../fix.ts";
import type { Context } from "../report.ts";
import { listed } from "../wording.ts";
import { CommittedBlocks } from "./committed-blocks.ts";
import { movesAbout } from "./existing-moves.ts";

export const AFTER_REMOVAL =
  "Choose another name. Or commit its removal, apply that in every deployment, and pass --applied HEAD.";

/** The states in sight, each with the instances of a module that it holds. */
function statesOf(module: Module): { state: State; isOurs: (instance: Address) => boolean; depth: number }[] {
  const deployments = deploymentsIn(module.project);
  return pathsTo(module).flatMap(({ top, calls }) => {
    const own = chainAddress(calls);
    const states = deployments.hasState(top) ? deployments.of(top).flatMap(({ state }) => state ?? []) : [];
    return states.map((state) => ({
      state,
      isOurs: (instance: Address) => blockPath(instance) === own,
      depth: calls.length,
    }));
  });
}

/** What the states, the last applied code and the history show of a module's resources and calls. */
export class AppliedBlocks {
  /** For each address, whether its instances are numbered, in each place that has it. */
  private readonly numbered = new Map<string, Set<boolean>>();
  private readonly applied: Module | undefined;
  private committed?: CommittedBlocks;

  constructor(
    private readonly module: Module,
    private readonly context: Context,
    /** The called modules that `below` has given. */
    private readonly visited = new Set<Module>(),
  ) {
    this.applied = context.applied()?.project.module(module.dir);
    for (const { state, isOurs, depth } of statesOf(module)) {
      for (const { module: instance, address } of state.resources.filter((one) => isOurs(one.module.slice(0, depth)))) {
        const call = instance[depth];
        const keys = call ? [call.key] : state.instances(prefixText(instance), address).map(({ key }) => key);
        const forms = this.numbered.get(call?.block ?? address) ?? new Set();
        for (const key of keys) if (typeof key !== "string") forms.add(key !== undefined);
        this.numbered.set(call?.block ?? address, forms);
      }
    }
  }

  /** The applied blocks of each local module that a call leads to, however indirectly. No module is given twice. */
  below(call: Declaration): [Module, AppliedBlocks][] {
    const callee = call.module.project.calls.calleeOf(call);
    if (!callee || this.visited.has(callee)) return [];
    this.visited.add(callee);
    const appliedBlocks = new AppliedBlocks(callee, this.context, this.visited);
    return [[callee, appliedBlocks], ...callee.declarations("module").flatMap((inner) => appliedBlocks.below(inner))];
  }

  has(address: string): boolean {
    return this.numbered.has(address) || this.formerBlocks(address).length > 0;
  }

  /** A block in each version of the code that a deployment may have applied last, which can be any commit. */
  private formerBlocks(address: string): Declaration[] {
    const last = this.applied?.declaration(address);
    if (!this.context.isAppliedStated) this.committed ??= new CommittedBlocks(this.module);
    return [...(last ? [last] : []), ...(this.committed?.versionsOf(address) ?? [])];
  }

  /** Whether a block has gained or lost its `count` since it was applied. */
  hasToggledCount(block: Declaration): boolean {
    if (block.argument("for_each")) return false;
    const isCounted = block.argument("count") !== undefined;
    if (this.numbered.get(block.address)?.has(!isCounted)) return true;
    return this.formerBlocks(block.address).some((old) =>
      leniently(() => !old.argument("for_each") && (old.argument("count") !== undefined) !== isCounted),
    );
  }
}

/**
 * Terraform moves `a` to `a[0]` unasked when `count` is added, and back when it is removed, but not in the plan that
 * moves the resource or a call around it. These are the moves that must then be written out.
 */
export function impliedMoves(
  block: Declaration,
  move: Pick<Move, "module" | "to">,
  appliedBlocks: AppliedBlocks,
): Move[] {
  if (block.kind === "module") {
    return appliedBlocks
      .below(block)
      .flatMap(([module, inner]) =>
        module
          .declarations("resource")
          .flatMap((resource) => impliedMoves(resource, { module, to: [{ block: resource.address }] }, inner)),
      );
  }
  const isMoved = movesAbout(block.module, block.address).length > 0;
  if (block.kind !== "resource" || isMoved || !appliedBlocks.hasToggledCount(block)) return [];
  const { module, to } = move;
  const first = withKey(to, 0);
  return [{ kind: "move", module, ...(block.argument("count") ? { from: to, to: first } : { from: first, to }) }];
}

/** Explains the implied moves among a refactoring's moves, which are the only ones of single instances. */
export function notesOnImpliedMoves(changes: readonly StateChange[] = []): string[] {
  const blocks = changes.flatMap((change) =>
    change.kind === "move" && (lastKey(change.from) ?? lastKey(change.to)) === 0 ? blockPath(change.to) : [],
  );
  if (blocks.length === 0) return [];
  return [
    `${listed(blocks)} gained or lost count, which a deployment may not have applied, so that move is written too. --applied says which commit was applied.`,
  ];
}

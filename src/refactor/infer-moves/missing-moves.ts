import { type Address, formatAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { type ModuleInstance, type Repetition, rootInstance } from "../../terraform/instances/instance.ts";
import { objectsOf } from "../../terraform/state/objects.ts";
import type { State } from "../../terraform/state/state.ts";
import { movesHomeOf } from "../../terraform/terragrunt/unit.ts";
import { blocksAlong } from "../moves/blocks-along.ts";
import { existingMoveGraph } from "../moves/move-graph.ts";
import { isPosition } from "../moves/statements.ts";
import type { Report } from "../report.ts";
import { listed } from "../wording.ts";

/** The start of an address, up to the first number that meets a `for_each`. */
function numberedUnderForEach(root: Module, address: Address): Address | undefined {
  const depth = blocksAlong(ModulePath.startingAt(root), address).findIndex(
    ({ declaration }, at) => typeof address[at]?.key === "number" && declaration.argument("for_each"),
  );
  return depth < 0 ? undefined : address.slice(0, depth + 1);
}

/**
 * The start of an address, up to a key `"0"` in a block whose keys are all names now. That key came from
 * `{ for i, user in var.users : i => user }`. Other numbers prove nothing: `"80"` may be a port.
 */
function positionUnderNames(root: ModuleInstance, address: Address): Address | undefined {
  let instance: ModuleInstance | undefined = root;
  for (const [depth, { block: name, key }] of address.entries()) {
    const block: Declaration | undefined = instance?.module.declaration(name);
    if (!instance || !block) return undefined;
    if (key === "0" && hasOnlyNames(instance.expand(block))) return address.slice(0, depth + 1);
    const children: ReturnType<ModuleInstance["children"]> = block.kind === "module" ? instance.children(block) : [];
    instance = Array.isArray(children) ? children.find(({ caller }) => caller?.key === key) : undefined;
  }
  return undefined;
}

const namedRepetitions = new WeakMap<Repetition[], boolean>();

function hasOnlyNames(all: ReturnType<ModuleInstance["expand"]>): boolean {
  if (!Array.isArray(all) || all.length === 0) return false;
  return namedRepetitions.getOrInsertComputed(all, () =>
    all.every(({ key }) => typeof key === "string" && !isPosition(key)),
  );
}

function strandedIn(root: Module, deployment: Deployment, state: State): Map<Declaration, string[]> {
  const graph = existingMoveGraph(movesHomeOf(root.project, deployment));
  const byBlock = new Map<Declaration, string[]>();
  for (const { address } of objectsOf(state).filter((one) => one.address.some(({ key }) => isPosition(key)))) {
    const arrival = graph.follow(address).address;
    const hasTextPosition = arrival.some(({ key }) => key === "0");
    const stranded =
      numberedUnderForEach(root, arrival) ??
      (hasTextPosition ? positionUnderNames(rootInstance(root.project, deployment), arrival) : undefined);
    const block = stranded?.[0] && root.declaration(stranded[0].block);
    if (block) byBlock.getOrInsert(block, []).push(formatAddress(stranded));
  }
  return byBlock;
}

/** Where a root's states have numbered instances of a `for_each` that no move takes. The next apply destroys those. */
export function missingMovesIn(root: Module): Report[] {
  const deployments = deploymentsIn(root.project);
  return deployments.of(root).flatMap((deployment) =>
    [...(deployment.state ? strandedIn(root, deployment, deployment.state) : [])].map(([block, addresses]): Report => ({
      block,
      message: `The state of ${deployments.describe(deployment)} has ${listed(addresses)}, but the code has for_each and no moves, so the plan would destroy what is numbered.`,
      isUrgent: true,
      refusal: { reason: "missing-moves", nextStep: "Run tfmod moves in that deployment." },
    })),
  );
}

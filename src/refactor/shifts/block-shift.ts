import { type Address, formatAddress, lastKey, prefixText } from "../../terraform/address/address.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import { ignoresChanges } from "../../terraform/config/lifecycle.ts";
import type { Project } from "../../terraform/config/project.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import type { GraphNode } from "../../terraform/graph/graph.ts";
import { splitByWorkspace } from "../../terraform/instances/workspaces.ts";
import { defaultsOf } from "../keys/evaluations.ts";
import { formerNode } from "../keys/history/former-addresses.ts";
import { pathInto } from "../keys/items/selector.ts";
import { existingMoveGraph } from "../moves/move-graph.ts";
import { type ShiftedValue, shiftedValues } from "./compare.ts";
import { itemIdentity, itemOf } from "./list-edits.ts";
import { traceBlock, type TracedBlock, type TracedInstance } from "./traced-instances.ts";
import { fingerprintOf, type PositionRead, readsIn } from "./traces.ts";

/** An existing instance that an edit reaches through a position. With no `steps` in a change, its key is what changes. */
export interface ShiftedInstance {
  address: Address;
  changes: ShiftedValue[];
}

/** What an edit does to one block in one deployment. */
export interface Shift {
  node: GraphNode;
  deployment: Deployment;
  shifted: ShiftedInstance[];
  /** Positions at the end that are no more. */
  destroyed: Address[];
}

/** Whether a state shows that the new value has been applied. */
function isStored({ state }: Deployment, address: Address, { steps, value }: ShiftedValue): boolean {
  const stored = state
    ?.instances(prefixText(address.slice(0, -1)), address.at(-1)?.block ?? "")
    .find(({ key }) => key === lastKey(address));
  return stored !== undefined && fingerprintOf(pathInto(stored.attributes, steps)) === fingerprintOf(value);
}

/** Instances whose key holds a position, as `"${name}-${i}"` does, and whose item has moved. */
function rekeyed(gone: readonly TracedInstance[], added: readonly TracedInstance[]): ShiftedInstance[] {
  const itemsRead = ({ address, each }: TracedInstance): (readonly [string, PositionRead])[] =>
    readsIn(each)
      .filter(({ use, list, isFixed }) => list && !isFixed && (use === "number" || use === "lookup"))
      .map((read) => [prefixText(address.slice(0, -1)) + itemIdentity(itemOf(read)), read] as const);
  const now = new Map(added.flatMap(itemsRead));
  return gone.flatMap((old) => {
    const changes = itemsRead(old).flatMap(([item, before]) => {
      const after = now.get(item);
      return after && after.position !== before.position ? [{ steps: [], value: old.each, before, after }] : [];
    });
    return changes.length > 0 ? [{ address: old.address, changes }] : [];
  });
}

function compareBlocks(node: GraphNode, deployment: Deployment, old: TracedBlock, current: TracedBlock): Shift {
  const { path, declaration } = node;
  const byAddress = new Map(current.instances.map((one) => [formatAddress(one.address), one]));
  const successorOf = ({ address }: TracedInstance): TracedInstance | undefined =>
    byAddress.get(formatAddress(address)) ??
    byAddress.get(formatAddress(existingMoveGraph(path.top).follow(address).address));
  const holdsItems = declaration.kind === "module" && !path.child(declaration);
  const isIgnored = ({ steps }: ShiftedValue): boolean =>
    ignoresChanges(declaration, steps.filter((step) => typeof step === "string").join("."));

  // `var.versions[0]` may well be meant to change. It shifts where the edit also takes an instance away.
  const losesInstance = old.instances.some((one) => !successorOf(one));
  const counts = (change: ShiftedValue): boolean =>
    !isIgnored(change) && (losesInstance || change.after.use !== "constant");

  const added = new Set(current.instances);
  const gone: TracedInstance[] = [];
  const shifted: ShiftedInstance[] = [];
  for (const before of old.instances) {
    const after = successorOf(before);
    if (!after) {
      gone.push(before);
      continue;
    }
    added.delete(after);
    const changes = shiftedValues(before.values, after.values, holdsItems).filter(counts);
    if (changes.length > 0 && !changes.some((change) => isStored(deployment, after.address, change)))
      shifted.push({ address: after.address, changes });
  }
  const destroyed = gone.map(({ address }) => address).filter((address) => /^\d+$/.test(String(lastKey(address))));
  return { node, deployment, shifted: [...shifted, ...rekeyed(gone, [...added])], destroyed };
}

/** Evaluates a block's instances as they were applied and as they are, and gives the first deployment that has shifted. */
export function shiftAt(node: GraphNode, applied: Project): Shift | undefined {
  const { top } = node.path;
  const former = formerNode(node, applied);
  if (!former) return undefined;
  for (const whole of deploymentsIn(top.project).of(top)) {
    if (whole.flags.some((flag) => "file" in flag && !applied.file(flag.file))) continue;
    const cases = splitByWorkspace(
      top.project,
      defaultsOf(whole),
      ({ deployment = whole }) => [traceBlock(former, deployment), traceBlock(node, deployment)] as const,
      ([old, current]) => current.split ?? old.split,
    );
    for (const { root, result } of cases) {
      const shift = compareBlocks(node, root.deployment ?? whole, ...result);
      if (shift.shifted.length > 0) return shift;
    }
  }
  return undefined;
}

import { getAttribute } from "../../src/evaluate/access.ts";
import { containsSensitive, equals, firstUnknown } from "../../src/evaluate/inspect.ts";
import { isSequence, object, tuple, type Value } from "../../src/evaluate/value.ts";
import type { Expression } from "../../src/hcl/syntax.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import { indexText, prefixText } from "../../src/terraform/address/address.ts";
import { type Deployment, WORKSPACE } from "../../src/terraform/config/inputs.ts";
import type { Project } from "../../src/terraform/config/project.ts";
import { addressesIn } from "../../src/terraform/config/references.ts";
import {
  type BlockInstance,
  blockInstancesOf,
  casesOf,
  type InstanceValue,
  valuesInInstances,
} from "../../src/terraform/deployments/block-instances.ts";
import { deploymentsIn } from "../../src/terraform/deployments/deployments.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { type Bindings, type ModuleInstance, rootInstance } from "../../src/terraform/instances/instance.ts";
import type { State } from "../../src/terraform/state/state.ts";

/** The arguments for one address family. */
export interface AddressFamily {
  set: string;
  list: string;
  /** The address count, which conflicts with the list. */
  count: string;
  /** Whether the provider heeds the list when it creates an interface. */
  isSetOnCreate: boolean;
  /** What the list costs from then on. */
  caveats: string[];
}

export function switchByHand({ list }: AddressFamily): string {
  return `Switch to ${list} by hand, in the order that terraform state show gives.`;
}

/** How one interface's addresses must be arranged: for each place in the list, the place where it is written now. */
export interface Reordering {
  positions: number[];
  /** The value is a set, which has no written order. */
  isSet: boolean;
  /** The interface does not exist yet, so it can take any order. */
  isNew?: boolean;
  /** The order, for a person who has to write the list by hand. */
  instruction: string;
}

export function strings(value: Value): string[] | undefined {
  if (!isSequence(value)) return undefined;
  const texts = value.items.flatMap((item) => (item.kind === "string" ? [item.value] : []));
  return texts.length === value.items.length ? texts : undefined;
}

/** The resources that an expression reads, as they are in the state, for `cidrhost(aws_subnet.a.cidr_block, 10)`. */
export function withStoredResources(
  expression: Expression,
  { instance, bindings }: BlockInstance,
  state: State,
): Bindings {
  const byType = new Map<string, [string, Value][]>();
  for (const { address } of addressesIn(expression)) {
    const resource = instance.module.declaration(address);
    if (resource?.kind !== "resource" || !resource.type) continue;
    const stored = state.instances(instance.address, address);
    const inOrder = stored.toSorted((a, b) => Number(a.key) - Number(b.key)).map(({ attributes }) => attributes);
    const value = resource.argument("for_each")
      ? object(stored.map(({ key, attributes }) => [String(key), attributes]))
      : resource.argument("count")
        ? tuple(inOrder)
        : inOrder[0];
    if (value) byType.getOrInsert(resource.type, []).push([resource.name, value]);
  }
  return new Map([...(bindings ?? []), ...[...byType].map(([type, entries]) => [type, object(entries)] as const)]);
}

export function storedInterface({ declaration }: GraphNode, at: BlockInstance, state: State): Value | undefined {
  return state.instances(at.instance.address, declaration.address).find(({ key }) => key === at.key)?.attributes;
}

/** Whether an interface that the state lacks may exist all the same: under an address that it moves from, or to import. */
function mayExistElsewhere({ path, declaration }: GraphNode, written: string[] | undefined, state: State): boolean {
  if (path.top.blocksOfKind("import").some(({ text }) => text.includes(declaration.address))) return true;
  return state.resources
    .filter(({ address }) => address.startsWith(`${declaration.type}.`))
    .flatMap(({ module, address }) => state.instances(prefixText(module), address))
    .some(({ attributes }) => {
      const addresses = strings(getAttribute(attributes, "private_ip_list"));
      return !written || !addresses || addresses.some((one) => written.includes(one));
    });
}

function reorderingOf(
  block: GraphNode,
  family: AddressFamily,
  expression: Expression,
  at: BlockInstance,
  state: State,
): Reordering | Refusal {
  const address = at.instance.address + block.declaration.address + indexText(at.key);
  const value = at.instance.evaluate(expression, withStoredResources(expression, at, state));
  const written = value.kind === "null" ? [] : strings(value);
  const stored = storedInterface(block, at, state);
  if (!stored && family.isSetOnCreate && !at.whyUnlisted && !mayExistElsewhere(block, written, state)) {
    const instruction = `Give ${address} its addresses as a list, with the primary first.`;
    return { positions: [], isSet: value.kind === "set", isNew: true, instruction };
  }
  return orderInState(address, family, value, at.whyUnlisted ? undefined : written, stored);
}

function orderInState(
  address: string,
  family: AddressFamily,
  value: Value,
  written: string[] | undefined,
  stored: Value | undefined,
): Reordering | Refusal {
  if (!written) {
    const nextStep = `tfmod cannot work out the addresses of ${address}. ${switchByHand(family)}`;
    return { reason: "unknown-addresses", nextStep };
  }
  const list = stored && getAttribute(stored, family.list);
  const order = value.kind === "null" ? [] : list && strings(list);
  const positions = order?.map((one) => written.indexOf(one));
  if (!list || positions?.length !== written.length || positions.includes(-1)) {
    const nextStep = `The state does not have ${address} with exactly these addresses. Write out any that AWS chose, or apply, then run tfmod with the new state.`;
    return { reason: "state-differs", nextStep };
  }
  const isSecret = containsSensitive(value) || containsSensitive(list);
  const wanted = isSecret ? `the order of its ${family.list} in the state` : `this order: ${order?.join(", ")}`;
  return {
    positions,
    isSet: value.kind === "set",
    instruction: `Give ${address} its addresses as a list in ${wanted}.`,
  };
}

function needsState(deployment: Deployment, project: Project): Refusal {
  const nextStep = `Only the state knows the order. Run tfmod fix --unsafe-fixes with --state for ${deploymentsIn(project).describe(deployment)}.`;
  return { reason: "needs-state", nextStep, flags: ["--unsafe-fixes", "--verify"] };
}

/** The workspaces without a state in which the code shows the interface to have several addresses. */
function uncheckedWorkspaces(block: GraphNode, expression: Expression): Deployment[] {
  const probe = (root: ModuleInstance): InstanceValue[] => valuesInInstances(root, block, expression);
  const roots = casesOf(block.path.top, probe);
  const checked = roots.filter(({ deployment }) => deployment?.state).flatMap(probe);
  const isUnchecked = ({ value }: InstanceValue, { assumptions }: Deployment): boolean => {
    if (value.kind === "null" || (isSequence(value) && value.items.length < 2)) return false;
    const gap = firstUnknown(value);
    if (!assumptions) return gap?.kind === "unknown" && gap.cause.kind === "workspace";
    // "Any other workspace" may be no more than one of those that have a state.
    return typeof assumptions.get(WORKSPACE) === "string" || !checked.some((other) => equals(other.value, value));
  };
  return roots.flatMap((root) => {
    const { deployment } = root;
    return deployment?.exceptWorkspaces && probe(root).some((one) => isUnchecked(one, deployment)) ? [deployment] : [];
  });
}

/** What the state asks of each instance of an interface, in every deployment. */
export function reorderingsOf(
  block: GraphNode,
  family: AddressFamily,
  expression: Expression,
): (Reordering | Refusal)[] {
  const { project } = block.path.module;
  const deployments = deploymentsIn(project)
    .of(block.path.top)
    .filter(({ exceptWorkspaces }) => !exceptWorkspaces);
  const reorderings = deployments.flatMap((deployment) =>
    blockInstancesOf(rootInstance(project, deployment), block).map((at) =>
      deployment.state
        ? reorderingOf(block, family, expression, at, deployment.state)
        : needsState(deployment, project),
    ),
  );
  return [...reorderings, ...uncheckedWorkspaces(block, expression).map((other) => needsState(other, project))];
}

import { getAttribute } from "../../src/evaluate/access.ts";
import { containsSensitive, equals, firstUnknown } from "../../src/evaluate/inspect.ts";
import { isSequence, unknown, type Value } from "../../src/evaluate/value.ts";
import type { Expression } from "../../src/hcl/syntax.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import { formatAddress, indexText, resourceTypeAt } from "../../src/terraform/address/address.ts";
import { type Deployment, WORKSPACE } from "../../src/terraform/config/inputs.ts";
import type { Project } from "../../src/terraform/config/project.ts";
import {
  blockInstancesOf,
  casesOf,
  type InstanceValue,
  valuesInInstances,
} from "../../src/terraform/deployments/block-instances.ts";
import { deploymentsIn } from "../../src/terraform/deployments/deployments.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { ModuleInstance, rootInstance } from "../../src/terraform/instances/instance.ts";
import { objectsOf } from "../../src/terraform/state/objects.ts";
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
interface Reordering {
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

/** One instance of an interface, in a deployment that has a state. */
interface DeployedInterface {
  address: string;
  /** The addresses that the code gives it. */
  value: Value;
  /** Its attributes in the state. */
  stored?: Value;
  /** False where the block's instances are unknown, and this one stands in for them. */
  isListed: boolean;
}

/** Resources have the values that the state gives them, for `cidrhost(aws_subnet.a.cidr_block, 10)`. */
export function deployedInterfaces(
  block: GraphNode,
  expression: Expression,
  deployment: Deployment,
): DeployedInterface[] {
  if (!deployment.state) return [];
  const objects = new Map(objectsOf(deployment.state).map((one) => [formatAddress(one.address), one]));
  const resourceValue = (subject: string): Value =>
    objects.get(subject)?.attributes ?? unknown({ kind: "computed", subject });
  const root = new ModuleInstance(block.path.top, { ...deployment, resourceValue });
  return blockInstancesOf(root, block).map(({ instance, key, bindings, whyUnlisted }) => {
    const address = instance.address + block.declaration.address + indexText(key);
    return {
      address,
      value: instance.evaluate(expression, bindings),
      stored: objects.get(address)?.attributes,
      isListed: !whyUnlisted,
    };
  });
}

/** Whether an interface that the state lacks may exist all the same: under an address that it moves from, or to import. */
function mayExistElsewhere({ path, declaration }: GraphNode, { value }: DeployedInterface, state: State): boolean {
  if (path.top.blocksOfKind("import").some(({ text }) => text.includes(declaration.address))) return true;
  const written = value.kind === "null" ? [] : strings(value);
  return objectsOf(state)
    .filter(({ address }) => resourceTypeAt(address) === declaration.type)
    .some(({ attributes }) => {
      const addresses = strings(getAttribute(attributes, "private_ip_list"));
      return !written || !addresses || addresses.some((one) => written.includes(one));
    });
}

function orderOfNew({ address, value }: DeployedInterface): Reordering {
  const instruction = `Give ${address} its addresses as a list, with the primary first.`;
  return { positions: [], isSet: value.kind === "set", isNew: true, instruction };
}

function orderInState(
  { address, value, stored, isListed }: DeployedInterface,
  family: AddressFamily,
): Reordering | Refusal {
  const written = value.kind === "null" ? [] : strings(value);
  if (!written || !isListed) {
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
  const roots = casesOf(block.path.top, probe).toArray();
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
  const reorderings = deployments.flatMap((deployment) => {
    const { state } = deployment;
    if (!state)
      return blockInstancesOf(rootInstance(project, deployment), block).map(() => needsState(deployment, project));
    return deployedInterfaces(block, expression, deployment).map((one) => {
      const isNew = !one.stored && one.isListed && family.isSetOnCreate && !mayExistElsewhere(block, one, state);
      return isNew ? orderOfNew(one) : orderInState(one, family);
    });
  });
  return [...reorderings, ...uncheckedWorkspaces(block, expression).map((other) => needsState(other, project))];
}

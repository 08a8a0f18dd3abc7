import { toText } from "../../evaluate/convert.ts";
import { isSequence, type Value } from "../../evaluate/value.ts";
import { isCall } from "../../hcl/access.ts";
import { type Address, formatAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { ModulePath } from "../../terraform/config/module-path.ts";
import { declarationAt } from "../../terraform/graph/definitions.ts";
import { type GraphNode, nodeAt, reachability } from "../../terraform/graph/graph.ts";
import type { ModuleInstance } from "../../terraform/instances/instance.ts";
import { listText } from "../edits/literals.ts";
import { blocksAlong } from "../moves/blocks-along.ts";
import { isPosition } from "../moves/statements.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { listed } from "../wording.ts";
import { withDescendants } from "./configuration.ts";
import type { Matching } from "./matching.ts";
import { rekeyedSteps } from "./rekeying.ts";
import type { RoutedObject } from "./routed-object.ts";

/** `zone_order = distinct(concat(var.pinned_zones, var.zones))`, in one module instance. */
interface OrderInUse {
  instance: ModuleInstance;
  local: Declaration;
  /** The variable or local that holds the pinned items. */
  input: Declaration;
  pinned: string[];
  /** The list as it is now. */
  keys: string[];
}

function textsIn(value: Value): string[] | undefined {
  const texts =
    isSequence(value) && !value.sensitive ? value.items.map((one) => !one.sensitive && toText(one)) : [false];
  return texts.every((text) => typeof text === "string") ? texts : undefined;
}

function ordersIn(instance: ModuleInstance): OrderInUse[] {
  const { module } = instance;
  const blocks = module.blocksOfKind("locals").filter(({ text }) => text.includes("pinned_"));
  return blocks
    .flatMap((block) => [...module.localsIn(block).values()])
    .flatMap((local) => {
      const node = local.value?.node;
      const joined = node && isCall(node, "distinct") ? node.args[0] : undefined;
      if (!joined || !isCall(joined, "concat")) return [];
      const input = declarationAt(module, joined.args[0]);
      const [pinned, keys] = joined.args.map((list) => textsIn(instance.evaluate(list)));
      return input?.name.includes("pinned_") && pinned && keys ? [{ instance, local, input, pinned, keys }] : [];
    });
}

function nodeOf(top: ModulePath, address: Address): GraphNode | undefined {
  return blocksAlong(top, address)[address.length - 1];
}

/** The objects that take values from an order, and have yet to go from a number to a key. */
function numberedReaders({ instance, local }: OrderInUse, matching: Matching): RoutedObject[] {
  const order = nodeAt(instance.path, local);
  const readsOrder = reachability((node) => node === order);
  const isInOtherInstance = (address: Address): boolean =>
    instance.steps.some(({ block, key }, depth) => {
      const step = address[depth];
      return step?.block === block && step.key !== key && (typeof key === "number" || !isPosition(step.key));
    });
  const rekeyed = [...matching.matches.values()].filter(
    ({ object, to }) => rekeyedSteps(object.renamed, to).length > 0 && !isInOtherInstance(to),
  );
  return [...matching.unmatched, ...rekeyed.map(({ object }) => object)].filter((object) => {
    const { renamed } = object;
    const isNumbered = renamed.some(({ key }) => isPosition(key)) && !isInOtherInstance(renamed);
    const node = isNumbered && nodeOf(instance.top.path, renamed);
    return node && readsOrder(node);
  });
}

/**
 * Whether the pinned items give this deployment's objects other numbers than `count` did. A list that has been edited
 * since it was applied differs from its pinned order too, but then the objects have the values that the code gives.
 */
function renumbers(order: OrderInUse, matching: Matching): boolean {
  const { instance, local, pinned, keys } = order;
  const numbered = [...new Set([...pinned, ...keys])];
  const isOffset = instance.module.files.some(({ text }) => text.includes(`length(${local.address})`));
  const keepsNumbers = keys.every((key, position) => numbered[position] === key);
  if (keepsNumbers && (!isOffset || numbered.length === keys.length)) return false;
  const targets = new Map([...matching.matches.values()].map(({ object, to }) => [object, to]));
  const vacant = new Set([...matching.vacancies.values()].map((address) => nodeOf(instance.top.path, address)));
  return numberedReaders(order, matching).some((object) => {
    const [{ renamed }, to] = [object, targets.get(object)];
    if (!to) return vacant.has(nodeOf(instance.top.path, renamed));
    const hasOtherNumber = rekeyedSteps(renamed, to).some(
      ({ at, index }) => ![-1, index].includes(numbered.indexOf(String(at.at(-1)?.key))),
    );
    return hasOtherNumber || object.differences(matching.describe(to)).length > 0;
  });
}

/** What to set and where, as in `pinned_zones = ["a", "b"] in module.network`. */
function assignmentFor({ instance, input, keys }: Omit<OrderInUse, "local" | "pinned">): string {
  const { caller } = instance;
  const argument = input.kind === "variable" ? caller?.call.argument(input.name) : undefined;
  const passed = caller && argument && declarationAt(caller.call.module, argument.node);
  if (passed) return assignmentFor({ instance: caller.instance, input: passed, keys });
  const module = caller ? formatAddress(instance.steps) : "the root";
  const ofVariable = caller ? `the arguments of ${module}` : "this deployment's variables";
  return `${input.name} = ${listText(keys)} in ${input.local ? `the locals of ${module}` : ofVariable}`;
}

/** What one deployment must do about its pinned orders before it moves, or had better do before its next edit. */
export function checkPinnedOrders(matching: Matching): { wrong?: { at: Address; refusal: Refusal }; notes: string[] } {
  const orders = (matching.code ? withDescendants(matching.code.root).flatMap(ordersIn) : []).filter(
    ({ keys }) => keys.length > 0,
  );
  const assignments = (some: OrderInUse[]): string[] => [...new Set(some.map(assignmentFor))];
  const unset = orders.filter(
    (order) => order.keys.some((key) => !order.pinned.includes(key)) && numberedReaders(order, matching).length > 0,
  );
  const notes = assignments(
    unset.map((order) => ({ ...order, keys: [...new Set([...order.pinned, ...order.keys])] })),
  ).map((assignment) => `Set ${assignment}. Until then, removing an item renumbers the later ones.`);

  const wrong = orders.filter((order) => renumbers(order, matching));
  const [reader] = wrong[0] ? numberedReaders(wrong[0], matching) : [];
  if (!reader) return { notes };
  const why = `the items in ${listed(wrong.map(({ input }) => input.address))} are not this deployment's, so the plan would renumber its objects`;
  const nextStep = `Set ${assignments(wrong).join(", and ")}, and run tfmod moves again. If the list has been edited since it was applied, put it back first.`;
  return {
    wrong: { at: reader.renamed, refusal: refuse("wrong-pinned-order", why, nextStep) },
    notes,
  };
}

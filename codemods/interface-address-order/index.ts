import { defineCodemod } from "../../src/codemod/codemod.ts";
import { resourcesOfType } from "../../src/codemod/search.ts";
import { whyUpdateSpreads } from "../../src/codemod/updates.ts";
import { isSequence } from "../../src/evaluate/value.ts";
import { attributeOf, literalOf } from "../../src/hcl/access.ts";
import type { Expression, Tuple } from "../../src/hcl/syntax.ts";
import { addArgumentAfter, replace, whyUneditable } from "../../src/refactor/edits/block-edits.ts";
import type { Edit } from "../../src/refactor/fix.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Context, Report } from "../../src/refactor/report.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { ignoresChanges } from "../../src/terraform/config/lifecycle.ts";
import { valuesInDeployments } from "../../src/terraform/deployments/block-instances.ts";
import { pathsTo } from "../../src/terraform/deployments/callers.ts";
import { type GraphNode, nodeAt } from "../../src/terraform/graph/graph.ts";
import { traceArgument } from "../../src/terraform/graph/trace.ts";
import { whyUnplannable } from "./empty-state.ts";
import { reportLostPrimary } from "./primary.ts";
import { whyTooOld } from "./provider.ts";
import { ownList, reorder } from "./reorder.ts";
import { type AddressFamily, reorderingsOf, switchByHand } from "./stored-order.ts";

const TYPE = "aws_network_interface";
const FAMILIES: AddressFamily[] = [
  {
    set: "private_ips",
    list: "private_ip_list",
    count: "private_ips_count",
    isSetOnCreate: true,
    caveats: ["From then on, any edit of the list unassigns and reassigns all secondary addresses."],
  },
  {
    set: "ipv6_addresses",
    list: "ipv6_address_list",
    count: "ipv6_address_count",
    isSetOnCreate: false,
    caveats: [
      "From then on, any edit of the list unassigns and reassigns all IPv6 addresses.",
      "The provider ignores the list when it creates an interface, so a new one gets its IPv6 addresses in a second apply.",
    ],
  },
];

export default defineCodemod({
  id: "interface-address-order",
  summary: "A network interface's private_ips is a set, so the written order is ignored",
  trigger: resourcesOfType([TYPE]),
  run(blocks: readonly Declaration[], context: Context): Report[] {
    return blocks
      .filter(({ kind, type }) => kind === "resource" && type === TYPE)
      .flatMap((block) => context.attempt(() => reportsOn(block, context)) ?? []);
  },
});

function reportsOn(block: Declaration, context: Context): Report[] {
  const lostPrimary = reportLostPrimary(block);
  return lostPrimary ? [lostPrimary] : FAMILIES.flatMap((family) => report(block, family, context) ?? []);
}

function report(block: Declaration, family: AddressFamily, context: Context): Report | undefined {
  const expression = block.argument(family.set)?.node;
  if (!expression || block.isSet(`${family.list}_enabled`) || isShort(expression)) return undefined;
  const nodes = pathsTo(block.module).map((path) => nodeAt(path, block));
  if (!nodes.some((node) => mayHaveSeveral(node, family, expression))) return undefined;
  const message = `${family.set} is a set, so the address that is written first need not be the first of ${block.address}.`;
  const found = { block, message, range: attributeOf(block.block, family.set) };
  const edits = whyNot(block, family, nodes) ?? reorderEdits(nodes, family, expression, context);
  if (!Array.isArray(edits)) return { ...found, refusal: edits };
  const refusal =
    nodes.map((node) => whyUnplannable(node, family)).find(Boolean) ?? whyUpdateSpreads(block, switchByHand(family));
  if (refusal) return { ...found, refusal };
  const notes = [...family.caveats];
  if (edits.length > 0) notes.unshift("The addresses are put in the order that the interface really has.");
  const isNew = nodes.some((node) => reorderingsOf(node, family, expression).some((one) => "isNew" in one));
  if (isNew)
    notes.unshift("An interface that is not in the state yet gets the first address of the list as its primary.");
  const updates = [{ resource: block, arguments: [...(isNew ? [family.list] : []), `${family.list}_enabled`] }];
  return { ...found, notes, fix: { edits: [...edits, ...switchToList(block, family)], updates } };
}

function isShort(node: Expression): boolean {
  const inner =
    node.kind === "call" && /^(toset|tolist|compact|distinct|sort)$/.test(node.name) && !node.expand && node.args[0];
  return inner ? isShort(inner) : node.kind === "tuple" && node.items.length < 2;
}

function mayHaveSeveral(node: GraphNode, family: AddressFamily, expression: Expression): boolean {
  const origins = traceArgument(node, family.set);
  if (origins.every(({ scoped, steps }) => steps.length === 0 && isShort(scoped.node))) return false;
  return valuesInDeployments(node, expression).some(
    ({ value }) => value.kind === "unknown" || (isSequence(value) && value.items.length > 1),
  );
}

function whyNot(block: Declaration, family: AddressFamily, nodes: readonly GraphNode[]): Refusal | undefined {
  const byHand = switchByHand(family);
  const flag = block.argument(`${family.list}_enabled`);
  const conflicting = [family.count, family.list].find((name) => block.argument(name));
  if (conflicting || (flag && literalOf(flag.node) === undefined)) {
    return {
      reason: "conflicting-argument",
      nextStep: `Remove ${conflicting ?? `${family.list}_enabled`}, then run tfmod again.`,
    };
  }
  if ([family.set, family.list, `${family.list}_enabled`].some((name) => ignoresChanges(block, name))) {
    return {
      reason: "changes-ignored",
      nextStep: `ignore_changes covers the addresses, so something else may manage them. ${byHand}`,
    };
  }
  if (block.overrides.some((override) => attributeOf(override.block, family.set))) {
    return { reason: "overridden-block", nextStep: `An override file sets ${family.set}. ${byHand}` };
  }
  const closed = [block.file, flag?.file ?? block.file].map((file) => whyUneditable(block, file, byHand));
  return [...closed, ...nodes.map(({ path }) => whyTooOld(path))].find(Boolean);
}

/** The edits that put every written list in the state's order. */
function reorderEdits(
  nodes: readonly GraphNode[],
  family: AddressFamily,
  expression: Expression,
  context: Context,
): Edit[] | Refusal {
  const agreed = new Map<Tuple, string>();
  const edits: Edit[] = [];
  for (const node of nodes) {
    const list = ownList(node, family.set, context);
    for (const reordering of reorderingsOf(node, family, expression)) {
      if ("reason" in reordering) return reordering;
      const { positions, isSet } = reordering;
      const isInOrder = positions.every((from, to) => from === to);
      if (!isSet && (reordering.isNew || (!list && isInOrder))) continue;
      const moves = list && !isSet && (isInOrder ? [] : reorder(list, positions));
      if (!moves) {
        const nextStep = `${reordering.instruction} That leaves the interface as it is, but check what else reads the list. Then run tfmod again.`;
        return { reason: "reorder-by-hand", nextStep };
      }
      const earlier = agreed.get(list.node);
      if (earlier !== undefined && earlier !== positions.join()) {
        const nextStep = "Its instances have different orders. Give each a list of its own, then run tfmod again.";
        return { reason: "orders-differ", nextStep };
      }
      if (earlier === undefined) edits.push(...moves);
      agreed.set(list.node, positions.join());
    }
  }
  return edits;
}

function switchToList(block: Declaration, family: AddressFamily): Edit[] {
  const { file } = block;
  const set = attributeOf(block.block, family.set);
  const flag = block.argument(`${family.list}_enabled`);
  if (!set) return [];
  return [
    replace(file, { start: set.start, end: set.start + set.name.length }, family.list),
    ...(flag
      ? [replace(flag.file, flag.node, "true")]
      : addArgumentAfter(file, block.block, set, `${family.list}_enabled = true`)),
  ];
}

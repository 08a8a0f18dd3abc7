import { blocksUnder } from "../../src/codemod/updates.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import {
  argumentFor,
  dependenciesOf,
  type GraphNode,
  nodesReadBy,
  reaches,
  upstreamOf,
} from "../../src/terraform/graph/graph.ts";
import type { AddressFamily } from "./stored-order.ts";

/** The text of what gives a node its value. */
function sourceText(node: GraphNode): string {
  const given = argumentFor(node);
  return node.isStart ? "" : given ? given.file.slice(given.node) : node.declaration.text;
}

/** In list mode the set is computed, so from empty state no `count` or `for_each` can be worked out from it. */
export function whyUnplannable(networkInterface: GraphNode, { set, list }: AddressFamily): Refusal | undefined {
  // `var.private_ips` is not the attribute.
  const readsSet = new RegExp(String.raw`(?<!\b(var|local))[."]${set}\b`);
  const isInterface = (node: GraphNode): boolean => node === networkInterface;
  const repeated = blocksUnder(networkInterface.path, ["resource", "data", "module"]).find(({ path, declaration }) => {
    const written = declaration.argument("count") ?? declaration.argument("for_each");
    const starts = written ? nodesReadBy(path, written.node) : [];
    if (!written || !reaches(starts, isInterface)) return false;
    const onTheWay = upstreamOf(starts, (node) => (isInterface(node) ? [] : dependenciesOf(node)));
    return (
      readsSet.test(written.file.slice(written.node)) ||
      onTheWay.some((node) => !isInterface(node) && readsSet.test(sourceText(node)) && reaches([node], isInterface))
    );
  });
  if (!repeated) return undefined;
  return {
    reason: "set-needed-at-plan",
    nextStep: `${repeated.declaration.address} is repeated over ${set}, which ${list} leaves unknown until the interface exists. Repeat it over the written addresses instead, then run tfmod again.`,
  };
}

import { tally } from "../../common/tally.ts";
import { type Address, formatAddress, withKey } from "../../terraform/address/address.ts";
import { movesAllInstances } from "../moves/statements.ts";
import type { Match, Matching } from "./matching.ts";

interface AddressPair {
  from: Address;
  to: Address;
}

/** The moves that take an object from one address to the other, from the widest to that of the one instance. */
function generalizations({ from, to }: AddressPair): AddressPair[] {
  const found: AddressPair[] = [];
  for (let pair = { from, to }; pair.from.length > 0 && pair.to.length > 0;) {
    const [old, now] = [pair.from.at(-1), pair.to.at(-1)];
    found.unshift(pair);
    if (old?.key !== now?.key) break;
    if (!movesAllInstances(pair))
      found.unshift({ from: withKey(pair.from, undefined), to: withKey(pair.to, undefined) });
    if (old?.block !== now?.block) break;
    pair = { from: pair.from.slice(0, -1), to: pair.to.slice(0, -1) };
  }
  return found;
}

/** How many of some addresses lie at or in each instance and each block. */
function countBelow(addresses: Iterable<Address>): Map<string, number> {
  const holdersOf = (address: Address): string[] => {
    const starts = address.map((_, depth) => address.slice(0, depth + 1));
    return [...new Set(starts.flatMap((start) => [start, withKey(start, undefined)].map(formatAddress)))];
  };
  return tally([...addresses].flatMap(holdersOf));
}

/** One move for a whole block or module call, where all of its objects go the same way. It then suits any deployment. */
export function widestMoves(matching: Matching, lacking: readonly Match[]): AddressPair[] {
  const idOf = ({ from, to }: AddressPair): string => `${formatAddress(from)} ${formatAddress(to)}`;
  const options = lacking.map(({ object, to }) => generalizations({ from: object.arrival, to }));
  const takers = tally(options.flat().map(idOf));
  const before = countBelow(matching.objects.map(({ arrival }) => arrival));
  const after = countBelow([...matching.matches.values()].map(({ to }) => to));

  // Terraform rejects a move from something that the code still has.
  const isGone = (pair: AddressPair): boolean =>
    (movesAllInstances(pair) ? matching.code?.siteOf(pair.from) : matching.code?.declares(pair.from)) === false;
  const takesAll = (pair: AddressPair): boolean => {
    const count = takers.get(idOf(pair));
    return before.get(formatAddress(pair.from)) === count && after.get(formatAddress(pair.to)) === count;
  };
  const chosen = options.map(
    (all) =>
      all.find((pair) => takesAll(pair) && isGone(pair) && !matching.removed.areEscapedBy(pair)) ??
      (all.at(-1) as AddressPair),
  );
  return [...new Map(chosen.map((pair) => [idOf(pair), pair])).values()];
}

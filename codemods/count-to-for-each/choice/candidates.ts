import { type Count, countOf } from "../../../src/refactor/count/count.ts";
import { type IndexLookup, isOptional } from "../../../src/refactor/count/index-lookups.ts";
import { lengthId } from "../../../src/refactor/count/lists.ts";
import { Rank } from "../../../src/refactor/name-meanings.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { declaredType } from "./declared-types.ts";
import { itemLookupsOf, leadersOf } from "./item-lookups.ts";
import { keyOptions } from "./key-options.ts";

/**
 * The leaders and the lists that may key a block, best first. `isDirected` says that it has a `tfmod-key` comment.
 * Ranking a list evaluates it in its callers, so that waits until the candidates before it have failed.
 */
export function* keyCandidates(
  block: Declaration,
  count: Count,
  isDirected: boolean,
): Generator<Declaration | IndexLookup[]> {
  const leaders = isDirected ? [] : leadersOf(block, count);
  const isInStep = (leader: Declaration): boolean => countOf(leader)?.sizeId === count.sizeId;
  yield* leaders.filter(isInStep);

  const lists = itemLookupsOf(block, count);
  const isCounted = ([lookup]: IndexLookup[]): boolean =>
    !!lookup && count.lengths.has(lengthId(block.module, lookup.collection.list));
  const [counted, parallel] = [lists.filter(isCounted), lists.filter((one) => !isCounted(one))];
  const rankOfList = (lookups: IndexLookup[]): number => keyOptions(block, lookups)[0]?.rank ?? Rank.setting;
  const isNaming = (lookups: IndexLookup[]): boolean => !lookups.every(isOptional) && rankOfList(lookups) === Rank.name;
  // Beside a list of ports or zones, a list of names says better which instance is which.
  const isOutranked = parallel.length > 0 && counted.every((lookups) => rankOfList(lookups) < Rank.identity);
  const named = isOutranked ? parallel.filter(isNaming) : [];
  yield* named;
  // Beside `var.hosts[*].mac` and `var.hosts[*].name`, `var.hosts` has the whole item.
  const whole = counted.find(
    (lookups) =>
      lookups.length > (counted[0]?.length ?? 0) &&
      lookups.every(({ steps, collection }) => steps && declaredType(block.module, collection.list)?.kind === "list"),
  );
  yield* whole ? new Set([whole, ...counted]) : counted;
  yield* leaders.filter((leader) => !isInStep(leader));

  // A list that `element()` may cycle through stands in for the counted one only if it is plainly one of identities.
  const standsIn = (lookups: IndexLookup[]): boolean =>
    counted.length === 0 || lookups.some(({ wraps }) => !wraps) || rankOfList(lookups) >= Rank.identity;
  // Names that cannot be used are no reason to settle for their zone IDs, which two of them may come to share.
  const needsName = !isDirected && counted.some(isNaming);
  yield* parallel.filter((one) => !named.includes(one) && (!needsName || isNaming(one)) && standsIn(one));
}

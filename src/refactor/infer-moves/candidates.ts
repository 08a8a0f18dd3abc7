import { tally } from "../../common/tally.ts";
import { type Address, formatAddress, resourceTypeAt } from "../../terraform/address/address.ts";
import type { Match, Matching } from "./matching.ts";
import type { RoutedObject } from "./routed-object.ts";

/** Instances without an object whose known values are all the same, and the unmatched objects that have those values. */
export interface CandidateGroup {
  instances: Address[];
  objects: Set<RoutedObject>;
  /** More of their values will be known once other instances have their objects. */
  isAwaiting: boolean;
}

export class Candidates {
  readonly groups: CandidateGroup[];
  private readonly byInstance = new Map<string, CandidateGroup>();

  constructor(matching: Matching) {
    const types = new Set([...matching.unmatched].map(({ address }) => resourceTypeAt(address)));
    const groups = new Map<string, CandidateGroup>();
    for (const [text, address] of matching.vacancies) {
      if (!types.has(resourceTypeAt(address))) continue;
      const description = matching.describe(address);
      const isAwaiting = description.awaited.length > 0;
      const signature = JSON.stringify([description.leaves.toSorted(), description.unset.toSorted(), isAwaiting]);
      const group = groups.getOrInsertComputed(signature, () => {
        const fewest = description.leaves
          .map((leaf) => matching.holdersOf(leaf))
          .reduce((a, b) => (b.length < a.length ? b : a));
        const objects = fewest.filter(
          (one) => matching.unmatched.has(one) && one.differences(description).length === 0,
        );
        return { instances: [], objects: new Set(objects), isAwaiting };
      });
      group.instances.push(address);
      this.byInstance.set(text, group);
    }
    this.groups = [...groups.values()];
  }

  of(instance: string): CandidateGroup | undefined {
    return this.byInstance.get(instance);
  }
}

/** The proposed matches whose object and instance no other match claims. */
export function unrivalled(proposed: readonly Match[]): Match[] {
  const claims = tally(proposed.flatMap(({ object, to }) => [object, formatAddress(to)]));
  return proposed.filter(({ object, to }) => claims.get(object) === 1 && claims.get(formatAddress(to)) === 1);
}

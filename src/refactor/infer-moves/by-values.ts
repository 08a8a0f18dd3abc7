import { type CandidateGroup, type Candidates, unrivalled } from "./candidates.ts";
import { type Description, leafAt } from "./leaves.ts";
import type { Match, Matching } from "./matching.ts";
import type { RoutedObject } from "./routed-object.ts";

/** Each instance that only one object fits, where that object fits no other instance of these groups. */
function onlyFits(groups: readonly CandidateGroup[]): Match[] {
  const fitted = new Map<RoutedObject, number>();
  for (const { objects, instances } of groups) {
    for (const object of objects) fitted.set(object, (fitted.get(object) ?? 0) + instances.length);
  }
  return groups.flatMap(({ objects, instances: [to] }): Match[] => {
    const [object] = objects;
    return to && object && objects.size === 1 && fitted.get(object) === 1 ? [{ object, to, evidence: "values" }] : [];
  });
}

export function matchByValues(_matching: Matching, { groups }: Candidates): Match[] {
  return onlyFits(groups.filter(({ isAwaiting }) => !isAwaiting));
}

/** The candidates for an instance that a reader's object names, as a subnet's `vpc_id` names the VPC with that `id`. */
function namedBy(
  reader: RoutedObject,
  { instance, attribute = "", path }: Description["awaited"][number],
  matching: Matching,
  candidates: Candidates,
): RoutedObject[] {
  const holders = reader.textsAt(path).flatMap((text) => matching.holdersOf(leafAt(attribute, text)));
  return holders.filter((object) => candidates.of(instance)?.objects.has(object));
}

/** The references that are alone at their path. In `[a.id, b.id]`, which may be a set, no value is known to be `a`'s. */
function plainReferences({ awaited }: Description): Description["awaited"] {
  const byPath = Map.groupBy(awaited, (one) => one.path);
  return [...byPath.values()].flatMap((all) => (all.length === 1 && all[0]?.attribute ? all : []));
}

/**
 * A NAT gateway is told by its subnet while its Elastic IP is still one of several alike. It is not matched if what it
 * reads is new, since it is then new itself.
 */
export function matchByKnownValues(matching: Matching, candidates: Candidates): Match[] {
  return onlyFits(candidates.groups.filter(({ isAwaiting }) => isAwaiting)).filter(({ object, to }) => {
    const description = matching.describe(to);
    return (
      description.awaited.every(({ instance }) => candidates.of(instance)?.objects.size) &&
      plainReferences(description).every((one) => namedBy(object, one, matching, candidates).length > 0)
    );
  });
}

/** Tells apart objects that look alike by what reads them: that NAT gateway holds the ID of one Elastic IP. */
export function matchByReaders(matching: Matching, candidates: Candidates): Match[] {
  if (!candidates.groups.some(({ objects }) => objects.size > 0)) return [];
  const named = new Map<string, Set<RoutedObject>>();
  for (const { object: reader, to } of matching.matches.values()) {
    for (const reference of plainReferences(matching.describe(to))) {
      const [object, rival] = namedBy(reader, reference, matching, candidates);
      if (object && !rival) named.getOrInsert(reference.instance, new Set()).add(object);
    }
  }
  return unrivalled(
    [...named].flatMap(([instance, objects]) => {
      const to = matching.vacancies.get(instance);
      return to ? [...objects].map((object): Match => ({ object, to, evidence: "readers" })) : [];
    }),
  );
}

import { type Address, formatAddress, lastKey } from "../../terraform/address/address.ts";
import { type CandidateGroup, type Candidates, unrivalled } from "./candidates.ts";
import type { Match, Matching } from "./matching.ts";
import { withoutLastKey } from "./rekeying.ts";

/** What an old and a new address must have in common. Nothing where it does not apply. */
interface Likeness {
  ofOld(address: Address): string | undefined;
  ofNew(address: Address): string | undefined;
}

const moduleOf = (address: Address): string => formatAddress(address.slice(0, -1));
const nameAndKey = (address: Address): string => formatAddress(address.slice(-1));

/** The same name and key, in the module instance that all the matched objects of the old one went to. */
function inMovedModule(matching: Matching): Likeness {
  const destinations = new Map<string, Set<string>>();
  for (const { object, to } of matching.matches.values()) {
    destinations.getOrInsert(moduleOf(object.renamed), new Set()).add(moduleOf(to));
  }
  const ofOld = (address: Address): string | undefined => {
    const [module, other] = destinations.get(moduleOf(address)) ?? [];
    return module === undefined || other !== undefined ? undefined : `${module} ${nameAndKey(address)}`;
  };
  return { ofOld, ofNew: (address) => `${moduleOf(address)} ${nameAndKey(address)}` };
}

/** The same key, where all of `aws_vpc.old[KEY]` has become `aws_vpc.new[KEY]`. */
function inRenamedBlock({ objects, instances }: CandidateGroup): Likeness {
  const old = Array.from(objects, ({ renamed }) => renamed);
  const isOneBlock = (all: readonly Address[]): boolean => new Set(all.map(withoutLastKey)).size === 1;
  const applies = old.length === instances.length && isOneBlock(old) && isOneBlock(instances);
  const keyOf = (address: Address): string | undefined => (applies ? JSON.stringify(lastKey(address)) : undefined);
  return { ofOld: keyOf, ofNew: keyOf };
}

function alike({ objects, instances }: CandidateGroup, { ofOld, ofNew }: Likeness): Match[] {
  const byName = Map.groupBy(objects, (object) => ofOld(object.renamed));
  byName.delete(undefined);
  return instances.flatMap((to): Match[] => {
    const [object, rival] = byName.get(ofNew(to)) ?? [];
    return object && !rival ? [{ object, to, evidence: "names" }] : [];
  });
}

/** Among objects with equal values, those that have kept their name or their key. */
export function matchByNames(matching: Matching, candidates: Candidates): Match[] {
  const groups = candidates.groups.filter(({ isAwaiting }) => !isAwaiting);
  const inModule = inMovedModule(matching);
  const likenesses: ((group: CandidateGroup) => Likeness)[] = [
    () => inModule,
    () => ({ ofOld: nameAndKey, ofNew: nameAndKey }),
    inRenamedBlock,
  ];
  for (const likenessFor of likenesses) {
    const found = unrivalled(groups.flatMap((group) => alike(group, likenessFor(group))));
    if (found.length > 0) return found;
  }
  return [];
}

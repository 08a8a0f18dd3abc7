import { type Address, blockPath, formatAddress, resourceTypeAt } from "../../terraform/address/address.ts";
import { isRekeying } from "../moves/statements.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { listed } from "../wording.ts";
import { isOfAnotherItem } from "./by-order.ts";
import { type CandidateGroup, Candidates } from "./candidates.ts";
import type { Matching } from "./matching.ts";
import type { RoutedObject } from "./routed-object.ts";

/** To say which instance comes nearest, an object is compared with at most this many. */
const MAX_COMPARED = 50;
const BY_HAND = "Write its moved block by hand, and run tfmod moves again.";

/** An object that has no instance, or the wrong one. */
export interface Leftover {
  object: RoutedObject;
  /** An instance that it may belong to. Not set for an object that seems to have been removed on purpose. */
  near?: Address;
  refusal: Refusal;
}

function ambiguous(object: RoutedObject, groups: readonly CandidateGroup[], matching: Matching): Leftover {
  const some = groups.flatMap(({ instances }) => instances.slice(0, MAX_COMPARED));
  const near = some[0] as Address;
  const [only] = groups;
  const awaited = some.length === 1 && only?.objects.size === 1 && matching.describe(near).awaited[0]?.instance;
  const rivals = (only?.objects.size ?? 1) - 1;
  const others = rivals > 0 ? `, and so ${rivals === 1 ? "has 1 other object" : `have ${rivals} other objects`}` : "";
  const count = groups.reduce((sum, { instances }) => sum + instances.length, 0);
  const names = count > some.length ? `${formatAddress(near)} and ${count - 1} more` : listed(some.map(formatAddress));
  const why = awaited
    ? `it has the known values of ${names}, but that reads ${awaited}, which has no object either`
    : `it has the known values of ${names}${others}`;
  return { object, near, refusal: refuse("ambiguous-match", why, BY_HAND) };
}

function unlike(object: RoutedObject, sameType: readonly Address[], matching: Matching): Leftover {
  const { renamed } = object;
  const [nearest] = sameType
    .slice(0, MAX_COMPARED)
    .map((address) => ({ address, names: object.differences(matching.describe(address)) }))
    .sort((a, b) => a.names.length - b.names.length);
  const unlisted = matching.snapshot.isPlanWhole ? undefined : matching.code?.whyUnknown(renamed);
  if (unlisted) {
    const nextStep = "Pass the deployment's values with --var-file, --var or --workspace, or let tfmod moves plan.";
    return { object, near: renamed, refusal: refuse("no-match", unlisted, nextStep) };
  }
  const why = nearest
    ? `the nearest new instance, ${formatAddress(nearest.address)}, differs in ${listed(nearest.names)}`
    : `the code has no new ${resourceTypeAt(renamed)}`;
  const nextStep = "Unless it is to be destroyed, write its moved block by hand, and run tfmod moves again.";
  return { object, near: nearest?.address, refusal: refuse("no-match", why, nextStep) };
}

/** `apply -refresh-only` skips the guard, and stores the moves even where they are wrong. */
function wronglyMoved(matching: Matching): Leftover[] {
  if (matching.closedGuards.length === 0) return [];
  const rekeyed = matching.graph.statements.filter(({ move }) => isRekeying(move));
  const blocks = new Set(rekeyed.map(({ to }) => to.map(({ block }) => block).join(".")));
  const isRekeyed = (to: Address): boolean => to.some((_, depth) => blocks.has(blockPath(to.slice(0, depth + 1))));
  const why = "its values are those of another item, as after an apply that skipped the guard";
  const nextStep = "Put each object under its own key with terraform state mv, and run tfmod moves again.";
  return [...matching.matches.values()]
    .filter(({ object, to, evidence }) => evidence === "code" && isRekeyed(to) && isOfAnotherItem(matching, object, to))
    .map(({ object, to }) => ({ object, near: to, refusal: refuse("no-match", why, nextStep) }));
}

/** Each object that the next plan would still destroy, with the reason. */
export function leftoversOf(matching: Matching): Leftover[] {
  const groupsByObject = new Map<RoutedObject, CandidateGroup[]>();
  for (const group of new Candidates(matching).groups) {
    for (const object of group.objects) groupsByObject.getOrInsert(object, []).push(group);
  }
  const byBlock = Map.groupBy(matching.vacancies.values(), blockPath);
  const byType = Map.groupBy(matching.vacancies.values(), resourceTypeAt);
  const unmatched = [...matching.unmatched].map((object) => {
    const { renamed } = object;
    const groups = groupsByObject.get(object);
    const sameType = byBlock.get(blockPath(renamed)) ?? byType.get(resourceTypeAt(renamed)) ?? [];
    return groups ? ambiguous(object, groups, matching) : unlike(object, sameType, matching);
  });
  return [...unmatched, ...wronglyMoved(matching)];
}

/** Whether an object may yet belong to an instance, so that the guard must go on stopping the plan. */
export function isUndecided({ near }: Leftover): boolean {
  return near !== undefined;
}

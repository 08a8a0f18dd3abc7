import { literalOf } from "../../hcl/access.ts";
import { type Declaration, isRepeated } from "../../terraform/config/declaration.ts";
import { isReadOnDestroy, lifecycleArgument } from "../../terraform/config/lifecycle.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Reference, referencesIn } from "../../terraform/config/references.ts";
import { namedOutput } from "../../terraform/graph/graph.ts";
import { isOnlyRoot } from "../boundary/callers.ts";
import { isDependency, mayHoldDataSource, replaceReference, requireUnbound } from "../boundary/references.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { addDependencies, replace } from "../edits/block-edits.ts";
import { isTrigger } from "../edits/block-references.ts";
import type { Edit } from "../fix.ts";
import { placeIn } from "../wording.ts";
import type { Crossing, Read } from "./crossings.ts";
import { anyWaitsFor, newlyAwaited, readsTheWorld } from "./waits.ts";

/** Names that mean the same in every module. */
const SAME_EVERYWHERE = /^((count|each|self|terraform|tofu)\.|path\.(root|cwd)$)/;

/** The references by which the extracted blocks read what stays behind, and the edits for those that need no variable. */
export function inwardReferences(module: Module, members: ReadonlySet<Declaration>): [Reference[], Edit[]] {
  const outside = [...members].flatMap(referencesIn).filter(({ address }) => {
    const target = module.declaration(address);
    return !SAME_EVERYWHERE.test(address) && !(target && members.has(target));
  });
  const isLate = (one: Reference): boolean => one.address === "path.module" && isReadOnDestroy(one);
  const edits = outside.filter(isLate).map(({ holder, file, node }) => {
    if (isOnlyRoot(module)) return replace(file, node, "path.root");
    const why = `A destroy provisioner of ${holder.address} reads path.module, and cannot read a variable in its place.`;
    throw new RefusalError("cannot-cross", why, `Leave ${holder.address} out.`);
  });
  return [outside.filter((one) => !isLate(one)), edits];
}

/** OpenTofu allows locals in a backend, in a call's `source` and in a provider's `for_each`. */
function isReadByInit({ holder: { kind }, attribute: { name } }: Reference): boolean {
  if (kind === "module") return name === "source" || name === "version";
  return kind === "terraform" || (kind === "provider" && name === "for_each");
}

function requireCrossable(module: Module, reference: Reference): void {
  const { address, attribute, file, node } = reference;
  const holder = module.owner(reference.holder).address;
  const together = `Extract both ${holder} and ${address}, or neither.`;
  if (isTrigger(reference)) {
    const why = `The replace_triggered_by of ${holder} names ${address}, and can only name a resource of its own module.`;
    throw new RefusalError("cannot-cross", why, together);
  }
  if (address.startsWith("action.") && !module.declaration(address)) {
    throw new RefusalError("cannot-cross", `${holder} triggers an action of this module.`, `Leave ${holder} out.`);
  }
  if (isReadByInit(reference)) {
    const why = `${placeIn(module, file, node)} needs ${address} during init, when no module's output has a value.`;
    throw new RefusalError("cannot-cross", why, `Leave ${address} out.`);
  }
  if (attribute.name === "expect_failures") {
    const why = `The test at ${placeIn(module, file, node)} expects ${address} to fail, and cannot name it in a child module.`;
    throw new RefusalError("cannot-cross", why, `Leave ${address} out.`);
  }
}

/** `module.a[0].id` waits for one output, and `module.a[*].id` for the whole module. */
function requireHarmlessWait(module: Module, { target }: Crossing, { reference }: Read): void {
  if (target?.kind !== "module" || !isRepeated(target)) return;
  if (namedOutput(reference.node, reference.parents) === undefined) return;
  const holder = module.owner(reference.holder);
  const nextStep = `Extract both ${holder.address} and ${target.address}, or neither.`;
  const subject = `${holder.address} would come to wait for all of ${target.address}`;
  if (anyWaitsFor([target], holder)) {
    throw new RefusalError("dependency-cycle", `${subject}, which waits for it.`, nextStep);
  }
  const spreads = module
    .declarations("resource")
    .filter((resource) => literalOf(lifecycleArgument(resource, "create_before_destroy")?.node) === true);
  if (anyWaitsFor(spreads, holder)) {
    throw new RefusalError("cannot-cross", `${subject}, and create_before_destroy would spread there.`, nextStep);
  }
}

/** Whether a data source needs a `depends_on` to be read no earlier than before. Refuses where it would be read later. */
function needsWait(module: Module, { target }: Crossing, { reference }: Read): boolean {
  const reader = module.owner(reference.holder);
  if (!target?.type) return false;
  const isListed = isDependency(reference);
  if (isListed ? !mayHoldDataSource(reader) : !readsTheWorld(reader) || target.kind !== "resource") return false;
  const added = newlyAwaited(reader, target);
  if (added === undefined && (isListed || (reader === reference.holder && !reader.file.isJson))) return !isListed;
  const subject = reader.kind === "data" ? reader.address : `A data source in ${reader.address}`;
  throw new RefusalError(
    "deferred-read",
    `${subject} waits for changes to ${target.address}. From another module it would also wait for ${added ?? "more"}.`,
    `Extract both ${reader.address} and ${target.address}, or neither.`,
  );
}

/** The edits that make some references read their variables or outputs. `texts` has each crossing's new reference. */
export function rewriteReads(module: Module, texts: ReadonlyMap<Crossing, string>): Edit[] {
  const edits: Edit[] = [];
  const waits = new Map<Declaration, string[]>();
  for (const [crossing, text] of texts) {
    const waitsAlready = crossing.reads.map(({ reference }) => isDependency(reference) && reference.holder);
    for (const read of crossing.reads) {
      const { reference, replaced, dropped } = read;
      requireCrossable(module, reference);
      requireUnbound(reference, text.split(".")[0]!);
      requireHarmlessWait(module, crossing, read);
      if (needsWait(module, crossing, read) && !waitsAlready.includes(reference.holder)) {
        waits.getOrInsert(reference.holder, []).push(text);
      }
      edits.push(replaceReference(reference, replaced, text));
      if (dropped) edits.push(replace(reference.file, dropped, ""));
    }
  }
  return [...edits, ...[...waits].flatMap(([reader, added]) => addDependencies(reader, [...new Set(added)]))];
}

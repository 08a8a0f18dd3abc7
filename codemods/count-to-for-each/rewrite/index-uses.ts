import { attributeOf, literalOf } from "../../../src/hcl/access.ts";
import { type IndexLookup, indexLookupsOf, indexUses } from "../../../src/refactor/count/index-lookups.ts";
import type { Step } from "../../../src/refactor/count/lists.ts";
import { isTrigger } from "../../../src/refactor/edits/block-references.ts";
import { haveSameKeys } from "../../../src/refactor/keys/key-source.ts";
import { type Refusal, refuse } from "../../../src/refactor/refusal.ts";
import type { Declaration } from "../../../src/terraform/config/declaration.ts";
import { addressesIn, type Reference, referencesIn } from "../../../src/terraform/config/references.ts";
import type { KeyCode } from "./key-code.ts";

/** What one `count.index` is for. */
export type IndexUse = { use: Reference } & (
  | { kind: "position" }
  /** The lookup of this instance's item, or of its key. */
  | { kind: "item" | "key"; lookup: IndexLookup; steps: Step[] }
  /** The lookup of the instance of another block that has this instance's key. */
  | { kind: "partner"; lookup: IndexLookup; steps: Step[]; partner: Declaration }
);

/** A data source waits for the apply of a resource that it names, though not of one that it reads through a local. */
export function mayName(block: Declaration, other: Declaration): boolean {
  return (
    block.kind !== "data" ||
    other.kind !== "resource" ||
    referencesIn(block).some(({ address }) => address === other.address)
  );
}

/** Why a data source cannot take the code that its `for_each` would copy out of locals. */
export function deferralRefusal({ conversion: { block, count, source } }: KeyCode): Refusal | undefined {
  const copied =
    block.kind === "data" ? [source.selector.list, ...count.conditions.map(({ test }) => test), count.size] : [];
  const named = copied
    .flatMap(({ node }) => addressesIn(node))
    .flatMap(({ address }) => block.module.declaration(address) ?? []);
  const resource = named.find((other) => !mayName(block, other));
  const why = `for_each would name ${resource?.address}, and so put off reading it until apply`;
  return (
    resource &&
    refuse("deferred-read", why, "Put the list and its conditions in locals of their own, and count over those.")
  );
}

function classify(code: KeyCode, use: Reference, lookups: readonly IndexLookup[]): IndexUse {
  const { block, source, count } = code.conversion;
  for (const lookup of lookups) {
    const { steps, block: partner, isPadded } = lookup;
    if (!steps) continue;
    const other = partner && code.context.codes.get(partner)?.conversion;
    // `element()` starts over where the other block has fewer instances, and a key would not.
    const mayWrap = lookup.wraps && other?.isLimited && other.count.sizeId !== count.sizeId;
    if (partner && haveSameKeys(source, other?.source) && !isPadded && !mayWrap && mayName(block, partner))
      return { kind: "partner", use, lookup, steps, partner };
    if (lookup.collection.id !== source.selector.id || (isPadded && !code.hasStringItems)) continue;
    return { kind: lookup.isKey || code.hasStringItems ? "key" : "item", use, lookup, steps };
  }
  return { kind: "position", use };
}

export function indexUsesOf(code: KeyCode): IndexUse[] {
  const { block } = code.conversion;
  const lookups = indexLookupsOf(block);
  return indexUses(block).map((use) =>
    classify(
      code,
      use,
      lookups.filter((lookup) => lookup.use === use),
    ),
  );
}

/** Whether a reference is read when the instance is destroyed, by a provisioner or the connection that it shares. */
function isReadOnDestroy({ blocks: [outer], holder }: Reference): boolean {
  const candidates = outer?.type === "connection" ? holder.block.blocks : outer ? [outer] : [];
  return candidates.some((block) => {
    const when = block.type === "provisioner" ? attributeOf(block, "when")?.value : undefined;
    return when?.kind === "variable" ? when.name === "destroy" : literalOf(when) === "destroy";
  });
}

/** Why a use cannot be written with `each`. */
export function useRefusal({ kind, use }: IndexUse): Refusal | undefined {
  if (isReadOnDestroy(use)) {
    return refuse(
      "index-on-destroy",
      "a destroy provisioner reads count.index, and could only be given the key",
      "Have the provisioner read what it needs from self.",
    );
  }
  if (isTrigger(use) && kind !== "partner") {
    const why = "replace_triggered_by takes count.index into a block with other keys, and accepts no lookup";
    return refuse("fixed-index-needed", why, "Key the other block by the same list first.");
  }
  return undefined;
}

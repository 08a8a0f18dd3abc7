import { attributeOf, type Declaration, literalOf } from "../../../src/terraform/declaration.ts";
import { addressesIn, type Reference, referencesIn } from "../../../src/terraform/references.ts";
import { type Obstacle, obstacle } from "../obstacle.ts";
import type { Step } from "../shape/lists.ts";
import { indexUses, type ItemPick, picksOf } from "../shape/picks.ts";
import { haveSameKeys } from "../source.ts";
import type { KeyCode } from "./key-code.ts";

/** What one `count.index` is for. */
export type IndexUse = { use: Reference } & (
  | { kind: "position" }
  /** The lookup of this instance's item, or of its key. */
  | { kind: "item" | "key"; pick: ItemPick; steps: Step[] }
  /** The lookup of the instance of another block that has this instance's key. */
  | { kind: "partner"; pick: ItemPick; steps: Step[]; partner: Declaration }
);

/** A data source that names a resource is read only after that is applied. One that reaches it through a local is not. */
export function mayName(block: Declaration, other: Declaration): boolean {
  return (
    block.kind !== "data" ||
    other.kind !== "resource" ||
    referencesIn(block).some(({ address }) => address === other.address)
  );
}

/** Why a data source cannot take the code that its `for_each` would copy out of locals. */
export function deferralObstacle({ conversion: { block, count, source } }: KeyCode): Obstacle | undefined {
  const copied = block.kind === "data" ? [source.column.list, ...count.guards.map(({ test }) => test), count.size] : [];
  const named = copied
    .flatMap(({ node }) => addressesIn(node))
    .flatMap(({ address }) => block.module.declaration(address) ?? []);
  const resource = named.find((other) => !mayName(block, other));
  const why = `for_each would name ${resource?.address}, and so put off reading it until apply`;
  return (
    resource &&
    obstacle("deferred-read", why, "Put the list and its conditions in locals of their own, and count over those.")
  );
}

function classify(code: KeyCode, use: Reference, picks: readonly ItemPick[]): IndexUse {
  const { block, source, count } = code.conversion;
  for (const pick of picks) {
    const { steps, block: partner, isPadded } = pick;
    if (!steps) continue;
    const other = partner && code.desk.codes.get(partner)?.conversion;
    // `element()` starts over where the other block has fewer instances, and a key would not.
    const mayWrap = pick.wraps && other?.isLimited && other.count.sizeId !== count.sizeId;
    if (partner && haveSameKeys(source, other?.source) && !isPadded && !mayWrap && mayName(block, partner))
      return { kind: "partner", use, pick, steps, partner };
    if (pick.collection.id !== source.column.id || (isPadded && !code.hasStringItems)) continue;
    return { kind: pick.isKey || code.hasStringItems ? "key" : "item", use, pick, steps };
  }
  return { kind: "position", use };
}

export function indexUsesOf(code: KeyCode): IndexUse[] {
  const { block } = code.conversion;
  const picks = picksOf(block);
  return indexUses(block).map((use) =>
    classify(
      code,
      use,
      picks.filter((pick) => pick.use === use),
    ),
  );
}

export function isTrigger({ attribute, blocks }: Reference): boolean {
  return attribute.name === "replace_triggered_by" && blocks[0]?.type === "lifecycle";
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
export function useObstacle({ kind, use }: IndexUse): Obstacle | undefined {
  if (isReadOnDestroy(use)) {
    return obstacle(
      "index-on-destroy",
      "a destroy provisioner reads count.index, and could only be given the key",
      "Have the provisioner read what it needs from self.",
    );
  }
  if (isTrigger(use) && kind !== "partner") {
    const why = "replace_triggered_by takes count.index into a block with other keys, and accepts no lookup";
    return obstacle("fixed-index-needed", why, "Key the other block by the same list first.");
  }
  return undefined;
}

import type { Declaration } from "../../terraform/config/declaration.ts";
import { referencesIn } from "../../terraform/config/references.ts";
import { whyFixedInPlace } from "../boundary/operands.ts";
import { isDependency } from "../boundary/references.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { isGuard } from "../moves/guard.ts";
import type { Uses } from "../uses.ts";
import { readsTheWorld } from "./waits.ts";

const MOVABLE_KINDS = new Set(["resource", "data", "ephemeral", "module", "locals"]);

export function isForTofuOnly({ file }: Declaration): boolean {
  return file.path.endsWith(".tofu");
}

export function whyImmovable(block: Declaration): RefusalError | undefined {
  const { address } = block;
  if (!MOVABLE_KINDS.has(block.kind)) {
    const nextStep = "Name resources, data sources, calls or locals. tfmod writes the variables and outputs.";
    return new RefusalError("cannot-cross", `${address} is part of the module's interface.`, nextStep);
  }
  if (isGuard(address)) {
    return new RefusalError("cannot-cross", `${address} must stay beside the moves that it guards.`, "Leave it out.");
  }
  return whyFixedInPlace(block);
}

/** Whether a data source would be read at another time if it left some resource behind. */
function isTiedToOutside(source: Declaration, members: ReadonlySet<Declaration>): boolean {
  return referencesIn(source).some((reference) => {
    const target = source.module.declaration(reference.address);
    if (!target?.type || members.has(target)) return false;
    return isDependency(reference) || (target.kind === "resource" && readsTheWorld(source));
  });
}

/** The named blocks, and the locals and data sources that only they use. `isWelcome` can keep one of those back. */
export function withCompanions(
  named: readonly Declaration[],
  uses: Uses,
  isWelcome: (companion: Declaration) => boolean,
): Set<Declaration> {
  const members = new Set(named);
  const goesAlong = (block: Declaration): boolean =>
    (block.local !== undefined || block.kind === "data" || block.kind === "ephemeral") &&
    uses.referencesTo(block.address).every(({ holder }) => members.has(uses.module.owner(holder))) &&
    !whyImmovable(block) &&
    isWelcome(block) &&
    !(block.kind === "data" && isTiedToOutside(block, members));
  // A local with two readers is looked at again when the second of them joins.
  for (const member of members) {
    for (const address of new Set(referencesIn(member).map((reference) => reference.address))) {
      const read = uses.module.declaration(address);
      if (read && !members.has(read) && goesAlong(read)) members.add(read);
    }
  }
  return members;
}

import { SourceError } from "../../hcl/source-error.ts";
import { formatAddress, lastKey, parseAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { referencesIn } from "../../terraform/config/references.ts";
import { readsTheWorld } from "../boundary/deferred-reads.ts";
import { Refused } from "../boundary/refused.ts";
import { isDependency, type Uses } from "../boundary/uses.ts";
import { isGuard } from "../moves/guard.ts";

const MOVABLE_KINDS = new Set(["resource", "data", "ephemeral", "module", "locals"]);

/** The block or the local that an operand names. */
export function declarationNamed(module: Module, text: string): Declaration {
  const address = parseAddress(text);
  if (address?.length !== 1 || lastKey(address) !== undefined) {
    throw new SourceError(module.dir, `${text} is not the address of a whole block, such as aws_vpc.main or module.db`);
  }
  const declaration = module.declaration(formatAddress(address));
  if (declaration) return declaration;
  throw new SourceError(module.dir, `${text} is not declared in this folder; --dir names another`);
}

export function isForTofuOnly({ file }: Declaration): boolean {
  return file.path.endsWith(".tofu");
}

export function whyImmovable(block: Declaration): Refused | undefined {
  const { address, module, file } = block;
  if (!MOVABLE_KINDS.has(block.kind)) {
    const nextStep = "Name resources, data sources, calls or locals. tfmod writes the variables and outputs.";
    return new Refused("cannot-cross", `${address} is part of the module's interface.`, nextStep);
  }
  if (isGuard(address)) {
    return new Refused("cannot-cross", `${address} must stay beside the moves that it guards.`, "Leave it out.");
  }
  if (block.overrides.length > 0 || block.twin || module.isHidden(file)) {
    const why = `An override file or a .tofu twin bears on ${address}.`;
    return new Refused("overridden-block", why, "Merge its definitions into one, and run tfmod again.");
  }
  const readOnly = module.project.whyReadOnly(file.path);
  const nextStep = "Move it to an ordinary .tf file of the module, and run tfmod again.";
  return readOnly ? new Refused("unrewritable-file", `${address} is in ${readOnly}.`, nextStep) : undefined;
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

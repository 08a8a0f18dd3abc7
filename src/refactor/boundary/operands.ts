import { SourceError } from "../../hcl/source-error.ts";
import { formatAddress, lastKey, parseAddress } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { whyUnitCodeUses } from "../edits/unit-code.ts";
import { RefusalError } from "./refusal-error.ts";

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

/** Why a block cannot be taken out of its file. */
export function whyFixedInPlace(block: Declaration): RefusalError | undefined {
  const { address, module, file } = block;
  const inUnit = whyUnitCodeUses(block)?.why;
  if (inUnit) return new RefusalError("unfollowed-use", inUnit, "Move that code into the module, and run tfmod again.");
  if (block.overrides.length > 0 || block.twin || module.isHidden(file)) {
    const why = `An override file or a .tofu twin bears on ${address}.`;
    return new RefusalError("overridden-block", why, "Merge its definitions into one, and run tfmod again.");
  }
  const readOnly = module.project.whyReadOnly(file.path);
  const nextStep = "Move it to an ordinary .tf file of the module, and run tfmod again.";
  return readOnly ? new RefusalError("unrewritable-file", `${address} is in ${readOnly}.`, nextStep) : undefined;
}

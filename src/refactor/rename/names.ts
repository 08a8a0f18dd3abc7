import { isIdentifier } from "../../hcl/quote.ts";
import { SourceError } from "../../hcl/source-error.ts";
import { parseAddress } from "../../terraform/address/address.ts";
import { scopedDataSources } from "../../terraform/config/checks.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { RESERVED_VARIABLES } from "../reserved-names.ts";
import { declarerOf } from "./declarations.ts";
import { nameIn } from "./occurrences.ts";

/** One block's or local's step from an address to another. */
export interface Renaming {
  from: string;
  to: string;
}

/** `aws_vpc.` in `aws_vpc.main`. */
function prefixOf(address: string): string {
  return address.slice(0, address.lastIndexOf(".") + 1);
}

/** The new address, where `to` is that or only the new name. */
function inPlaceOf(from: string, to: string): string {
  return to.includes(".") ? to.replace(/^resource\./, "") : prefixOf(from) + to;
}

export function namedRenaming(module: Module, from: string, to: string): Renaming {
  const steps = parseAddress(from);
  const [step] = steps ?? [];
  if (!step || steps?.length !== 1 || step.key !== undefined) {
    const advice = step?.block.startsWith("module.") && step.key === undefined ? "; name its module with --dir" : "";
    throw new SourceError(
      module.dir,
      `${from} is not the address of one block in this module, as aws_vpc.a, var.a or output.a are${advice}`,
    );
  }
  const renaming = { from: step.block, to: inPlaceOf(step.block, to) };
  if (declarerOf(module, renaming.from)) return renaming;
  const remark = declarerOf(module, renaming.to) ? `, and already has ${renaming.to}` : "";
  throw new SourceError(module.dir, `this module has no ${renaming.from}${remark}`);
}

/** Replaces every match. As in sed, `.*` does not match again at the end of what it has just matched. */
function replaceAll(text: string, pattern: RegExp, replacement: string): string {
  const flags = pattern.flags.replace(/[gy]/g, "");
  const sticky = new RegExp(pattern, `${flags}y`);
  let [result, copied] = ["", 0];
  for (const { 0: match, index } of text.matchAll(new RegExp(pattern, `${flags}g`))) {
    if (match === "" && index === copied && index > 0) continue;
    sticky.lastIndex = index;
    const replaced = text.replace(sticky, replacement);
    result += replaced.slice(copied, replaced.length - (text.length - index - match.length));
    copied = index + match.length;
  }
  return result + text.slice(copied);
}

/**
 * The resources, data sources and calls whose names a pattern changes. One that matches no name is tried on whole
 * addresses. tfmod's own guards keep their names.
 */
export function matchingRenamings(module: Module, pattern: RegExp, replacement: string): Renaming[] {
  const blocks = ["resource", "data", "ephemeral", "module"].flatMap((kind) => module.declarations(kind));
  const addresses = [...blocks.map(({ address }) => address), ...scopedDataSources(module).keys()].filter(
    (address) => !address.startsWith("terraform_data.tfmod_"),
  );
  const matchesName = addresses.some((address) => nameIn(address).search(pattern) >= 0);
  const renamings = addresses
    .map((from) => ({ from, to: inPlaceOf(from, replaceAll(matchesName ? nameIn(from) : from, pattern, replacement)) }))
    .filter(({ from, to }) => from !== to);
  if (renamings.length > 0) return renamings;
  throw new SourceError(
    module.dir,
    `${String(pattern)} changes the name of no resource, data source or module call here`,
  );
}

export function whyInvalid({ from, to }: Renaming): Refusal | undefined {
  const invalid = (why: string, nextStep = "Choose another name."): Refusal => refuse("invalid-name", why, nextStep);
  const prefix = prefixOf(from);
  const name = to.slice(prefix.length);
  if (from === to) return invalid("It already has that name.");
  if (!to.startsWith(prefix))
    return invalid("A rename changes only the name.", `Give an address that starts with ${prefix}`);
  if (!isIdentifier(name)) {
    return invalid("A name starts with a letter or an underscore, and holds only those, digits and dashes.");
  }
  // `{ for = 1 }` would be read as a loop.
  const isReserved =
    (prefix === "var." && RESERVED_VARIABLES.has(name)) || (/^(var|output)\./.test(prefix) && name === "for");
  return isReserved ? invalid(`Terraform reserves the name ${name}.`) : undefined;
}

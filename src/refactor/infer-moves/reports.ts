import { HclFile } from "../../hcl/file.ts";
import { type Address, formatAddress } from "../../terraform/address/address.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { moduleRunBy } from "../../terraform/terragrunt/units.ts";
import type { Fix } from "../fix.ts";
import type { Refusal } from "../refusal.ts";
import type { Report } from "../report.ts";
import { listed } from "../wording.ts";
import type { Leftover } from "./leftovers.ts";
import type { Evidence, Match, Matching } from "./matching.ts";

const MAX_NOTES = 10;

const EVIDENCE: Record<Evidence, string> = {
  code: "by a moved block",
  values: "by its values",
  readers: "by what reads it",
  order: "by the order of its list",
  names: "by its name, among objects with the same values",
};

/** The root's block that an address starts with. One that the code no longer has is shown as its address. */
function blockFor(home: Module, address: Address): Declaration {
  const first = address[0]?.block ?? "";
  const text = formatAddress(address);
  const outline = { type: "resource", labels: first.split("."), start: 0, end: text.length };
  const declared = home.declaration(first) ?? moduleRunBy(home)?.declaration(first);
  return declared ?? new Declaration(home, new HclFile(home.dir, text), outline);
}

function limited(lines: readonly string[]): string[] {
  return lines.length > MAX_NOTES
    ? [...lines.slice(0, MAX_NOTES), `And ${lines.length - MAX_NOTES} more.`]
    : [...lines];
}

/** A match by order or by a reader does not need equal values. */
export function remainingDifferences(matching: Matching, moves: readonly Match[]): string[] {
  const lines = moves.flatMap(({ object, to }) => {
    const names = object.differences(matching.describe(to));
    return names.length > 0
      ? `${formatAddress(to)} differs in ${listed(names)}: expect an update or a replacement.`
      : [];
  });
  return limited(lines);
}

/** One report for each block of the root that objects move to. */
export function moveReports(home: Module, matching: Matching, moves: readonly Match[], fix: Fix): Report[] {
  const byBlock = Map.groupBy(moves, (move) => move.to[0]?.block);
  const describe = ({ object, to, evidence }: Match): string =>
    `${formatAddress(object.address)} is ${formatAddress(to)}, ${EVIDENCE[evidence]}.`;
  return [...byBlock].map(([name, own]) => ({
    block: blockFor(home, [{ block: name ?? "" }]),
    fix,
    message: `${own.length === 1 ? "An object moves" : `${own.length} objects move`} to ${name}.`,
    notes: [...limited(own.map(describe)), ...remainingDifferences(matching, own)],
  }));
}

export function guardReports(home: Module, guards: readonly Address[], fix: Fix): Report[] {
  return guards.map((guard) => ({
    block: blockFor(home, guard),
    fix,
    message: "The guard passes this deployment's values.",
  }));
}

export function noMovesReport(home: Module, address: Address, refusal: Refusal): Report {
  const why = refusal.why?.replace(/^The /, "the ").replace(/\.$/, "");
  return { block: blockFor(home, address), refusal, message: `No moved blocks can be written: ${why}.` };
}

export function leftoverReports(home: Module, leftovers: readonly Leftover[]): Report[] {
  return leftovers.map(({ object, near, refusal }) => ({
    block: blockFor(home, refusal.reason === "ambiguous-match" && near ? near : object.address),
    refusal,
    message: `${formatAddress(object.address)} is left: ${refusal.why}.`,
  }));
}

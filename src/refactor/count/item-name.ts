import { isIdentifier } from "../../hcl/quote.ts";
import { singular } from "../name-meanings.ts";

const RESERVED = new Set(
  "var local data module each count path terraform tofu self ephemeral resource for in if else null true false index".split(
    " ",
  ),
);

/** A name for a loop's item, from the name of its list, that hides nothing in the code which the loop will hold. */
export function itemName(listName: string | undefined, inside: string, bound: ReadonlySet<string> = new Set()): string {
  const words = (listName ?? "").split(/[_-]/).filter((word) => !/^(list|blocks?|\d*)$/.test(word));
  const last = words.at(-1) ?? "";
  const roots = new Set(inside.match(/(?<![\w.-])[\w-]+/g));
  const isFree = (name: string): boolean =>
    isIdentifier(name) && !RESERVED.has(name) && !bound.has(name) && !roots.has(name);
  const natural = [singular(last), "item"].find(isFree);
  if (natural) return natural;
  for (let suffix = 2; ; suffix += 1) if (isFree(`item${suffix}`)) return `item${suffix}`;
}

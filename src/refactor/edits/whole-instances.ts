import { isCall } from "../../hcl/access.ts";
import type { For } from "../../hcl/syntax.ts";
import { type Reference, referencesIn } from "../../terraform/config/references.ts";
import { usesOfName } from "../count/node-path.ts";

/** Whether a loop reads its items by attribute only. */
function readsByName({ key, value, condition, valueName }: For): boolean {
  const uses = [key, value, condition].flatMap((part) => (part ? usesOfName(part, valueName) : []));
  return uses.every(({ parents }) => parents.at(-1)?.kind === "attribute");
}

/** Whether a reference takes a module instance whole, so that a new output would show in its value. */
export function takesWhole({ node, parents, attribute, blocks, holder }: Reference): boolean {
  if (attribute.name === "depends_on" || ["moved", "removed", "import"].includes(holder.kind)) return false;
  const [parent, grandparent] = [parents.at(-1), parents.at(-2)];
  if (!parent && attribute.name === "for_each" && blocks.length === 0 && !holder.local) {
    return referencesIn(holder).some((one) => one.address === "each.value" && one.parents.at(-1)?.kind !== "attribute");
  }
  if (!parent) return true;
  if (parent.kind === "for" && parent.collection === node) return !readsByName(parent);
  if (parent.kind === "splat") return parent.each.kind === "splat-item";
  if (isCall(parent, "values")) return grandparent?.kind !== "splat" || grandparent.each.kind === "splat-item";
  if (parent.kind === "index" && parent.source === node) return grandparent?.kind !== "attribute";
  return !(parent.kind === "attribute" || isCall(parent, "length", "keys"));
}

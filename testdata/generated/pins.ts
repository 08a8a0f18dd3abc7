import { literalOf } from "../../src/hcl/access.ts";
import { HclFile } from "../../src/hcl/file.ts";
import type { Tree } from "../harness/tree.ts";

const PIN_BLOCK = /(\r?\n){2}(variable "\w*pinned_\w+" \{|locals \{(?=[^}]*\b(pinned_\w+|\w+_order\w*) +=))[^]*?\n\}/g;
const PIN_LINE = /\r?\n\w*pinned_\w+ *= .*/g;

/** A file of values with its alignment evened out, and without the pinned orders that a fix has added. */
export function valuesAlone(text: string) {
  return text.replace(PIN_BLOCK, "").replace(PIN_LINE, "").replace(/ +=/g, " =");
}

/** The trials write `values.tf` anew for each edit, so the blocks that a fix has added there get a file of their own. */
export function withPinsApart(tree: Tree): Tree {
  const pins = Object.entries(tree).flatMap(([name, text]) => {
    const blocks = name.endsWith("values.tf") && text.match(PIN_BLOCK);
    return blocks ? [[name.replace("values.tf", "pins.tf"), `${blocks.join("")}\n`]] : [];
  });
  return { ...tree, ...Object.fromEntries(pins) };
}

/** New files of values, with the pinned orders that a fix has set in the var files that they replace. */
export function withPinsOf(fixed: Tree, tree: Tree): Tree {
  const pinned = (name: string, text: string) => {
    const lines = name.endsWith(".tfvars") && fixed[name]?.match(PIN_LINE);
    return lines ? `${text.trimEnd()}${lines.join("")}\n` : text;
  };
  return Object.fromEntries(Object.entries(tree).map(([name, text]) => [name, pinned(name, text)]));
}

/** The pinned orders that some var files set. */
export function pinnedVariables(tree: Tree, names: string[]) {
  const attributes = names.flatMap((name) => new HclFile(name, tree[name] ?? "").body.attributes);
  return Object.fromEntries(
    attributes.flatMap(({ name, value }) =>
      name.includes("pinned_") && value.kind === "tuple" ? [[name, value.items.map(literalOf)]] : [],
    ),
  );
}

/** The code with nothing pinned, which must number any list as `count.index` did. */
export function unpinned(tree: Tree): Tree {
  const blank = (text: string) => text.replace(/(?<=concat\(\s*)(var|local)\.\w*pinned_\w+/g, "[]");
  return Object.fromEntries(Object.entries(tree).map(([name, text]) => [name, blank(text)]));
}

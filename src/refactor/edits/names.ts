import { memo } from "../../common/memo.ts";
import { isIdentifier } from "../../hcl/quote.ts";
import { Declaration, type Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { nameOf } from "../count/lists.ts";
import { singular } from "../words.ts";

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

/** Hands out names for new locals, variables and outputs. */
export class NewNames {
  private readonly taken = new Map<Module, Set<string>>();

  take(module: Module, prefix: "local" | "var" | "output", wanted: string): string {
    const taken = memo(this.taken, module, () => new Set<string>());
    for (let suffix = 1; ; suffix += 1) {
      const name = suffix === 1 ? wanted : `${wanted}_${suffix}`;
      const address = `${prefix}.${name}`;
      if (taken.has(address) || module.declaration(address)) continue;
      taken.add(address);
      return name;
    }
  }
}

/** What to name a block's locals after: `private_subnet` for `aws_subnet.private`, and `subnet` for `aws_subnet.this`. */
export function nounOf({ name, type = "" }: Declaration): string {
  const thing = /^(terraform_data|null_resource)$/.test(type) ? "" : type.replace(/^[^_]*_/, "");
  if (/^(this|main|default)$/.test(name)) return thing || name;
  return name.includes(thing.replace(/.*_/, "")) ? name : `${name}_${thing}`;
}

export function plural(noun: string): string {
  if (singular(noun) !== noun) return noun;
  return /(s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}

/** What to name a list's locals after: `private_subnets` for `var.private_subnets`. Nothing for a list of several. */
export function listName({ file, node }: Located): string | undefined {
  const name =
    node.kind === "call" && /\b(concat|setunion|setproduct)\(/.test(file.slice(node)) ? undefined : nameOf(node);
  return name !== undefined && isIdentifier(name) ? name : undefined;
}

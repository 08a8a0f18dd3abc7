import { isIdentifier } from "../../hcl/quote.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { nameOf } from "../count/lists.ts";

/** Hands out names for new locals, variables and outputs. */
export class NewNames {
  private readonly taken = new Map<Module, Set<string>>();

  take(module: Module, prefix: "local" | "var" | "output", wanted: string): string {
    const taken = this.taken.getOrInsert(module, new Set());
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

/** What to name a list's locals after: `private_subnets` for `var.private_subnets`. Nothing for a list of several. */
export function listName({ file, node }: Located): string | undefined {
  const text = file.slice(node);
  if (node.kind === "call" && /\b(concat|setunion|setproduct)\(/.test(text)) return undefined;
  // In `data.aws_availability_zones.all.names`, the type says more than the attribute.
  const name = /\bdata\.\w*_([a-z]+s)\.[\w-]+\.(names|ids)\b/.exec(text)?.[1] ?? nameOf(node);
  return name !== undefined && isIdentifier(name) ? name : undefined;
}

import { memo } from "../../common/memo.ts";
import { Declaration } from "../../terraform/config/declaration.ts";
import { addBlockAfter } from "./block-edits.ts";
import { NewNames } from "./names.ts";
import { Rewriter } from "./rewriter.ts";

/** What to name a block's locals after: `private_subnet` for `aws_subnet.private`, and `subnet` for `aws_subnet.this`. */
function nounOf({ name, type = "" }: Declaration): string {
  const thing = /^(terraform_data|null_resource)$/.test(type) ? "" : type.replace(/^[^_]*_/, "");
  if (/^(this|main|default)$/.test(name)) return thing || name;
  return name.includes(thing.replace(/.*_/, "")) ? name : `${name}_${thing}`;
}

/** Adds the locals that rewrites ask for. Rewrites in one module that ask for the same value share a local. */
export class NewLocals {
  private readonly added = new Map<string, { name: string; owner: Declaration }>();

  constructor(
    private readonly rewriter: Rewriter,
    private readonly names: NewNames,
  ) {}

  has({ module }: Declaration, value: string): boolean {
    return this.added.has(`${module.dir}\0${value}`);
  }

  /** The address of a local with this value, which follows the block that first asks for it. */
  add(block: Declaration, suffix: string, value: string, note?: string): string {
    const { name, owner } = memo(this.added, `${block.module.dir}\0${value}`, () => {
      const name = this.names.take(block.module, "local", `${nounOf(block)}_${suffix}`);
      const lines = [...(note ? [`# ${note}`] : []), `${name} = ${value}`];
      this.rewriter.insert(block, () => addBlockAfter(block, "locals", lines));
      return { name, owner: block };
    });
    this.rewriter.join(owner, block);
    return `local.${name}`;
  }
}

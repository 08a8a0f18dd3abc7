import { scopedDataSources } from "../../terraform/config/checks.ts";
import { type Declaration, hasState } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { unitCodeMentioning } from "../../terraform/terragrunt/unit-code.ts";
import { NewNames } from "../edits/names.ts";
import type { BlockMoves } from "../moves/block-moves.ts";

/** `aws_vpc.` for `aws_vpc.this`. */
function prefixOf({ address, name }: Declaration): string {
  return address.slice(0, -name.length);
}

/** Whether code that a Terragrunt unit adds to a module may declare an address. */
function isInUnitCode(module: Module, address: string): boolean {
  const [name = "", type = ""] = address.split(".").reverse();
  return unitCodeMentioning({ module, address, kind: type, type, name }) !== undefined;
}

/** The addresses that a module's blocks and locals take in its caller. */
export class InlinedNames {
  readonly addresses = new Map<Declaration, string>();
  private readonly variables = new NewNames();
  private readonly taken: Set<string>;

  constructor(
    private readonly call: Declaration,
    blocks: readonly Declaration[],
    private readonly moves: BlockMoves,
  ) {
    const checks = call.module.blocksOfKind("check").map(({ address }) => address);
    const inner = blocks[0] ? scopedDataSources(blocks[0].module).keys() : [];
    this.taken = new Set([...checks, ...scopedDataSources(call.module).keys(), ...inner]);
    // Blocks that can keep their names choose first.
    const clashing = blocks.filter((block) => !this.claim(block, block.address));
    for (const block of clashing) {
      const { name } = block;
      const wanted = prefixOf(block) + (/^(this|main)$/.test(name) ? call.name : `${call.name}_${name}`);
      for (let suffix = 1; !this.claim(block, suffix === 1 ? wanted : `${wanted}_${suffix}`);) suffix += 1;
    }
  }

  addressOf(block: Declaration): string | undefined {
    return this.addresses.get(block);
  }

  nameOf(block: Declaration): string {
    return this.addresses.get(block)!.slice(prefixOf(block).length);
  }

  /** A name for the local that takes the place of a variable or an output. */
  takeLocal(name: string): string {
    const { name: call } = this.call;
    const long = name.startsWith(call) ? name : `${call}_${name}`;
    let wanted = this.isFree(`local.${name}`) ? name : long;
    for (let suffix = 2; !this.isFree(`local.${wanted}`); suffix += 1) wanted = `${long}_${suffix}`;
    this.taken.add(`local.${wanted}`);
    return wanted;
  }

  /** A name that no var file or `TF_VAR_` out of sight would be setting already, as one may set `vpc_cidr`. */
  takeVariable(name: string): string {
    return this.variables.take(this.call.module, "var", `inlined_${this.call.name}_${name}`);
  }

  private isFree(address: string): boolean {
    const { module } = this.call;
    return !this.taken.has(address) && !module.declaration(address) && !isInUnitCode(module, address);
  }

  private claim(block: Declaration, address: string): boolean {
    if (!this.isFree(address) || (hasState(block) && this.moves.whyTaken(block, [address]))) return false;
    this.taken.add(address);
    this.addresses.set(block, address);
    return true;
  }
}

import { scopedDataSources } from "../../terraform/config/checks.ts";
import { type Declaration, hasState } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { unitCodeMentioning } from "../../terraform/terragrunt/unit-code.ts";
import { moveOf, type Reversal, reversalOf } from "../boundary/moves.ts";
import type { PastAddresses } from "../boundary/past-addresses.ts";
import { NewNames } from "../edits/names.ts";
import type { Move } from "../fix.ts";
import type { AppliedBlocks } from "../moves/applied-blocks.ts";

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
  readonly moves: { block: Declaration; move: Move; reversal: Reversal | undefined }[] = [];
  private readonly addresses = new Map<Declaration, string>();
  private readonly variables = new NewNames();
  private readonly taken: Set<string>;

  constructor(
    private readonly call: Declaration,
    blocks: readonly Declaration[],
    private readonly past: PastAddresses,
    private readonly appliedBlocks: AppliedBlocks,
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

  get renamed(): [Declaration, string][] {
    return [...this.addresses].filter(([block, address]) => block.address !== address);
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
    if (!this.isFree(address)) return false;
    if (hasState(block)) {
      const move = moveOf(this.call.module, [this.call.address, block.address], [address]);
      const reversal = reversalOf(move, this.past);
      // Terraform does not move an object onto one that a state still holds, and would then destroy it.
      const wasUsed = this.past.within(address).length > 0 || this.appliedBlocks.has(address);
      if (wasUsed && !reversal) return false;
      this.moves.push({ block, move, reversal });
    }
    this.taken.add(address);
    this.addresses.set(block, address);
    return true;
  }
}

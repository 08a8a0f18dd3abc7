import { literalOf } from "../../hcl/access.ts";
import { leniently } from "../../hcl/source-error.ts";
import { type Address, blockPath, constantAddress } from "../../terraform/address/address.ts";
import { lifecycleArgument } from "../../terraform/config/lifecycle.ts";
import { pathsFrom } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";

/** The `removed` blocks in a root and in all that it calls. Terraform compares them with addresses after the moves. */
export class RemovedBlocks {
  /** Each `from` as the root spells it, and a dot: `module.a.aws_vpc.b.` */
  private readonly all: { prefix: string; keepsObjects: boolean }[];

  /** `modules` are the root and the folder of its Terragrunt unit, if it has one. */
  constructor(modules: readonly Module[]) {
    const paths = modules.flatMap((module) => leniently(() => pathsFrom(module)) ?? []);
    this.all = paths.flatMap(({ module, calls }) =>
      (leniently(() => module.blocksOfKind("removed")) ?? []).flatMap((block) => {
        const from = block.argument("from");
        const address = from && constantAddress(from.node);
        if (!address) return [];
        const prefix = `${blockPath([...calls.map((call) => ({ block: call.address })), ...address])}.`;
        return { prefix, keepsObjects: literalOf(lifecycleArgument(block, "destroy")?.node) === false };
      }),
    );
  }

  /** Whether an object at an address leaves the state, and is not destroyed. */
  forgets(address: Address): boolean {
    return this.all.some(({ prefix, keepsObjects }) => keepsObjects && `${blockPath(address)}.`.startsWith(prefix));
  }

  /** Whether a move would take objects away from their `removed` block, so that they are destroyed after all. */
  areEscapedBy({ from, to }: { from: Address; to: Address }): boolean {
    const [old, now] = [`${blockPath(from)}.`, `${blockPath(to)}.`];
    return old !== now && this.all.some(({ prefix }) => prefix.startsWith(old));
  }
}

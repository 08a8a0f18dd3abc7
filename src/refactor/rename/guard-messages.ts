import { attributeOf } from "../../hcl/access.ts";
import type { Declaration, Located } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesFromCallers } from "../../terraform/deployments/callers.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import { guardsIn } from "../moves/guard.ts";
import { nameIn } from "./occurrences.ts";

const messagesByModule = new WeakMap<Module, Located[]>();

/** The guards' messages that are plain strings. A name in an interpolation is a reference, and is renamed as one. */
function messagesIn(module: Module): Located[] {
  return messagesByModule.getOrInsertComputed(module, () =>
    guardsIn(module).flatMap(({ file, block }) =>
      block.blocks
        .flatMap((lifecycle) => lifecycle.blocks)
        .flatMap((condition) => attributeOf(condition, "error_message")?.value ?? [])
        .flatMap((node) => (node.kind === "literal" ? { file, node } : [])),
    ),
  );
}

/** A guard's message names the inputs that it checks, or the blocks that wait for their moves. */
export function guardMessageEdits(block: Declaration, newName: string): Edit[] {
  return (block.local ? [block] : addressesFromCallers(block)).flatMap(({ module, address }) =>
    messagesIn(module).flatMap(({ file, node }) => {
      const mention = new RegExp(String.raw`(?<![\w.-])${RegExp.escape(address)}(?![\w-])`, "g");
      return Array.from(file.slice(node).matchAll(mention), ({ index }) => {
        const end = node.start + index + address.length;
        return replace(file, { start: end - nameIn(address).length, end }, newName);
      });
    }),
  );
}

import { attributeOf } from "../../hcl/access.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { addressesFromCallers } from "../../terraform/deployments/callers.ts";
import { replace } from "../edits/block-edits.ts";
import type { Edit } from "../fix.ts";
import { guardsIn } from "../moves/guard.ts";
import { nameIn } from "./occurrences.ts";

/** A guard's message names the inputs that it checks, or the blocks that wait for their moves. */
export function guardMessageEdits(block: Declaration, newName: string): Edit[] {
  return (block.local ? [block] : addressesFromCallers(block)).flatMap(({ module, address }) => {
    const mention = new RegExp(String.raw`(?<![\w.-])${RegExp.escape(address)}(?![\w-])`, "g");
    return guardsIn(module).flatMap(({ file, block: { blocks } }) => {
      const [message] = blocks
        .flatMap((lifecycle) => lifecycle.blocks)
        .flatMap((condition) => attributeOf(condition, "error_message")?.value ?? []);
      // A name in an interpolation is a reference, and is renamed as one.
      if (message?.kind !== "literal") return [];
      return Array.from(file.slice(message).matchAll(mention), ({ index }) => {
        const end = message.start + index + address.length;
        return replace(file, { start: end - nameIn(address).length, end }, newName);
      });
    });
  });
}

import { type Address, blockPath, formatAddress, withKey } from "../../terraform/address/address.ts";
import { isPosition } from "../moves/statements.ts";

/** `module.a[0].aws_vpc.b` for `module.a[0].aws_vpc.b[1]`: what a block's instances in one module instance share. */
export function withoutLastKey(address: Address): string {
  return formatAddress(withKey(address, undefined));
}

/** The steps at which an instance of one block has gone from a number to a key, each with the address up to there. */
export function rekeyedSteps(from: Address, to: Address): { at: Address; index: number }[] {
  if (blockPath(from) !== blockPath(to)) return [];
  return from.flatMap(({ key }, depth) =>
    isPosition(key) && typeof to[depth]?.key === "string" && to[depth].key !== key
      ? [{ at: to.slice(0, depth + 1), index: Number(key) }]
      : [],
  );
}

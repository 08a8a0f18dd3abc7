import { getAttribute } from "../../evaluate/access.ts";
import { type Address, formatAddress } from "../../terraform/address/address.ts";
import type { StoredObject } from "../../terraform/state/objects.ts";
import { attributeOfLeaf, type Description, isUnset, leavesOf, pathOfLeaf, textOfLeaf } from "./leaves.ts";

/** An object of the state, with where the `moved` blocks in the code take it. */
export class RoutedObject {
  private knownLeaves?: Set<string>;
  private leavesByPath?: Map<string, string[]>;

  constructor(
    readonly stored: StoredObject,
    /** The address after all of the moves. */
    readonly arrival: Address,
    /** The address after all but the moves from a number to a key, which are right only for some lists. */
    readonly renamed: Address,
  ) {}

  /** The address in the state. */
  get address(): Address {
    return this.stored.address;
  }

  /** Whether the code moves it from a number to a key. */
  get isRekeyed(): boolean {
    return formatAddress(this.arrival) !== formatAddress(this.renamed);
  }

  get leaves(): ReadonlySet<string> {
    return (this.knownLeaves ??= leavesOf(this.stored));
  }

  textsAt(path: string): string[] {
    this.leavesByPath ??= Map.groupBy(this.leaves, pathOfLeaf);
    return this.leavesByPath.get(path)?.map(textOfLeaf) ?? [];
  }

  /** The names of the attributes in which it is not as described. */
  differences({ leaves, unset }: Description): string[] {
    const isSet = (name: string): boolean => {
      const value = getAttribute(this.stored.attributes, name);
      return value.kind !== "failure" && value.kind !== "unknown" && !isUnset(value);
    };
    const lacking = leaves.filter((leaf) => !this.leaves.has(leaf)).map(attributeOfLeaf);
    return [...new Set([...lacking, ...unset.filter(isSet)])];
  }
}

import { getAttribute } from "../../evaluate/access.ts";
import type { StoredObject } from "../../terraform/state/objects.ts";
import { attributeOfLeaf, type Description, isUnset, leavesOf } from "./leaves.ts";

function isSetIn({ attributes }: StoredObject, name: string): boolean {
  const value = getAttribute(attributes, name);
  return value.kind !== "failure" && value.kind !== "unknown" && !isUnset(value);
}

/** Stored objects by their leaves, so that no instance is compared with every object. */
export class ObjectIndex {
  private readonly leavesByObject = new Map<StoredObject, Set<string>>();
  private readonly holders = new Map<string, StoredObject[]>();

  constructor(objects: Iterable<StoredObject>) {
    for (const object of objects)
      for (const leaf of this.leavesOf(object)) this.holders.getOrInsert(leaf, []).push(object);
  }

  /** Also for an object that is not in the index. */
  leavesOf(object: StoredObject): ReadonlySet<string> {
    return this.leavesByObject.getOrInsertComputed(object, () => leavesOf(object));
  }

  holdersOf(leaf: string): readonly StoredObject[] {
    return this.holders.get(leaf) ?? [];
  }

  fitting({ leaves, unset }: Description): StoredObject[] {
    const fewest = leaves.map((leaf) => this.holdersOf(leaf)).reduce((a, b) => (b.length < a.length ? b : a));
    return fewest.filter((object) => {
      const held = this.leavesOf(object);
      return leaves.every((leaf) => held.has(leaf)) && !unset.some((name) => isSetIn(object, name));
    });
  }

  /** The names of the attributes in which an object is not as described. */
  differences(object: StoredObject, { leaves, unset }: Description): string[] {
    const held = this.leavesOf(object);
    const lacking = leaves.filter((leaf) => !held.has(leaf)).map(attributeOfLeaf);
    return [...new Set([...lacking, ...unset.filter((name) => isSetIn(object, name))])];
  }
}

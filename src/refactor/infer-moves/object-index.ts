import { addTo, memo } from "../../common/memo.ts";
import { getAttribute } from "../../evaluate/access.ts";
import type { StoredObject } from "../../terraform/state/objects.ts";
import { attributeOfFact, type Description, factsOf, isUnset } from "./facts.ts";

function isSetIn({ attributes }: StoredObject, name: string): boolean {
  const value = getAttribute(attributes, name);
  return value.kind !== "failure" && value.kind !== "unknown" && !isUnset(value);
}

/** Stored objects by their facts, so that no instance is compared with every object. */
export class ObjectIndex {
  private readonly factsByObject = new Map<StoredObject, Set<string>>();
  private readonly holders = new Map<string, StoredObject[]>();

  constructor(objects: Iterable<StoredObject>) {
    for (const object of objects) for (const fact of this.factsOf(object)) addTo(this.holders, fact, object);
  }

  /** Also for an object that is not in the index. */
  factsOf(object: StoredObject): ReadonlySet<string> {
    return memo(this.factsByObject, object, () => factsOf(object));
  }

  holdersOf(fact: string): readonly StoredObject[] {
    return this.holders.get(fact) ?? [];
  }

  fitting({ facts, unset }: Description): StoredObject[] {
    const fewest = facts.map((fact) => this.holdersOf(fact)).reduce((a, b) => (b.length < a.length ? b : a));
    return fewest.filter((object) => {
      const held = this.factsOf(object);
      return facts.every((fact) => held.has(fact)) && !unset.some((name) => isSetIn(object, name));
    });
  }

  /** The names of the attributes in which an object is not as described. */
  differences(object: StoredObject, { facts, unset }: Description): string[] {
    const held = this.factsOf(object);
    const lacking = facts.filter((fact) => !held.has(fact)).map(attributeOfFact);
    return [...new Set([...lacking, ...unset.filter((name) => isSetIn(object, name))])];
  }
}

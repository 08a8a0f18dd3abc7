import { ANY, BOOL, mapValues, NUMBER, STRING, type Type } from "./typing.ts";
import { unify } from "./unify.ts";
import { isSequence, type Mapping, membersOf, type Sequence, unsupported, type Value } from "./value.ts";

const UNDECLARED: Type = { kind: "any", hiddenBy: unsupported("a collection", "the type of its items is not known") };
const types = new WeakMap<object, Type>();

export function typeOf(value: Value): Type {
  switch (value.kind) {
    case "string":
      return STRING;
    case "number":
      return NUMBER;
    case "bool":
      return BOOL;
    case "null":
      return value.type ?? ANY;
    case "unknown":
      return value.type ?? { kind: "any", hiddenBy: value };
    case "failure":
      return ANY;
    default: {
      if (value.element) return typeOfCollection(value);
      // Keyed by the members, which a marked copy of the value shares.
      const members = isSequence(value) ? value.items : value.entries;
      let type = types.get(members);
      if (type?.kind !== value.kind) types.set(members, (type = typeOfCollection(value)));
      return type;
    }
  }
}

function typeOfCollection(value: Sequence | Mapping): Type {
  if (value.kind === "tuple") return { kind: "tuple", items: value.items.map(typeOf) };
  if (value.kind !== "object") return { kind: value.kind, element: elementTypeOf(value) };
  return { kind: "object", attributes: mapValues(value.entries, typeOf) };
}

export function elementTypeOf(value: Sequence | Mapping): Type {
  return unify(membersOf(value).map(typeOf)) ?? value.element ?? UNDECLARED;
}

/** Items taken from `source`: a tuple if it is a tuple or an object, and otherwise a list of its item type. */
export function sequenceFrom(source: Sequence | Mapping, items: readonly Value[]): Sequence {
  if (source.kind === "tuple" || source.kind === "object") return { kind: "tuple", items };
  return items.length > 0 ? { kind: "list", items } : list(items, elementTypeOf(source));
}

/** The items must already have the type `element`. */
export function list(items: readonly Value[], element: Type): Sequence {
  return items.length > 0 ? { kind: "list", items } : { kind: "list", items, element };
}

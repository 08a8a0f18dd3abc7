import {
  ANY,
  hiddenPart,
  innerTypes,
  isPrimitiveType,
  mapValues,
  type ObjectType,
  pairInnerTypes,
  sameType,
  STRING,
  type TupleType,
  type Type,
} from "./typing.ts";

/** The type that Terraform converts values of all these types to, or nothing if there is none. */
export function unify(types: readonly Type[]): Type | undefined {
  const [first] = types;
  if (!first) return undefined;
  if (types.every((type) => sameType(type, first))) return first;

  const hidden = types.find((type) => type.kind === "any" && type.hiddenBy);
  const definite = types.filter((type) => type.kind !== "any");
  const kinds = new Set(definite.map((type) => type.kind));
  if (kinds.has("string") && definite.every(isPrimitiveType)) return STRING;
  if (hidden) return hidden;
  if (definite.some(isPrimitiveType)) {
    if (kinds.size === 1) return definite[0];
    return definite.length < types.length ? ANY : undefined;
  }
  if (definite.length < types.length) {
    if (kinds.has("object") && kinds.has("tuple")) return undefined;
    // A bare null beside collections of one kind leaves the type open.
    return (kinds.size > 1 ? firstThatFits(definite, ["list", "set", "map", "object"]) : undefined) ?? ANY;
  }
  return unifyCollections(types, [...kinds].sort().join());
}

/** `kinds` names the kinds among the types, in alphabetical order, as in `list,tuple`. */
function unifyCollections(types: readonly Type[], kinds: string): Type | undefined {
  switch (kinds) {
    case "tuple":
      return unifyTuples(types as TupleType[]);
    case "object":
      return unifyObjects(types as ObjectType[]);
    case "list":
    case "set":
    case "map":
      return collectionOf(kinds, types);
    case "list,tuple":
      return unifyLiteralsFirst("list", types) ?? firstThatFits(types, ["list"]);
    case "map,object":
      return unifyLiteralsFirst("map", types) ?? firstThatFits(types, ["map", "object"]);
    default:
      return firstThatFits(types, ["list", "set"]);
  }
}

function unifyTuples(types: readonly TupleType[]): Type | undefined {
  const [first] = types as [TupleType];
  if (types.some((type) => type.items.length !== first.items.length)) return collectionOf("list", types);
  const items = first.items.map((_, index) => unify(types.map((type) => type.items[index] as Type)));
  return items.every((item) => item !== undefined) ? { kind: "tuple", items } : undefined;
}

function unifyObjects(types: readonly ObjectType[]): Type | undefined {
  const [first] = types as [ObjectType];
  if (types.some((type) => !pairInnerTypes(first, type))) return collectionOf("map", types);
  const attributes = mapValues(first.attributes, (_, name) =>
    unify(types.map((type) => type.attributes.get(name) as Type)),
  );
  if ([...attributes.values()].includes(undefined)) return undefined;
  return { kind: "object", attributes: attributes as Map<string, Type> };
}

function collectionOf(kind: "list" | "set" | "map", types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(innerTypes));
  if (!element) return undefined;
  return types.every((type) => canConvert(type, { kind, element })) ? { kind, element } : undefined;
}

/** Tuples beside lists, or objects beside maps, are first unified among themselves. */
function unifyLiteralsFirst(kind: "list" | "map", types: readonly Type[]): Type | undefined {
  const { same = [], others = [] } = Object.groupBy(types, (type) => (type.kind === kind ? "same" : "others"));
  const literals = collectionOf(kind, others);
  return literals && collectionOf(kind, [literals, ...same]);
}

function firstThatFits(types: readonly Type[], kinds: readonly Type["kind"][]): Type | undefined {
  const candidates = kinds.flatMap((kind) => distinctTypes(types.filter((type) => type.kind === kind)));
  const fitting = candidates.filter((candidate) => types.every((type) => canConvert(type, candidate)));
  const rivals = fitting.filter((candidate) => candidate.kind === fitting[0]?.kind);
  // Between candidates of one kind, the more general wins.
  const general = rivals.length > 1 ? unify(rivals) : undefined;
  const best = (general && rivals.find((rival) => sameType(rival, general))) ?? rivals[0];
  const hiddenBy = best && hiddenPart({ kind: "tuple", items: candidates });
  return hiddenBy && rivals.length > 1 ? { kind: "any", hiddenBy } : best;
}

function distinctTypes(types: readonly Type[]): Type[] {
  return types.filter((type, index) => types.findIndex((other) => sameType(other, type)) === index);
}

/** Whether some value of one type converts to the other. Terraform asks this before it looks at the value. */
export function canConvert(from: Type, to: Type): boolean {
  if (from === to || from.kind === "any" || to.kind === "any") return true;
  switch (to.kind) {
    case "string":
      return isPrimitiveType(from);
    case "number":
    case "bool":
      return from.kind === to.kind || from.kind === "string";
    case "tuple":
      return from.kind === "tuple" && (pairInnerTypes(from, to)?.every((pair) => canConvert(...pair)) ?? false);
    case "object":
      return canConvertToObject(from, to);
    default: {
      const sources = to.kind === "map" ? ["map", "object"] : ["list", "set", "tuple"];
      if (!sources.includes(from.kind)) return false;
      const members = innerTypes(from);
      const element = to.element.kind === "any" && !to.element.hiddenBy ? unify(members) : to.element;
      return members.every((member) => element !== undefined && canConvert(member, element));
    }
  }
}

function canConvertToObject(from: Type, to: ObjectType): boolean {
  if (from.kind !== "object" && from.kind !== "map") return false;
  for (const [name, wanted] of to.attributes) {
    const optional = to.optional?.has(name) ?? false;
    const given = from.kind === "object" ? from.attributes.get(name) : from.element;
    const fits = given ? canConvert(given, wanted) || (optional && from.kind === "map") : optional;
    if (!fits) return false;
  }
  return true;
}

import type { Unknown, Value } from "./value.ts";

export type Type = AnyType | PrimitiveType | CollectionType | TupleType | ObjectType;

interface AnyType {
  readonly kind: "any";
  /** Set when Terraform has a definite type here, which this unknown hides from us. */
  readonly hiddenBy?: Unknown;
}

interface PrimitiveType {
  readonly kind: "string" | "number" | "bool";
}

export interface CollectionType {
  readonly kind: "list" | "set" | "map";
  readonly element: Type;
}

export interface TupleType {
  readonly kind: "tuple";
  readonly items: readonly Type[];
}

export interface ObjectType {
  readonly kind: "object";
  readonly attributes: ReadonlyMap<string, Type>;
  /** The attributes that may be left out, each with its default, which is null if none was given. */
  readonly optional?: ReadonlyMap<string, Value>;
}

export const ANY: Type = { kind: "any" };
export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOL: Type = { kind: "bool" };

export function isPrimitiveType(type: Type): type is PrimitiveType {
  return type.kind === "string" || type.kind === "number" || type.kind === "bool";
}

export function innerTypes(type: Type): readonly Type[] {
  if ("element" in type) return [type.element];
  if (type.kind === "tuple") return type.items;
  return type.kind === "object" ? [...type.attributes.values()] : [];
}

/** Whether there is no `any` inside. */
export function isConcrete(type: Type): boolean {
  return type.kind !== "any" && innerTypes(type).every(isConcrete);
}

/** The unknown that hides some part of this type. */
export function hiddenPart(type: Type): Unknown | undefined {
  if (type.kind === "any") return type.hiddenBy;
  for (const inner of innerTypes(type)) {
    const hidden = hiddenPart(inner);
    if (hidden) return hidden;
  }
  return undefined;
}

/** Hidden types count as the same as one another. */
export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "any") return !a.hiddenBy === !hiddenPart(b);
  const pairs = pairInnerTypes(a, b);
  return pairs !== undefined && pairs.every(([left, right]) => sameType(left, right));
}

/** The corresponding parts of two types of one kind, if they have the same shape. */
export function pairInnerTypes(a: Type, b: Type): [Type, Type][] | undefined {
  const left = innerTypes(a);
  let right: readonly (Type | undefined)[] = innerTypes(b);
  if (left.length !== right.length) return undefined;
  if (a.kind === "object" && b.kind === "object")
    right = [...a.attributes.keys()].map((name) => b.attributes.get(name));
  return right.includes(undefined) ? undefined : left.map((type, index) => [type, right[index] as Type]);
}

/** The type of the values that a constraint yields: the same, with no attribute optional. */
export function withoutOptional(type: Type): Type {
  if (!hasOptional(type)) return type;
  if ("element" in type) return { kind: type.kind, element: withoutOptional(type.element) };
  if (type.kind === "tuple") return { kind: "tuple", items: type.items.map(withoutOptional) };
  return type.kind === "object" ? { kind: "object", attributes: mapValues(type.attributes, withoutOptional) } : type;
}

export function hasOptional(type: Type): boolean {
  return (type.kind === "object" && type.optional !== undefined) || innerTypes(type).some(hasOptional);
}

export function mapValues<From, To>(
  entries: ReadonlyMap<string, From>,
  change: (value: From, key: string) => To,
): Map<string, To> {
  const changed = new Map<string, To>();
  for (const [key, value] of entries) changed.set(key, change(value, key));
  return changed;
}

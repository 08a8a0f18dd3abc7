import { blockedBy, firstUnknown } from "./inspect.ts";
import { exactNumber, INEXACT, parseNumber } from "./numbers.ts";
import { makeSet } from "./order.ts";
import { list, typeOf } from "./type-of.ts";
import {
  type CollectionType,
  hasOptional,
  hiddenPart,
  isConcrete,
  isPrimitiveType,
  mapValues,
  type ObjectType,
  sameType,
  type Type,
  withoutOptional,
} from "./typing.ts";
import { canConvert, unify } from "./unify.ts";
import {
  bool,
  failure,
  type FailureValue,
  isCollection,
  isMapping,
  isSequence,
  type Mapping,
  membersOf,
  NULL,
  object,
  type Primitive,
  type Sequence,
  string,
  tuple,
  type Unknown,
  unsupported,
  type Value,
  withMarksOf,
} from "./value.ts";

/** What becomes of a known value whose target type is hidden by an unknown. */
type WhenHidden = (value: Value, hiddenBy: Unknown) => Value;

const MIXED = unsupported("a collection", "its items have no clear common type");

/** A known string, number or bool, as Terraform would convert it to a string. */
export function toText(value: Value): string | undefined {
  if (value.kind === "string") return value.value;
  if (value.kind === "number" && exactNumber(value.value).kind !== "number") return undefined;
  return "value" in value ? String(value.value) : undefined;
}

/** Terraform's conversion, with the defaults of optional attributes applied. */
export function convert(value: Value, type: Type, whenHidden: WhenHidden = hide): Value {
  if (value.kind === "failure") return value;
  if (!canConvert(typeOf(value), type)) return mismatch(type);
  const result = cast(value, type, whenHidden);
  const blocker = firstUnknown(result);
  return blocker?.kind === "failure" ? blocker : result;
}

function hide(value: Value, hiddenBy: Unknown): Value {
  return blockedBy(hiddenBy, value);
}

function mismatch(type: Type): FailureValue {
  return failure(`a value of type ${type.kind} is required`);
}

function cast(value: Value, type: Type, whenHidden: WhenHidden): Value {
  if (value.kind === "failure" || (value.kind === type.kind && isPrimitiveType(type))) return value;
  if (type.kind === "any") {
    // Whatever a string is unified with, it stays a string.
    const settled = !type.hiddenBy || value.kind === "string" || value.kind === "unknown";
    if (settled) return value;
    return value.kind === "null" ? { ...value, type } : whenHidden(value, type.hiddenBy);
  }
  if (value.kind === "unknown") return withTraceOf(castUnknown(value, type), value);
  if (value.kind === "null") return { ...value, type: refine(withoutOptional(type), typeOf(value)) };
  if (!isCollection(value)) return withTraceOf(withMarksOf(castPrimitive(value, type), value), value);
  if (sameType(typeOf(value), type) && !hasOptional(type) && !hiddenPart(type)) return value;
  const result = castCollection(value, type, whenHidden);
  const { chosenOver } = value;
  return withMarksOf(
    chosenOver && isCollection(result) && !isConcrete(type) ? { ...result, chosenOver } : result,
    value,
  );
}

function withTraceOf(value: Value, { trace }: Value): Value {
  return trace ? { ...value, trace } : value;
}

/** Fills each `any` of a target type from the type that a null or an empty collection already had. */
function refine(type: Type, from: Type): Type {
  if (type.kind === "any") return type.hiddenBy ? type : from;
  if (isConcrete(type) || (from.kind === "any" && !from.hiddenBy)) return type;
  if ("element" in type && "element" in from) return { kind: type.kind, element: refine(type.element, from.element) };
  return sameType(type, from) ? type : { kind: "any", hiddenBy: MIXED };
}

function castUnknown(value: Unknown, type: Type): Value {
  const { attribute, choice } = value;
  const result = blockedBy(value) as Unknown;
  if (attribute && type.kind === "object") {
    return { ...result, attribute: (name) => castLazyAttribute(attribute, type, name) };
  }
  if (attribute && type.kind === "map" && isConcrete(type)) {
    return { ...result, attribute: (name) => convert(attribute(name), type.element) };
  }
  if (!isConcrete(type)) return result;
  const unchanged = type.kind === "string" || type.kind === "bool";
  return { ...(unchanged && choice ? value : result), type: withoutOptional(type) };
}

function castLazyAttribute(attribute: (name: string) => Value, type: ObjectType, name: string): Value {
  const wanted = type.attributes.get(name);
  if (!wanted) return failure("the object has no such attribute");
  const given = attribute(name);
  return convert(
    given.kind === "failure" || given.kind === "null" ? (type.optional?.get(name) ?? given) : given,
    wanted,
  );
}

function castPrimitive(value: Primitive, type: Type): Value {
  const text = toText(value);
  if (type.kind === "string") return text === undefined ? INEXACT : string(text);
  if (value.kind !== "string") return mismatch(type);
  if (type.kind === "number") return parseNumber(value.value);
  if (type.kind === "bool" && /^(?:true|false|0|1)$/.test(value.value)) return bool(text === "true" || text === "1");
  return mismatch(type);
}

function castCollection(value: Sequence | Mapping, type: Type, whenHidden: WhenHidden): Value {
  if ("element" in type) return castMembers(value, type, whenHidden);
  if (type.kind === "object" && isMapping(value)) return castObject(value, type, whenHidden);
  if (type.kind !== "tuple" || value.kind !== "tuple") return mismatch(type);
  return tuple(value.items.map((item, index) => cast(item, type.items[index] as Type, whenHidden)));
}

function castObject(value: Mapping, type: ObjectType, whenHidden: WhenHidden): Value {
  // Terraform unifies a map's items with the defaults before it converts them, which shows through an `any`.
  const defaults = [...(type.optional?.values() ?? [])];
  if (value.kind === "map" && !isConcrete(type) && defaults.some((given) => given.kind !== "null")) {
    return blockedBy(MIXED, value);
  }
  return object(
    mapValues(type.attributes, (wanted, name) => {
      const given = value.entries.get(name);
      const fallback = type.optional?.get(name);
      if (!given) return fallback ? cast(fallback, wanted, whenHidden) : failure("a required attribute is missing");
      if (given.kind === "null" && fallback && fallback.kind !== "null") {
        return withMarksOf(cast(fallback, wanted, whenHidden), given);
      }
      return value.kind === "map" ? convert(given, wanted, whenHidden) : cast(given, wanted, whenHidden);
    }),
  );
}

function castMembers(value: Sequence | Mapping, type: CollectionType, whenHidden: WhenHidden): Value {
  if (isMapping(value) !== (type.kind === "map")) return mismatch(type);
  let members = membersOf(value).map((member) => cast(member, type.element, whenHidden));
  let element = withoutOptional(type.element);
  if (members.length === 0) {
    const from = typeOf(value);
    if (element.kind === "any" && "element" in from) element = refine(element, from.element);
  } else if (!isConcrete(element)) {
    const common = unify(members.map(typeOf));
    if (!common) return failure("all items must have the same type");
    members = members.map((member) => cast(member, common, whenHidden));
    if (!haveOneType(members)) return blockedBy(MIXED, value);
  }
  if (isSequence(value)) return type.kind === "set" ? makeSet(members, element) : list(members, element);
  const entries = new Map([...value.entries.keys()].map((key, index) => [key, members[index] ?? NULL]));
  return { kind: "map", entries, ...(members.length === 0 && { element }) };
}

/** Unification stops at a bare null beside a collection. What Terraform does next depends on where that happens. */
function haveOneType(members: readonly Value[]): boolean {
  const types = members.map(typeOf);
  if (types.some((type) => hiddenPart(type))) return true;
  return types.every((type) => sameType(type, types[0] as Type));
}

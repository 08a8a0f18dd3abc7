import { isChoice, splitOver } from "./choices.ts";
import { convert } from "./convert.ts";
import { blockedBy } from "./inspect.ts";
import { NUMBER, STRING } from "./typing.ts";
import { failure, isCollection, isMapping, type Mapping, type Sequence, type Value, withMarksOf } from "./value.ts";

const NO_SUCH_KEY = failure("the collection has no item with this key");

export function getAttribute(value: Value, name: string): Value {
  if (value.kind === "failure") return value;
  if (value.kind === "unknown") return withMarksOf(value.attribute?.(name) ?? value.item ?? blockedBy(value), value);
  if (!isMapping(value)) return failure(`a value of type ${value.kind} has no attributes`);
  return takeFrom(value, value.entries.get(name));
}

export function getIndex(value: Value, key: Value): Value {
  if (value.kind === "failure") return value;
  if (key.kind === "failure") return key;
  if (key.kind === "null") return failure("an index must not be null");
  return withMarksOf(select(value, key), value, key);
}

function select(value: Value, key: Value): Value {
  if (value.kind === "tuple" || value.kind === "list") {
    const index = convert(key, NUMBER);
    if (index.kind === "unknown") return blockedBy(index);
    return index.kind === "number" ? takeFrom(value, value.items[index.value]) : index;
  }
  if (value.kind !== "unknown" && !isMapping(value)) {
    const isPutOff = key.kind === "unknown" && value.kind !== "null";
    return isPutOff ? blockedBy(key) : failure(`a value of type ${value.kind} has no indexes`);
  }
  if (isMapping(value) && isChoice(key)) return splitOver(key, value.entries.keys()) ?? NO_SUCH_KEY;
  const name = convert(key, STRING);
  if (name.kind === "string") return getAttribute(value, name.value);
  if (name.kind !== "unknown") return name;
  return value.kind === "unknown" ? (value.item ?? blockedBy(value, name)) : blockedBy(name);
}

/** Doubt about a collection's kind extends to the collections in it. */
export function takeFrom(source: Sequence | Mapping, member: Value | undefined): Value {
  if (!member) return NO_SUCH_KEY;
  const { chosenOver } = source;
  return withMarksOf(chosenOver && isCollection(member) ? { ...member, chosenOver } : member, source);
}

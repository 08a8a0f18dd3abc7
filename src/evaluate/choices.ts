import { convert } from "./convert.ts";
import { blockedBy } from "./inspect.ts";
import { BOOL } from "./typing.ts";
import { type BoolValue, type Choice, failure, type FailureValue, type Unknown, type Value } from "./value.ts";

export function isChoice(value: Value): value is Unknown & { choice: Choice } {
  return value.kind === "unknown" && value.choice !== undefined;
}

/** Asks for a choice to be tried as each candidate that it may still be. Nothing, if it is known to be none of them. */
export function splitOver(value: Unknown & { choice: Choice }, candidates: Iterable<string>): Unknown | undefined {
  const cases = new Set(candidates);
  for (const excluded of value.choice.excluded) cases.delete(excluded);
  if (cases.size === 0) return undefined;
  return { ...(blockedBy(value) as Unknown), split: { id: value.choice.id, cases: [...cases] } };
}

/** A value used as a condition, or as an operand of a logical operator. */
export function toCondition(value: Value): BoolValue | Unknown | FailureValue {
  if (value.kind === "bool") return value;
  if (isChoice(value))
    return { ...(blockedBy(value) as Unknown), split: { id: value.choice.id, cases: [true, false] } };
  if (value.kind === "unknown") return blockedBy(value);
  const condition = convert(value, BOOL);
  return condition.kind === "bool" || condition.kind === "failure"
    ? condition
    : failure("a condition must not be null");
}

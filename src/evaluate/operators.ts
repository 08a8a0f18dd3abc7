import type { Binary, Unary } from "../hcl/syntax.ts";
import { isChoice, splitOver, toCondition } from "./choices.ts";
import { type EvaluationContext, spend } from "./context.ts";
import { convert } from "./convert.ts";
import { blockedBy, blockedByAny, compare, containsSensitive, extentOf } from "./inspect.ts";
import { type ArithmeticOperator, calculate, exactNumber } from "./numbers.ts";
import { NUMBER } from "./typing.ts";
import { bool, failure, markSensitive, unsupported, type Value, withMarksOf } from "./value.ts";

function toNumber(value: Value): Value {
  if (value.kind === "number") return value;
  return value.kind === "null" ? failure("a number is required, not null") : convert(value, NUMBER);
}

export function evaluateUnary({ operator, operand }: Unary, context: EvaluationContext): Value {
  const given = context.evaluate(operand, context);
  const value = operator === "!" ? toCondition(given) : toNumber(given);
  if (value.kind === "bool") return withMarksOf(bool(!value.value), value);
  return value.kind === "number" ? withMarksOf(exactNumber(-value.value), value) : value;
}

export function evaluateBinary(expression: Binary, context: EvaluationContext): Value {
  const { operator } = expression;
  const left = context.evaluate(expression.left, context);
  const right = context.evaluate(expression.right, context);
  if (operator === "&&" || operator === "||") {
    return withMarksOf(evaluateLogical(operator, [left, right], context), left, right);
  }
  if (operator === "==" || operator === "!=") {
    spend(context, Math.min(extentOf(left).size, extentOf(right).size));
    const equal = evaluateEquality(left, right);
    const result = equal.kind === "bool" && operator === "!=" ? bool(!equal.value) : equal;
    return containsSensitive(left) || containsSensitive(right) ? markSensitive(result) : result;
  }
  const [a, b] = [toNumber(left), toNumber(right)];
  if (a.kind !== "number" || b.kind !== "number") return blockedByAny([a, b]) as Value;
  return withMarksOf(evaluateNumeric(operator, a.value, b.value), a, b);
}

function evaluateNumeric(operator: ArithmeticOperator | "<" | "<=" | ">" | ">=", a: number, b: number): Value {
  if (operator === "<") return bool(a < b);
  if (operator === "<=") return bool(a <= b);
  if (operator === ">") return bool(a > b);
  if (operator === ">=") return bool(a >= b);
  return calculate(operator, a, b);
}

function evaluateEquality(left: Value, right: Value): Value {
  if (isChoice(left) && right.kind === "string") return splitOver(left, [right.value]) ?? bool(false);
  if (isChoice(right) && left.kind === "string") return splitOver(right, [left.value]) ?? bool(false);
  const equal = compare(left, right);
  return typeof equal === "boolean" ? bool(equal) : blockedBy(equal, left, right);
}

/**
 * Recent versions ignore an error or a null beside an operand that decides the result; older ones raise it.
 * Where that is the only difference the result stands, since the code could not run otherwise, but `try` doubts it.
 */
function evaluateLogical(operator: "&&" | "||", given: readonly Value[], context: EvaluationContext): Value {
  const deciding = operator === "||";
  const byVersion = unsupported(operator, "Terraform's versions differ on an operand that is null or an error");
  const operands = given.map((value) => (value.kind === "null" ? byVersion : toCondition(value)));
  const mistyped = operands.find((operand, index) => operand.kind === "failure" && operand !== given[index]);
  if (mistyped) return mistyped;
  if (operands.some((operand) => operand.kind === "bool" && operand.value === deciding)) {
    if (operands.some((operand) => operand === byVersion || operand.kind === "failure")) context.run.doubt = byVersion;
    return bool(deciding);
  }
  // An unknown operand may yet decide the result, and so hide an error in the other.
  const unknowns = operands.filter((operand) => operand.kind === "unknown");
  return blockedByAny(unknowns) ?? blockedByAny(operands) ?? bool(!deciding);
}

import type { Expression, Template, TemplateFor, TemplateIf } from "../hcl/syntax.ts";
import { toCondition } from "./choices.ts";
import { bindItem, type EvaluationContext, spend } from "./context.ts";
import { convert } from "./convert.ts";
import { blockedByAny, textSize } from "./inspect.ts";
import { join } from "./limits.ts";
import { iterate, notIterable } from "./order.ts";
import { STRING } from "./typing.ts";
import {
  failure,
  type FailureValue,
  isCollection,
  markSensitive,
  string,
  type StringValue,
  type Unknown,
  type Value,
  withMarksOf,
} from "./value.ts";

/** A value used as a key or in a template. */
export function toStringValue(value: Value): StringValue | Unknown | FailureValue {
  if (value.kind === "string") return value;
  return value.kind === "null" ? failure("a string is required, not null") : (convert(value, STRING) as StringValue);
}

export function evaluateTemplate(expression: Template | TemplateIf | TemplateFor, context: EvaluationContext): Value {
  if (expression.kind === "template-if") return evaluateIf(expression, context);
  if (expression.kind === "template-for") return evaluateRepetition(expression, context);
  const [only] = expression.parts;
  return expression.passthrough && only ? context.evaluate(only, context) : render(expression.parts, context);
}

function render(parts: readonly Expression[], context: EvaluationContext): Value {
  const pieces = parts.map((part) => toStringValue(context.evaluate(part, context)));
  return concatenate(pieces, context);
}

function concatenate(pieces: readonly Value[], context: EvaluationContext): Value {
  const blocked = blockedByAny(pieces);
  if (blocked) return blocked.kind === "unknown" ? { ...blocked, type: STRING } : blocked;
  const texts = (pieces as StringValue[]).map(({ value }) => value);
  const text = join(texts, "");
  spend(context, textSize(text));
  return pieces.some((piece) => piece.sensitive) ? markSensitive(string(text)) : string(text);
}

function evaluateIf({ condition, whenTrue, whenFalse }: TemplateIf, context: EvaluationContext): Value {
  const test = toCondition(context.evaluate(condition, context));
  if (test.kind === "failure") return test;
  const [yes, no] = [render(whenTrue, context), render(whenFalse, context)];
  return withMarksOf(test.kind === "unknown" ? test : test.value ? yes : no, test, yes, no);
}

function evaluateRepetition(expression: TemplateFor, context: EvaluationContext): Value {
  const collection = context.evaluate(expression.collection, context);
  if (!isCollection(collection)) return notIterable(collection);
  const pieces = iterate(collection).map(([key, item]) => {
    spend(context, 1);
    return render(expression.parts, bindItem(expression, context, key, item));
  });
  return withMarksOf(concatenate(pieces, context), collection);
}

import type { Expression, Template, TemplateFor, TemplateIf } from "../hcl/syntax.ts";
import { toCondition } from "./choices.ts";
import { bind, type EvaluationContext, spend } from "./context.ts";
import { convert } from "./convert.ts";
import { blockedBy, blockedByAny, textSize } from "./inspect.ts";
import { checkStringLength } from "./limits.ts";
import { iterate } from "./order.ts";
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
  return concatenate(
    parts.map((part) => toStringValue(context.evaluate(part, context))),
    context,
  );
}

function concatenate(pieces: readonly Value[], context: EvaluationContext): Value {
  const blocked = blockedByAny(pieces);
  if (blocked) return blocked.kind === "unknown" ? { ...blocked, type: STRING } : blocked;
  let text = "";
  for (const piece of pieces as StringValue[]) {
    checkStringLength(text.length + piece.value.length);
    text += piece.value;
  }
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
  if (collection.kind === "unknown" || collection.kind === "failure") return blockedBy(collection);
  if (!isCollection(collection)) return failure(`a value of type ${collection.kind} cannot be iterated`);
  const pieces = iterate(collection).map(([key, item]) => {
    spend(context, 1);
    return render(expression.parts, bind(bind(context, expression.keyName, key), expression.valueName, item));
  });
  return withMarksOf(concatenate(pieces, context), collection);
}

import type { Conditional, Expression } from "../hcl/syntax.ts";
import { toCondition } from "./choices.ts";
import { compute, type Context } from "./context.ts";
import { convert } from "./convert.ts";
import { containsSensitive, kindHiddenBy } from "./inspect.ts";
import { typeOf } from "./type-of.ts";
import { ANY, STRING, type Type } from "./typing.ts";
import { unify } from "./unify.ts";
import { failure, isCollection, markSensitive, unsupported, withMarksOf, type Unknown, type Value } from "./value.ts";

const FAILED_BRANCH = unsupported("a conditional", "its type depends on a branch that has an error");

export function evaluateConditional(expression: Conditional, context: Context): Value {
  const condition = toCondition(context.evaluate(expression.condition, context));
  if (condition.kind === "failure") return condition;
  const whenTrue = context.evaluate(expression.whenTrue, context);
  const whenFalse = context.evaluate(expression.whenFalse, context);
  if (condition.kind === "unknown") {
    return containsSensitive(whenTrue) || containsSensitive(whenFalse) ? markSensitive(condition) : condition;
  }
  const result = compute(expression, context, [condition, whenTrue, whenFalse], () => {
    const chosen = condition.value ? whenTrue : whenFalse;
    if (chosen.kind === "failure") return chosen;
    const types = [typeOfBranch(whenTrue, expression.whenTrue), typeOfBranch(whenFalse, expression.whenFalse)];
    const result = unifyBranches(chosen, types);
    const chosenOver = kindHiddenBy(condition.value ? whenFalse : whenTrue);
    return chosenOver ? keep(result, chosenOver) : result;
  });
  return withMarksOf(result, condition, whenTrue, whenFalse);
}

function unifyBranches(chosen: Value, types: readonly Type[]): Value {
  const typed = types.filter((type) => type.kind !== "any" || type.hiddenBy);
  if (typed.length < 2) return chosen.kind === "null" && typed[0] ? { ...chosen, type: typed[0] } : chosen;
  if (chosen.kind === "unknown" && (chosen.attribute || !chosen.type)) return chosen;
  const type = unify(typed);
  return type ? convert(chosen, type, keep) : failure("the branches of a conditional must have consistent types");
}

/** Authors give both branches one type, so an unknown branch is taken not to change the chosen one's content. */
function keep(value: Value, chosenOver: Unknown): Value {
  return isCollection(value) ? { ...value, chosenOver } : value;
}

function typeOfBranch(value: Value, expression: Expression): Type {
  return value.kind === "failure" ? typeOfFailed(expression) : typeOf(value);
}

/** Terraform ignores the error in a branch not taken, but not the type of what was built around it. */
function typeOfFailed(expression: Expression): Type {
  switch (expression.kind) {
    case "parentheses":
      return typeOfFailed(expression.inner);
    case "template":
      return expression.passthrough && expression.parts[0] ? typeOfFailed(expression.parts[0]) : STRING;
    case "attribute":
    case "index":
    case "splat":
      return typeOfFailed(expression.source) === ANY ? ANY : { kind: "any", hiddenBy: FAILED_BRANCH };
    case "variable":
    case "call":
      return ANY;
    default:
      return { kind: "any", hiddenBy: FAILED_BRANCH };
  }
}

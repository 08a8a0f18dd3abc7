import type { Conditional, Expression } from "../hcl/syntax.ts";
import { toCondition } from "./choices.ts";
import { compute, type EvaluationContext } from "./context.ts";
import { convert } from "./convert.ts";
import { blockedBy, containsSensitive, firstUnknown, kindHiddenBy } from "./inspect.ts";
import { typeOf } from "./type-of.ts";
import { ANY, BOOL, NUMBER, STRING, type Type } from "./typing.ts";
import { unify } from "./unify.ts";
import {
  failure,
  isCollection,
  markSensitive,
  membersOf,
  type Unknown,
  unsupported,
  type Value,
  withMarksOf,
} from "./value.ts";

const FAILED_BRANCH = unsupported("a conditional", "its type depends on a branch that has an error");
const AROUND_ERROR: Type = { kind: "any", hiddenBy: FAILED_BRANCH };

export function evaluateConditional(expression: Conditional, context: EvaluationContext): Value {
  const condition = toCondition(context.evaluate(expression.condition, context));
  const whenTrue = context.evaluate(expression.whenTrue, context);
  const whenFalse = context.evaluate(expression.whenFalse, context);
  if (condition.kind === "unknown") {
    return containsSensitive(whenTrue) || containsSensitive(whenFalse) ? markSensitive(condition) : condition;
  }
  const types = [typeOfBranch(whenTrue, expression.whenTrue), typeOfBranch(whenFalse, expression.whenFalse)];
  if (condition.kind === "failure") {
    const isOpen = [whenTrue, whenFalse].some((branch, index) => branch.kind === "failure" && types[index] === ANY);
    return { ...condition, type: isOpen ? ANY : (unify(types) ?? ANY) };
  }
  const [chosen, other] = condition.value ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  if (chosen.kind === "failure") {
    return { ...chosen, type: types[condition.value ? 0 : 1] === ANY ? ANY : (unify(types) ?? ANY) };
  }
  // A branch whose type is hidden may not fit the other one.
  const hidden = types.includes(AROUND_ERROR) ? FAILED_BRANCH : (firstUnknown(other) ?? firstUnknown(chosen));
  if (hidden?.kind === "unknown" && other.kind !== "null") context.run.doubt = hidden;
  const result = compute(expression, context, [condition, whenTrue, whenFalse], () => {
    const unified = unifyBranches(chosen, types);
    const chosenOver = kindHiddenBy(other);
    return chosenOver ? keep(unified, chosenOver) : unified;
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
  if (chosenOver === FAILED_BRANCH && mayBecomeText(value)) return blockedBy(chosenOver, value);
  return isCollection(value) ? { ...value, chosenOver } : value;
}

function mayBecomeText(value: Value): boolean {
  return isCollection(value) ? membersOf(value).some(mayBecomeText) : value.kind === "number" || value.kind === "bool";
}

function typeOfBranch(value: Value, expression: Expression): Type {
  return value.kind === "failure" ? typeOfFailed(expression, value.type) : typeOf(value);
}

/** Terraform ignores the error in a branch not taken, but not the type of what was built around it. */
function typeOfFailed(expression: Expression, ofConditional?: Type): Type {
  switch (expression.kind) {
    case "parentheses":
      return typeOfFailed(expression.inner, ofConditional);
    case "template":
      return expression.passthrough && expression.parts[0] ? typeOfFailed(expression.parts[0], ofConditional) : STRING;
    case "conditional":
      return ofConditional ?? AROUND_ERROR;
    case "unary":
    case "binary":
      return "+-*/%".includes(expression.operator) ? NUMBER : BOOL;
    case "attribute":
    case "index":
      return typeOfFailed(expression.source) === ANY ? ANY : AROUND_ERROR;
    case "literal":
    case "variable":
    case "call":
      return ANY;
    default:
      return AROUND_ERROR;
  }
}

import { normalize } from "../hcl/literals.ts";
import type { Expression, GetAttribute, Index, Literal, ObjectExpression } from "../hcl/syntax.ts";
import { getAttribute, getIndex } from "./access.ts";
import { evaluateCall } from "./call.ts";
import { evaluateConditional } from "./conditional.ts";
import { bind, type EvaluationContext, spend, withinLimits } from "./context.ts";
import { blockedBy, blockedByAny } from "./inspect.ts";
import { LimitError, MAX_EXPRESSION_DEPTH, WORK_PER_COLLECTION } from "./limits.ts";
import { evaluateFor, evaluateSplat, SPLAT_ITEM } from "./loops.ts";
import { exactNumber, INEXACT } from "./numbers.ts";
import { evaluateBinary, evaluateUnary } from "./operators.ts";
import { evaluateTemplate, toStringValue } from "./template.ts";
import {
  bool,
  type EvaluationObserver,
  type EvaluationScope,
  failure,
  markSensitive,
  NULL,
  object,
  string,
  tuple,
  type Value,
} from "./value.ts";

const EMPTY_TUPLE = tuple([]);
const EMPTY_OBJECT = object([]);

/** The scope of a var file, a default, and whatever else Terraform evaluates before it has any names. */
export const CONSTANTS_ONLY: EvaluationScope = {
  // The name may be a secret that was given without its quotes.
  lookup: () => failure("a variable's value cannot refer to anything; a string needs quotes"),
  readFile: () => failure("functions are not allowed in a variable's value"),
  listFiles: () => [],
};

/** Shared by nested calls, since a scope evaluates locals on the same stack. */
let depth = 0;

/** Never throws on account of a value, but lets through whatever the scope throws. Bindings shadow the scope. */
export function evaluate(expression: Expression, scope: EvaluationScope, bindings?: ReadonlyMap<string, Value>): Value {
  let context: EvaluationContext = { scope, run: { work: 0 }, evaluate: evaluateIn };
  for (const [name, value] of bindings ?? []) context = bind(context, name, value);
  const outerDepth = depth;
  try {
    return evaluateIn(expression, context);
  } catch (error) {
    if (error instanceof LimitError) return error.outcome;
    throw error;
  } finally {
    depth = outerDepth;
  }
}

function evaluateIn(expression: Expression, context: EvaluationContext): Value {
  spend(context, 1);
  if (++depth > MAX_EXPRESSION_DEPTH) throw new LimitError("expressionDepth");
  const { observer } = context.scope;
  const value = observer ? evaluateObserved(expression, context, observer) : evaluateByKind(expression, context);
  depth--;
  const isOpaque = value.kind === "unknown" && !value.attribute && value.floor === undefined;
  if (isOpaque && !ONLY_PASS_ON.has(expression.kind)) context.run.doubt = value;
  return value;
}

function evaluateObserved(expression: Expression, context: EvaluationContext, observer: EvaluationObserver): Value {
  const operands = (context.run.operands ??= []);
  const start = operands.length;
  const value = observer.result(expression, evaluateByKind(expression, context), operands.splice(start));
  operands.push(value);
  return value;
}

/** Expressions of these kinds only pass values on, so an unknown result is no sign that Terraform might fail. */
const ONLY_PASS_ON = new Set<Expression["kind"]>([
  "literal",
  "variable",
  "splat-item",
  "parentheses",
  "attribute",
  "index",
]);

function evaluateByKind(expression: Expression, context: EvaluationContext): Value {
  switch (expression.kind) {
    case "literal":
      return evaluateLiteral(expression);
    case "variable":
      return lookUp(expression.name, context);
    case "splat-item":
      return lookUp(SPLAT_ITEM, context);
    case "parentheses":
      return evaluateIn(expression.inner, context);
    case "attribute":
    case "index":
      return evaluateAccess(expression, context);
    case "tuple":
      return evaluateTuple(expression.items, context);
    case "object":
      return evaluateObject(expression, context);
    case "template":
    case "template-if":
    case "template-for":
      return evaluateTemplate(expression, context);
    case "splat":
      return evaluateSplat(expression, context);
    case "for":
      return evaluateFor(expression, context);
    case "call":
      return evaluateCall(expression, context);
    case "unary":
      return evaluateUnary(expression, context);
    case "binary":
      return evaluateBinary(expression, context);
    case "conditional":
      return evaluateConditional(expression, context);
  }
}

function evaluateLiteral({ value, inexact }: Literal): Value {
  if (typeof value === "string") return string(value);
  if (typeof value === "number") return inexact ? INEXACT : exactNumber(value);
  return value === null ? NULL : bool(value);
}

function lookUp(name: string, context: EvaluationContext): Value {
  for (let binding = context.binding; binding; binding = binding.outer) if (binding.name === name) return binding.value;
  return context.scope.lookup(name);
}

function evaluateAccess(expression: GetAttribute | Index, context: EvaluationContext): Value {
  const source = evaluateIn(expression.source, context);
  if (source.kind === "unknown" && !source.attribute) context.run.doubt = source;
  if (expression.kind === "attribute") return getAttribute(source, normalize(expression.name));
  const key = evaluateIn(expression.key, context);
  if (key.kind === "unknown") context.run.doubt = key;
  return getIndex(source, key);
}

function evaluateTuple(expressions: readonly Expression[], context: EvaluationContext): Value {
  if (expressions.length === 0) return EMPTY_TUPLE;
  spend(context, WORK_PER_COLLECTION);
  const items = expressions.map((item) => evaluateIn(item, context));
  return items.find((item) => item.kind === "failure") ?? withinLimits(tuple(items));
}

function evaluateObject(expression: ObjectExpression, context: EvaluationContext): Value {
  if (expression.entries.length === 0) return EMPTY_OBJECT;
  spend(context, WORK_PER_COLLECTION);
  const keys: Value[] = [];
  const entries = new Map<string, Value>();
  for (const entry of expression.entries) {
    const key = toStringValue(evaluateIn(entry.key, context));
    const value = evaluateIn(entry.value, context);
    if (value.kind === "failure") return value;
    keys.push(key);
    if (key.kind === "string") entries.set(key.value, value);
  }
  const result = withinLimits({ kind: "object", entries });
  const blocked = blockedByAny(keys);
  if (blocked) return blockedBy(blocked, result);
  return keys.some((key) => key.sensitive) ? markSensitive(result) : result;
}

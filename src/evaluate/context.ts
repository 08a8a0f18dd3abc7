import type { Expression, For, TemplateFor } from "../hcl/syntax.ts";
import { extentOf } from "./inspect.ts";
import { checkItems, checkStringLength, LimitError, MAX_VALUE_DEPTH, MAX_WORK } from "./limits.ts";
import { type EvaluationScope, isCollection, type Unknown, type Value } from "./value.ts";

/** What the parts of one call of `evaluate` share. */
interface EvaluationRun {
  work: number;
  /** The last thing met that Terraform might raise an error on, even if the result did not need it. For `try`. */
  doubt?: Unknown;
  /** Under an observer: the values of the parts of the expressions that are being evaluated. */
  operands?: Value[];
}

export interface EvaluationContext {
  readonly scope: EvaluationScope;
  readonly run: EvaluationRun;
  /** The innermost name that a `for` or a splat binds. */
  readonly binding?: Binding;
  readonly evaluate: (expression: Expression, context: EvaluationContext) => Value;
}

interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

export function bind(context: EvaluationContext, name: string | undefined, value: Value): EvaluationContext {
  if (name === undefined) return context;
  const { scope, run, evaluate, binding } = context;
  return { scope, run, evaluate, binding: { name, value, outer: binding } };
}

/** Binds the names of one turn of a `for`. */
export function bindItem(
  loop: For | TemplateFor,
  context: EvaluationContext,
  key: Value,
  item: Value,
): EvaluationContext {
  return bind(bind(context, loop.keyName, key), loop.valueName, item);
}

export function spend({ run }: EvaluationContext, work: number): void {
  run.work += work;
  if (run.work > MAX_WORK) throw new LimitError("work");
}

/** Passes on a newly built value, unless it is too large. */
export function withinLimits(value: Value): Value {
  if (value.kind === "string") checkStringLength(value.value.length);
  if (!isCollection(value)) return value;
  const { size, depth } = extentOf(value);
  checkItems(size);
  if (depth > MAX_VALUE_DEPTH) throw new LimitError("valueDepth");
  return value;
}

const WORTH_REMEMBERING = 64;
const lastResults = new WeakMap<Expression, { inputs: readonly Value[]; result: Value }>();

/**
 * Runs an operation that depends on nothing but its inputs, and charges for them. On large inputs it reuses the last
 * result, so that `element(keys(var.m), count.index)` sorts once and not once for each instance.
 */
export function compute(
  expression: Expression,
  context: EvaluationContext,
  inputs: readonly Value[],
  run: () => Value,
): Value {
  const size = inputs.reduce((total, input) => total + extentOf(input).size, 0);
  const last = lastResults.get(expression);
  if (last?.inputs.length === inputs.length && last.inputs.every((input, i) => identical(input, inputs[i] as Value))) {
    return last.result;
  }
  spend(context, size);
  const result = withinLimits(run());
  spend(context, extentOf(result).size);
  if (size >= WORTH_REMEMBERING) lastResults.set(expression, { inputs, result });
  return result;
}

function identical(a: Value, b: Value): boolean {
  if (a === b) return true;
  return "value" in a && "value" in b && a.value === b.value && a.sensitive === b.sensitive && a.trace === b.trace;
}

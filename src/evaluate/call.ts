import type { Call, Expression } from "../hcl/syntax.ts";
import { compute, type EvaluationContext, withinLimits } from "./context.ts";
import { type Builtin, Declined, Stopped } from "./functions/define.ts";
import { BUILTINS } from "./functions/index.ts";
import { blockedBy, containsSensitive, equals, firstUnknown, kindHiddenBy } from "./inspect.ts";
import {
  bool,
  failure,
  isCollection,
  isSequence,
  markSensitive,
  tuple,
  type Unknown,
  unsupported,
  type Value,
  withMarksOf,
} from "./value.ts";

export function evaluateCall(call: Call, context: EvaluationContext): Value {
  const name = call.name.startsWith("core::") ? call.name.slice("core::".length) : call.name;
  if (name === "try" && !call.expand) return evaluateTry(call.args, context);
  if (name === "can" && !call.expand) return evaluateCan(call.args, context);

  let args = call.args.map((argument) => context.evaluate(argument, context));
  const failed = args.find((argument) => argument.kind === "failure");
  if (failed) return failed;
  const builtin = BUILTINS.get(name);
  const own = builtin || call.expand ? undefined : context.scope.call?.(name, args);
  if (own) return own;
  if (!builtin) return declined(name, "tfmod does not evaluate that function", args);
  if (call.expand) {
    const last = args.at(-1) ?? tuple([]);
    if (last.kind === "unknown") return blockedBy(last, tuple(args));
    if (!isSequence(last)) return failure("only a list, set or tuple can be expanded into arguments");
    args = [...args.slice(0, -1), ...last.items.map((item) => withMarksOf(item, last))];
  }
  const run = (): Value => apply(name, builtin, args, context);
  return builtin.direct ? withinLimits(run()) : compute(call, context, args, run);
}

function declined(name: string, detail: string, args: readonly Value[]): Value {
  const result = unsupported(`${name}()`, detail);
  return args.some(containsSensitive) ? markSensitive(result) : result;
}

function apply(name: string, builtin: Builtin, args: readonly Value[], context: EvaluationContext): Value {
  let result: Value;
  try {
    result = builtin.run(args, context);
  } catch (error) {
    if (error instanceof Declined) return declined(name, error.message, args);
    if (!(error instanceof Stopped)) throw error;
    const { outcome } = error;
    if (outcome.kind === "unknown") return blockedBy(outcome, tuple(args));
    // Terraform puts off most of a function's errors until all of its arguments are known.
    const pending = args.find((argument): argument is Unknown => argument.kind === "unknown" && !argument.attribute);
    return pending ? blockedBy(pending, tuple(args)) : failure(`${name}(): ${outcome.message}`);
  }
  if (isCollection(result)) {
    const chosenOver = args.map(kindHiddenBy).find((hidden) => hidden !== undefined);
    if (chosenOver) result = { ...result, chosenOver };
  }
  if (builtin.marks === "own") return result;
  const marked = args.some((argument) =>
    builtin.marks === "outer" ? argument.sensitive : containsSensitive(argument),
  );
  return marked ? markSensitive(result) : result;
}

/** Evaluates an argument of `try` or `can`, and tells whether Terraform might fail on it although we did not. */
function attempt(expression: Expression, context: EvaluationContext): { value: Value; doubt?: Value } {
  const outer = context.run.doubt;
  context.run.doubt = undefined;
  const value = context.evaluate(expression, context);
  const doubt = context.run.doubt as typeof outer;
  context.run.doubt = outer;
  const blocker = firstUnknown(value);
  return blocker ? { value: blockedBy(blocker, value) } : { value, doubt: doubt && blockedBy(doubt, value) };
}

function evaluateTry(args: readonly Expression[], context: EvaluationContext): Value {
  for (const [index, argument] of args.entries()) {
    const { value, doubt } = attempt(argument, context);
    if (value.kind === "failure") continue;
    if (!doubt) return value;
    // Whether it fails does not matter if the fallback is the same.
    const fallback = evaluateTry(args.slice(index + 1), context);
    return equals(value, fallback) && !containsSensitive(fallback) ? value : doubt;
  }
  return failure("try(): every argument fails");
}

function evaluateCan(args: readonly Expression[], context: EvaluationContext): Value {
  const [argument] = args;
  if (!argument || args.length > 1) return failure("can(): wrong number of arguments");
  const { value, doubt } = attempt(argument, context);
  return value.kind === "unknown" ? value : (doubt ?? bool(value.kind !== "failure"));
}

import { literalOf } from "../../hcl/access.ts";
import type { Call, Expression } from "../../hcl/syntax.ts";
import { EACH, SOME, type TraceStep } from "./scope.ts";

/** Where in a function's arguments a part of its result comes from. */
type Source = [argument: Expression | undefined, steps: TraceStep[]];
type StepAt = (key: Expression | undefined) => TraceStep;
type Rule = (args: Expression[], steps: TraceStep[], stepAt: StepAt) => Source[] | undefined;

/** The step for an item whose position is lost. */
export function loosen(step: TraceStep | undefined): TraceStep {
  return step === EACH ? EACH : SOME;
}

export function traceStepOf(key: Expression | undefined): TraceStep {
  const value = literalOf(key);
  return typeof value === "string" || typeof value === "number" ? value : SOME;
}

const anyArgument: Rule = (args, steps) => args.map((argument) => [argument, steps]);

/** A rule for a function that builds a collection. It says nothing of the collection as a whole. */
function byItem(sources: (args: Expression[], item: TraceStep, rest: TraceStep[]) => Source[]): Rule {
  return (args, [first, ...rest]) => (first === undefined ? undefined : sources(args, loosen(first), rest));
}

const itemOfAny = byItem((args, item, rest) => args.map((argument) => [argument, [item, ...rest]]));
const itemOfFirst = byItem(([list], item, rest) => [[list, [item, ...rest]]]);

const RULES: Record<string, Rule> = {
  try: anyArgument,
  coalesce: anyArgument,
  coalescelist: anyArgument,
  merge: anyArgument,
  tolist: anyArgument,
  tomap: anyArgument,
  tostring: anyArgument,
  sensitive: anyArgument,
  nonsensitive: anyArgument,
  concat: itemOfAny,
  setunion: itemOfAny,
  setintersection: itemOfAny,
  compact: itemOfFirst,
  distinct: itemOfFirst,
  reverse: itemOfFirst,
  setsubtract: itemOfFirst,
  slice: itemOfFirst,
  sort: itemOfFirst,
  toset: itemOfFirst,
  values: itemOfFirst,
  matchkeys: itemOfFirst,
  zipmap: byItem(([, list], item, rest) => [[list, [item, ...rest]]]),
  chunklist: byItem(([list], _, rest) => [[list, rest.map((step, at) => (at === 0 ? loosen(step) : step))]]),
  flatten: byItem(([list], item, rest) =>
    [1, 2, 3].map((depth) => [list, [...Array<TraceStep>(depth).fill(item), ...rest]]),
  ),
  element: ([list, index], steps, stepAt) => [[list, [stepAt(index), ...steps]]],
  one: ([list], steps) => [[list, [SOME, ...steps]]],
  lookup: ([map, key, fallback], steps, stepAt) => [
    [map, [stepAt(key), ...steps]],
    [fallback, steps],
  ],
  // Older code passes a list as one string, and reads a toggled resource with `join("", r.*.id)`.
  split: byItem(([, text], item) => [[text, [item]]]),
  join: ([, list], steps) => [[list, steps.length > 0 ? steps : [SOME]]],
};

/** Nothing for a function that makes a new value, and does not pass one on. */
export function sourcesOf({ name, args, expand }: Call, steps: TraceStep[], stepAt: StepAt): Source[] | undefined {
  const sources = Object.hasOwn(RULES, name) ? RULES[name]?.(args, steps, stepAt) : undefined;
  return sources?.map(([argument, inner]) => [
    argument,
    expand && argument === args.at(-1) ? [loosen(steps[0]), ...inner] : inner,
  ]);
}

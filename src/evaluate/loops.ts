import type { Expression, For, Splat } from "../hcl/syntax.ts";
import { takeFrom } from "./access.ts";
import { toCondition } from "./choices.ts";
import { bind, bindItem, type EvaluationContext, spend, withinLimits } from "./context.ts";
import { blockedBy, blockedByAny } from "./inspect.ts";
import { WORK_PER_COLLECTION } from "./limits.ts";
import { iterate, notIterable } from "./order.ts";
import { toStringValue } from "./template.ts";
import { elementTypeOf, list, typeOf } from "./type-of.ts";
import { mapValues, type Type } from "./typing.ts";
import {
  type EvaluationObserver,
  failure,
  isCollection,
  isSequence,
  type Mapping,
  markSensitive,
  object,
  type Sequence,
  tuple,
  unmark,
  unsupported,
  type Value,
  withMarksOf,
} from "./value.ts";

/** The name to which a splat binds its item. No identifier is spelled this way. */
export const SPLAT_ITEM = "*";

const NO_ITEM = unsupported("an empty collection", "it has no item to take a type from");
const UNTRIED: Type = { kind: "any", hiddenBy: NO_ITEM };

export const UNOBSERVED: Omit<EvaluationObserver, "result"> = {
  loopKey: (_collection, key) => key,
  loopValue: (_collection, _position, value) => value,
};

export function evaluateFor(expression: For, context: EvaluationContext): Value {
  const collection = context.evaluate(expression.collection, context);
  if (!isCollection(collection)) return notIterable(collection);
  const pairs = iterate(collection);
  spend(context, WORK_PER_COLLECTION + pairs.length);
  const invalid = pairs.length === 0 ? checkCondition(expression, context) : undefined;
  return invalid ?? loopOver(collection, pairs, expression, context);
}

function loopOver(
  collection: Sequence | Mapping,
  pairs: ReturnType<typeof iterate>,
  expression: For,
  context: EvaluationContext,
): Value {
  const source = unmark(collection);
  // Conditions and keys decide the result's shape, so their unknowns and marks belong to the whole.
  const shape: Value[] = [];
  const items: Value[] = [];
  const groups = new Map<string, Value[]>();
  const observer = context.scope.observer ?? UNOBSERVED;
  for (const [position, [index, item]] of pairs.entries()) {
    const inner = bindItem(expression, context, observer.loopKey(collection, index), takeFrom(source, item));
    const start = shape.length;
    if (expression.condition) {
      const condition = toCondition(context.evaluate(expression.condition, inner));
      shape.push(condition);
      if (condition.kind !== "bool" || !condition.value) continue;
    }
    const key = expression.key && toStringValue(context.evaluate(expression.key, inner));
    if (key) shape.push(key);
    if (key && key.kind !== "string") continue;
    const given = context.evaluate(expression.value, inner);
    const value = observer.loopValue(collection, position, given, shape.slice(start));
    if (value.kind === "failure") return value;
    items.push(value);
    if (!key) continue;
    if (groups.has(key.value) && !expression.grouped) return failure("two items of a for expression have the same key");
    groups.getOrInsert(key.value, []).push(value);
  }

  const result = expression.key
    ? object(mapValues(groups, (group) => (expression.grouped ? tuple(group) : (group[0] as Value))))
    : tuple(items);
  const marked = collection.sensitive ?? shape.some((part) => part.sensitive);
  const outcome = blockedByAny(shape) ?? withinLimits(result);
  return marked ? markSensitive(outcome) : outcome;
}

/** Terraform tries the condition once with unknown items, so it can fail even when there are none. */
function checkCondition(expression: For, context: EvaluationContext): Value | undefined {
  if (!expression.condition) return undefined;
  const { doubt } = context.run;
  const condition = toCondition(
    context.evaluate(expression.condition, bindItem(expression, context, NO_ITEM, NO_ITEM)),
  );
  if (context.run.doubt?.cause === NO_ITEM.cause) context.run.doubt = doubt;
  return condition.kind === "failure" ? condition : undefined;
}

export function evaluateSplat(expression: Splat, context: EvaluationContext): Value {
  const source = context.evaluate(expression.source, context);
  if (source.kind === "unknown" && source.item)
    return withMarksOf(blockedBy(source), context.evaluate(expression.each, bind(context, SPLAT_ITEM, source.item)));
  if (source.kind === "failure" || (source.kind === "unknown" && !source.attribute)) return blockedBy(source);
  if (source.kind === "null") return withMarksOf(splatOfNull(typeOf(source)), source);
  const sequence = isSequence(source) ? unmark(source) : tuple([unmark(source)]);
  spend(context, sequence.items.length);
  const items = sequence.items.map((item) =>
    context.evaluate(expression.each, bind(context, SPLAT_ITEM, takeFrom(sequence, item))),
  );
  const failed = items.find((item) => item.kind === "failure");
  return withMarksOf(failed ?? withinLimits(collect(expression, sequence, items, context)), source);
}

function splatOfNull(type: Type): Value {
  if (type.kind === "any" && type.hiddenBy) return blockedBy(type.hiddenBy);
  return ["tuple", "list", "set"].includes(type.kind) ? failure("a null list cannot be splatted") : tuple([]);
}

function collect({ each }: Splat, source: Sequence, items: readonly Value[], context: EvaluationContext): Value {
  const { chosenOver } = source;
  if (source.kind === "tuple") return { ...tuple(items), ...(chosenOver && { chosenOver }) };
  if (items.length > 0) return { kind: "list", items, ...(chosenOver && { chosenOver }) };
  const element = typeAfterSteps(each, elementTypeOf(source));
  if (element === UNTRIED) context.run.doubt = NO_ITEM;
  return element ? list([], element) : failure("the list's item type has no such attribute");
}

/** With no item to try a splat's steps on, Terraform checks them against the item type. */
function typeAfterSteps(step: Expression, item: Type): Type | undefined {
  if (step.kind === "splat-item") return item;
  if (step.kind !== "attribute") return UNTRIED;
  const source = typeAfterSteps(step.source, item);
  if (source?.kind === "any") return source.hiddenBy ? UNTRIED : source;
  if (source?.kind === "map") return source.element;
  return source?.kind === "object" ? source.attributes.get(step.name.normalize()) : undefined;
}

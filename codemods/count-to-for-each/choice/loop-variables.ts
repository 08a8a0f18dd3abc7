import { isMapping } from "../../../src/evaluate/value.ts";
import { isCall, literalOf } from "../../../src/hcl/access.ts";
import { type Step, stepsAfter, stepsFrom } from "../../../src/hcl/steps.ts";
import type { Expression, For } from "../../../src/hcl/syntax.ts";
import { unwrap, walk } from "../../../src/hcl/walk.ts";
import { isIndexName, Rank, rankOf } from "../../../src/refactor/name-meanings.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { argumentsFor, declarationAt, localValue } from "../../../src/terraform/graph/definitions.ts";
import { type Field, fieldAt, type ListUse } from "./fields.ts";

/** Locals and callers are followed no further, which also ends a cycle. */
const MAX_HOPS = 12;

/** The expression for one item, and the `for`s around it. */
interface ItemBuilder {
  item: Expression;
  loops: For[];
}

/** One of the things that an item is made for: the `disk` or the `server` of `for disk in ... : [for server in ...`. */
interface LoopVariable {
  loop: For;
  /** Which of its lists, for a loop over `setproduct()`. */
  factor?: number;
}

function listsIn(node: Expression): Expression[] {
  if (node.kind === "conditional") return [node.whenTrue, node.whenFalse];
  if (node.kind === "tuple") return node.items;
  const isJoined = node.kind === "call" && /^(flatten|concat|distinct|tolist|toset|try|coalescelist)$/.test(node.name);
  return isJoined ? node.args : [];
}

function buildersOf(module: Module, expression: Expression, loops: For[] = [], hops = 0): ItemBuilder[] {
  const node = unwrap(expression);
  if (hops > MAX_HOPS) return [];
  if (node.kind === "object" || isCall(node, "merge")) return [{ item: node, loops }];
  if (node.kind === "for" && !node.key) {
    const isFilter =
      stepsFrom((root) => root.kind === "variable" && root.name === node.valueName, node.value)?.length === 0;
    return isFilter
      ? buildersOf(module, node.collection, loops, hops)
      : buildersOf(module, node.value, [...loops, node], hops);
  }
  const local = localValue(module, node);
  // A local has the same items on each turn of a loop around it.
  if (local) return buildersOf(module, local.node, [], hops + 1);
  const variable = declarationAt(module, node);
  if (variable?.kind !== "variable") return listsIn(node).flatMap((list) => buildersOf(module, list, loops, hops));
  return argumentsFor(variable).flatMap(({ call, argument }) => buildersOf(call.module, argument.node, [], hops + 1));
}

const buildersByList = new WeakMap<ListUse, ItemBuilder[]>();

/** Every field of a list asks for these, and finding them goes through each caller. */
function buildersIn(list: ListUse): ItemBuilder[] {
  return buildersByList.getOrInsertComputed(list, () => buildersOf(list.block.module, list.collection.list.node));
}

function factorsOf({ collection }: For): number {
  const node = unwrap(collection);
  return isCall(node, "setproduct") ? node.args.length : 0;
}

function isProduct(loops: readonly For[]): boolean {
  return loops.some((loop) => factorsOf(loop) > 1);
}

function variablesOf(loop: For): LoopVariable[] {
  return isProduct([loop]) ? Array.from({ length: factorsOf(loop) }, (_, factor) => ({ loop, factor })) : [{ loop }];
}

/** The expression that gives an item's member. In `merge(rule, { group = name })`, `rule` gives all but `group`. */
function definitionIn(item: Expression, name: Step): { node: Expression; rest: Step[] } | undefined {
  const parts = (item.kind === "call" ? item.args : [item]).map(unwrap);
  const entry = parts
    .flatMap((part) => (part.kind === "object" ? part.entries : []))
    .findLast(({ key }) => literalOf(key) === name);
  const merged = parts.findLast((part) => part.kind !== "object");
  return entry ? { node: entry.value, rest: [] } : merged && { node: merged, rest: [name] };
}

/** Whether a field is the bare index of the loop that makes the items, as `n` is in `{ zone = zone, n = i }`. */
export function holdsPosition(list: ListUse, { steps: [name = ""], values }: Field): boolean {
  if (!values.every(({ kind }) => kind === "number")) return false;
  return buildersIn(list).some(({ item, loops }) => {
    const node = definitionIn(item, name)?.node;
    return node?.kind === "variable" && loops.length === 1 && node.name === loops[0]?.keyName && isIndexName(node.name);
  });
}

/** How well a field tells the values of a loop variable apart. `rest` leads from the expression to the field. */
function rankFor({ loop, factor }: LoopVariable, node: Expression, rest: readonly Step[], field: Field): number {
  let best = -Infinity;
  walk(node, (inner, parents) => {
    if (inner.kind !== "variable") return;
    if (inner.name === loop.keyName && !isIndexName(inner.name)) best = Rank.name + 1;
    if (inner.name !== loop.valueName) return;
    const path = [...stepsAfter(parents), ...rest];
    if (factor !== undefined && path.shift() !== factor) return;
    const last = path.at(-1);
    // A string or a number is all that there is to such a variable, whatever it is used for.
    const rank = last === undefined ? Rank.name : rankOf(String(last));
    best = Math.max(best, rank === Rank.neutral ? Math.max(field.rank, rank) : rank);
  });
  return best;
}

/** `{ server = server, disk = disk }` holds whole objects, whose names lie one level down. */
function nestedFields(list: ListUse, fields: readonly Field[]): Field[] {
  const known = new Set(fields.map(({ steps }) => steps.join(".")));
  return fields.flatMap(({ steps, values: [first] }) => {
    const names = first && isMapping(first) ? [...first.entries.keys()] : [];
    const naming = names.filter((name) => rankOf(name) >= Rank.identity && !known.has([...steps, name].join(".")));
    return naming.map((name) => fieldAt(list, [...steps, name]));
  });
}

/**
 * For items that nested loops build: for each loop variable, the fields that tell its values apart, best first. A key
 * needs one of each, however few values a variable has today.
 */
export function fieldsByLoopVariable(list: ListUse, fields: readonly Field[]): Field[][] {
  const builders = buildersIn(list).filter(({ loops }) => loops.length > 1 || isProduct(loops));
  const candidates = (builders.length > 0 ? [...fields, ...nestedFields(list, fields)] : []).filter(
    ({ shape, isExcluded }) => shape === "text" && !isExcluded,
  );
  return builders.flatMap(({ item, loops }) =>
    loops.flatMap(variablesOf).map((variable) => {
      const ranked = candidates.map((field) => {
        const [name = "", ...deeper] = field.steps;
        const definition = definitionIn(item, name);
        const rank = definition
          ? rankFor(variable, definition.node, [...definition.rest, ...deeper], field)
          : -Infinity;
        return { field, rank };
      });
      const best = Math.max(Rank.qualifier, ...ranked.map(({ rank }) => Math.min(rank, Rank.place)));
      return ranked
        .filter(({ rank }) => rank >= best)
        .sort((a, b) => b.rank - a.rank || b.field.rank - a.field.rank)
        .map(({ field }) => field);
    }),
  );
}

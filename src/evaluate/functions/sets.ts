import { checkItems } from "../limits.ts";
import { fingerprint, makeSet } from "../order.ts";
import { elementTypeOf, list } from "../type-of.ts";
import { ANY, hiddenPart, type Type } from "../typing.ts";
import { unify } from "../unify.ts";
import { type Sequence, tuple, type Value } from "../value.ts";
import { fail, fixed, type FunctionTable, variadic } from "./define.ts";
import { converted, listOf, sequence, whollyKnown } from "./readers.ts";

export const setFunctions: FunctionTable = {
  setunion: variadic([setOf], setOf, (first, rest) => combine([first, ...rest], "union")),
  setintersection: variadic([setOf], setOf, (first, rest) => combine([first, ...rest], "intersection")),
  setsubtract: fixed([setOf, setOf], (a, b) => combine([a, b], "difference")),
  setproduct: variadic([], sequence, setproduct, { marks: "outer" }),
};

function setOf(value: Value, element: Type = ANY): Sequence {
  return converted(value, { kind: "set", element }) as Sequence;
}

function combine(sets: readonly Sequence[], operation: "union" | "intersection" | "difference"): Value {
  const types = sets.map(elementTypeOf).filter((type, index) => {
    return type.kind !== "any" || hiddenPart(type) !== undefined || sets[index]?.items.length !== 0;
  });
  const element = types.length === 0 ? ANY : (unify(types) ?? fail("the sets must have one item type"));
  const members = sets.map((set) => new Map(setOf(set, element).items.map((item) => [fingerprint(item), item])));
  const all = new Map(members.flatMap((set) => [...set]));
  const kept = members.map((set) => new Set(set.keys())).reduce((a, b) => a[operation](b));
  const items = [...kept].map((print) => all.get(print)!);
  return makeSet(items, element);
}

function setproduct(sources: Sequence[]): Value {
  if (sources.length < 2) fail("wrong number of arguments");
  const factors = sources.map((source) => (source.kind === "tuple" ? listOf(source) : source));
  const count = factors.reduce((product, { items }) => product && product * items.length, 1);
  // Without rows the result would not show that an unknown item may fail to convert.
  if (count === 0) sources.filter((source) => source.kind === "tuple").forEach(whollyKnown);
  checkItems(count * (factors.length + 1));
  const rows = Array.from({ length: count }, (_, row) => {
    let stride = count;
    return tuple(factors.map(({ items }) => items[Math.floor(row / (stride /= items.length)) % items.length] as Value));
  });
  const element: Type = { kind: "tuple", items: factors.map(elementTypeOf) };
  return sources.some((source) => source.kind === "set") ? makeSet(rows, element) : list(rows, element);
}

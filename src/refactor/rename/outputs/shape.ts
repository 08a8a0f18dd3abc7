/**
 * Where a value holds the outputs of the module whose output is sought. `module.a` is `outputs`, and with `count` it is
 * a list of them. A value that does not hold them has no shape, which is `undefined`.
 */
export type Shape =
  | { kind: "outputs" }
  | { kind: "list" | "map"; item: Shape }
  | { kind: "object"; fields: ReadonlyMap<string, Shape | undefined> }
  /** `null`, `[]` or `{}`, which can stand in for any other. */
  | { kind: "empty" };

export const OUTPUTS: Shape = { kind: "outputs" };
export const EMPTY: Shape = { kind: "empty" };

export function holdsOutputs(shape: Shape | undefined): shape is Shape {
  return shape !== undefined && shape.kind !== "empty";
}

export function collectionShape(kind: "list" | "map", item: Shape | undefined): Shape | undefined {
  return holdsOutputs(item) ? { kind, item } : undefined;
}

export function objectOf(fields: Iterable<readonly [string, Shape | undefined]>): Shape | undefined {
  const all = new Map(fields);
  return [...all.values()].some(holdsOutputs) ? { kind: "object", fields: all } : undefined;
}

export function isSameShape(a: Shape | undefined, b: Shape | undefined): boolean {
  if (a?.kind === "object" && b?.kind === "object") {
    return (
      a.fields.size === b.fields.size && [...a.fields].every(([name, one]) => isSameShape(one, b.fields.get(name)))
    );
  }
  return a?.kind === b?.kind && (!a || !b || !("item" in a && "item" in b) || isSameShape(a.item, b.item));
}

import type { Declaration } from "../../../src/terraform/declaration.ts";
import { nodesReadBy, reaches } from "../../../src/terraform/graph.ts";
import type { ModuleInstance } from "../../../src/terraform/instance.ts";
import { referencesIn } from "../../../src/terraform/references.ts";
import { type Column, pathInto } from "./column.ts";
import { type Stored, storedInstances, storedKeys, storedName } from "./stored.ts";
import { type Leaf, leafAround, leavesOf, plainText } from "./witnesses.ts";

/** Whether arguments inside a called module that are worked out from the keys come out as the state has them. */
export function isCallBorneOut(call: Declaration, column: Column, instance: ModuleInstance, stored: Stored): boolean {
  const children = instance.children(call);
  const positions = storedKeys(stored, call).filter((key) => typeof key === "number");
  const [first] = Array.isArray(children) ? children : [];
  if (!Array.isArray(children) || !first || positions.length === 0) return false;

  const matches = (resource: Declaration, { path, expression }: Leaf): boolean => {
    const texts = positions.map((position) => {
      const address = `${stored.address}${storedName(stored, call)}[${position}].`;
      const found = storedInstances({ ...stored, address }, resource).find(({ key }) => !key);
      const written = children[position]?.evaluate(expression);
      const text = found && written && plainText(written);
      return found && text === plainText(pathInto(found.attributes, path)) ? text : undefined;
    });
    return !texts.includes(undefined) && new Set(texts).size === texts.length;
  };
  const showsInput = (name: unknown): boolean => {
    const input = first.module.declaration(`var.${String(name)}`);
    const readsInput = ({ expression }: Leaf): boolean =>
      reaches(nodesReadBy(first.path, expression), ({ declaration }) => declaration === input);
    return first.module.declarations("resource").some((resource) =>
      referencesIn(resource)
        .flatMap((reference) => leafAround(reference, reference) ?? [])
        .some((leaf) => matches(resource, leaf) && readsInput(leaf)),
    );
  };
  return (
    column.fields.length > 0 &&
    column.fields.every((field) =>
      leavesOf(call, column, field).some(({ path: [name, deeper] }) => deeper === undefined && showsInput(name)),
    )
  );
}

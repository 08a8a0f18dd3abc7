import { indexText } from "../../../terraform/address/address.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import { referencesIn } from "../../../terraform/config/references.ts";
import { nodesReadBy, reaches } from "../../../terraform/graph/graph.ts";
import { keyOfPosition } from "../../count/position-keys.ts";
import { pathInto } from "../items/selector.ts";
import type { ListInState } from "./keys-from-state.ts";
import { argumentsFromField, plainText, type StoredArgument, storedArgumentAround } from "./stored-arguments.ts";
import { storedInstances, storedKeys } from "./stored-instances.ts";

/** Whether arguments inside a called module that are worked out from the keys come out as the state has them. */
export function callMatchesState(call: Declaration, { selector, instance, stored }: ListInState): boolean {
  const children = instance.children(call);
  const positions = storedKeys(stored, call).filter((key) => typeof key === "number");
  const [first] = Array.isArray(children) ? children : [];
  if (!Array.isArray(children) || !first || positions.length === 0) return false;

  const matches = (resource: Declaration, { path, expression }: StoredArgument): boolean => {
    const texts = positions.map((position) => {
      const address = `${stored.address}${call.address}${indexText(keyOfPosition(call, position))}.`;
      const found = storedInstances({ ...stored, address }, resource).find(({ key }) => !key);
      const written = children[position]?.evaluate(expression);
      const text = found && written && plainText(written);
      return found && text === plainText(pathInto(found.attributes, path)) ? text : undefined;
    });
    return !texts.includes(undefined) && new Set(texts).size === texts.length;
  };
  const showsInput = (name: unknown): boolean => {
    const input = first.module.declaration(`var.${String(name)}`);
    const readsInput = ({ expression }: StoredArgument): boolean =>
      reaches(nodesReadBy(first.path, expression), ({ declaration }) => declaration === input);
    return first.module.declarations("resource").some((resource) =>
      referencesIn(resource)
        .flatMap((reference) => storedArgumentAround(reference, reference) ?? [])
        .some((argument) => matches(resource, argument) && readsInput(argument)),
    );
  };
  return (
    selector.fields.length > 0 &&
    selector.fields.every((field) =>
      argumentsFromField(call, selector, field).some(
        ({ path: [name, deeper] }) => deeper === undefined && showsInput(name),
      ),
    )
  );
}

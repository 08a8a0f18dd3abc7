import type { Type } from "../../../src/evaluate/typing.ts";
import { type Step, stepsFrom } from "../../../src/hcl/steps.ts";
import type { IndexedCollection } from "../../../src/refactor/count/index-lookups.ts";
import type { Located } from "../../../src/terraform/config/declaration.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { throughLocals } from "../../../src/terraform/graph/definitions.ts";
import { typeConstraintOf } from "../../../src/terraform/instances/variables.ts";

/** The type that a variable declares for an expression that is the variable or an attribute of it. */
export function declaredType(module: Module, located: Located): Type | undefined {
  const [name, ...steps] =
    stepsFrom((root) => root.kind === "variable" && root.name === "var", throughLocals(module, located).node) ?? [];
  const variable = name === undefined ? undefined : module.declaration(`var.${name}`);
  return typeAt(variable && typeConstraintOf(variable), steps);
}

export function typeAt(start: Type | undefined, steps: readonly Step[]): Type | undefined {
  return steps.reduce((type, step) => (type?.kind === "object" ? type.attributes.get(String(step)) : undefined), start);
}

export function elementType(module: Module, { list }: IndexedCollection): Type | undefined {
  const type = declaredType(module, list);
  return type && "element" in type ? type.element : undefined;
}

import { isCollection, isSequence, membersOf, type Value } from "../../evaluate/value.ts";
import { attributeOf } from "../../hcl/access.ts";
import type { Block, Expression } from "../../hcl/syntax.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressesIn, type Reference, referencesIn } from "../../terraform/config/references.ts";
import { withLocals } from "../../terraform/graph/definitions.ts";
import { namedOutput } from "../../terraform/graph/graph.ts";
import { detachedInstance, type ModuleInstance } from "../../terraform/instances/instance.ts";
import { RefusalError } from "../boundary/refusal-error.ts";
import { nodesIn } from "./casts.ts";

// Before each plan Terraform validates every block, even one with no instances. Variables and outputs are unknown
// then, and constants are not: `name = var.name` passes under `count = 0`, where `name = null` may not.

/** Whether the code around a reference has instances in every deployment, perhaps none, or certainly none. */
type Presence = "always" | "perhaps" | "never";

function presenceOf({ holder, blocks, attribute }: Reference, instance: ModuleInstance): Presence {
  if (holder.local || (blocks.length === 0 && /^(count|for_each|depends_on)$/.test(attribute.name))) return "always";
  const repetitions = instance.expand(holder.module.owner(holder));
  const sizeOf = (dynamic: Block): number | undefined => {
    const items = attributeOf(dynamic, "for_each");
    if (!items || items === attribute) return 1;
    const value = instance.evaluate(items.value);
    return isCollection(value) ? membersOf(value).length : undefined;
  };
  const sizes = [
    Array.isArray(repetitions) ? repetitions.length : undefined,
    ...blocks.filter(({ type }) => type === "dynamic").map(sizeOf),
  ];
  return sizes.includes(0) ? "never" : sizes.includes(undefined) ? "perhaps" : "always";
}

/** What a module's defaults hold for a feature that is switched off. */
function isPlaceholder(value: Value): boolean {
  if (isSequence(value)) return value.items.length === 0 || value.items.some(isPlaceholder);
  return value.kind === "null" || (value.kind === "string" && value.value === "");
}

/** How sure it is that validation would reject the argument that holds a reference. */
function riskOf(reference: Reference, instance: ModuleInstance): "certain" | "possible" | undefined {
  const presence = presenceOf(reference, instance);
  if (presence === "always") return undefined;
  const value = instance.evaluate(reference.attribute.value);
  if (value.kind === "failure") return "certain";
  // A provider has rules of its own, which tfmod does not know.
  const { type = "terraform_data" } = reference.holder;
  return type !== "terraform_data" && (presence === "never" || isPlaceholder(value)) ? "possible" : undefined;
}

function variablesBehind(callee: Module, expression: Expression): Declaration[] {
  return withLocals(callee, expression)
    .flatMap(addressesIn)
    .flatMap(({ address }) => (address.startsWith("var.") && callee.declaration(address)) || []);
}

/** Whether an expression can be a variable's default. */
function isConstant(expression: Expression): boolean {
  return !nodesIn(expression).some(({ kind }) => kind === "variable" || kind === "call");
}

/** The module's variables that must stay variables, as validation could reject their constants. `readers` read the call. */
export function variablesToKeep(call: Declaration, callee: Module, readers: readonly Reference[]): Set<Declaration> {
  const outer = detachedInstance(call.module);
  const [inner] = outer.children(call) as [ModuleInstance];
  const inside = ["resource", "data", "ephemeral", "module"]
    .flatMap((kind) => callee.declarations(kind))
    .flatMap(referencesIn)
    .filter(({ address }) => /^(var|local)\./.test(address))
    .map((reference) => ({ reference, instance: inner, read: reference.node }));
  const outside = readers.flatMap((reference) => {
    const read = callee.declaration(`output.${namedOutput(reference.node, reference.parents)}`)?.value?.node;
    return read && reference.holder.type ? { reference, instance: outer, read } : [];
  });

  const kept = new Set<Declaration>();
  for (const { reference, instance, read } of [...inside, ...outside]) {
    const risk = riskOf(reference, instance);
    for (const variable of risk ? variablesBehind(callee, read) : []) {
      const given = call.argument(variable.name) ?? variable.argument("default");
      const value = inner.valueAt(variable.address);
      if (given && isConstant(given.node)) kept.add(variable);
      else if (risk === "certain" ? isPlaceholder(value) : value.kind === "null") {
        throw new RefusalError(
          "cannot-cross",
          `Terraform would validate ${reference.holder.address} with the empty value of ${variable.address}, even with no instances.`,
          `Write the value of ${variable.name} as a constant in the call, or leave it to its default.`,
        );
      }
    }
  }
  return kept;
}

import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Declaration, Located } from "../config/declaration.ts";
import type { Module } from "../config/module.ts";
import { addressAt, addressesIn } from "../config/references.ts";

/** A longer chain of definitions is a cycle, which evaluation reports. */
export const MAX_DEPTH = 50;

/** What an expression names, if it is a bare reference. */
export function declarationAt(module: Module, node: Expression): Declaration | undefined {
  const address = addressAt(unwrap(node));
  return address === undefined ? undefined : module.declaration(address);
}

/** The expression that `local.a` stands for, where its text can be reused. */
export function localValue(module: Module, node: Expression): Located | undefined {
  const local = addressAt(unwrap(node))?.startsWith("local.") ? declarationAt(module, node) : undefined;
  const value = local?.isAmbiguous === false ? local.value : undefined;
  return value?.file.isJson === false ? value : undefined;
}

/** The first expression in a chain of locals that is not itself just a local. */
export function throughLocals(module: Module, start: Located): Located {
  let current = start;
  for (let depth = 0; depth < MAX_DEPTH; depth += 1) {
    const value = localValue(module, current.node);
    if (!value) break;
    current = value;
  }
  return { file: current.file, node: unwrap(current.node) };
}

/** An expression, and the value of each local that it reads, however indirectly. */
export function withLocals(module: Module, start: Expression): Expression[] {
  const found = new Set([start]);
  for (const node of found) {
    for (const { address } of addressesIn(node)) {
      const value = address.startsWith("local.") && module.declaration(address)?.value;
      if (value) found.add(value.node);
    }
  }
  return [...found];
}

/** What each caller of a module passes for one of its variables. */
export function argumentsFor(variable: Declaration): { call: Declaration; argument: Located }[] {
  return variable.module.project.calls.callersOf(variable.module).flatMap((call) => {
    const argument = call.argument(variable.name);
    return argument ? [{ call, argument }] : [];
  });
}

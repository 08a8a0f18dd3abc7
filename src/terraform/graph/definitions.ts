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

/** The expression that gives a local or an output its value, or a variable its value under one call. */
export function definitionOf(declaration: Declaration, call?: Declaration): Located | undefined {
  return declaration.kind === "variable" ? call?.argument(declaration.name) : declaration.value;
}

/** The expression that `local.a` stands for, where its text can be reused. */
export function localValue(module: Module, node: Expression): Located | undefined {
  const local = addressAt(unwrap(node))?.startsWith("local.") ? declarationAt(module, node) : undefined;
  const value = local?.isAmbiguous === false ? definitionOf(local) : undefined;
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
    const argument = definitionOf(variable, call);
    return argument ? [{ call, argument }] : [];
  });
}

/** `module.a.ids`, `module.a[0].ids`, or `each.value.ids` under `for_each = module.a`. */
export interface OutputReference {
  call: Declaration;
  /** The expression before `.ids`. */
  instance: Located;
  /** The key of the instance, in a repeated call. */
  key?: Expression;
  output: Declaration;
}

/** The output of a local module that an expression is. `holder` is the block that gives `each` its meaning. */
export function outputAt(module: Module, { file, node }: Located, holder?: Declaration): OutputReference | undefined {
  if (node.kind !== "attribute") return undefined;
  const { source } = node;
  let [named, key]: (Expression | undefined)[] = source.kind === "index" ? [source.source, source.key] : [source];
  if (source.kind === "attribute" && addressAt(source) === "each.value")
    [named, key] = [holder?.argument("for_each")?.node, { ...source, name: "key" }];
  const call = named && declarationAt(module, named);
  const output = call?.kind === "module" && module.project.calls.calleeOf(call)?.declaration(`output.${node.name}`);
  return output ? { call, instance: { file, node: source }, key, output } : undefined;
}

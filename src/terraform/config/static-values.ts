import { evaluate } from "../../evaluate/evaluate.ts";
import { type EvaluationScope, string, unknown, type Value } from "../../evaluate/value.ts";
import type { Expression } from "../../hcl/syntax.ts";
import type { Module } from "./module.ts";

const NOT_STATIC = unknown({ kind: "unsupported", subject: "a value that terraform init cannot work out" });

/** The value that `init` gives an expression such as a call's `source`, from constants and locals alone. */
export function evaluateStatically(module: Module, expression: Expression, open: readonly string[] = []): Value {
  const named = (address: string): Value => {
    if (address === "path.module") return string(module.dir);
    const local = address.startsWith("local.") && !open.includes(address) ? module.declaration(address) : undefined;
    return local?.value && !local.isAmbiguous
      ? evaluateStatically(module, local.value.node, [...open, address])
      : NOT_STATIC;
  };
  const scope: EvaluationScope = {
    lookup: (root) => ({ ...NOT_STATIC, attribute: (name) => named(`${root}.${name}`) }),
    readFile: () => NOT_STATIC,
    listFiles: () => NOT_STATIC,
  };
  return evaluate(expression, scope);
}

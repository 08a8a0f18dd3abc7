import { literalOf } from "../../../hcl/access.ts";
import type { Declaration, Located } from "../../../terraform/config/declaration.ts";
import { declarationAt } from "../../../terraform/graph/definitions.ts";
import { typeConstraintOf } from "../../../terraform/instances/variables.ts";

// Terraform converts an argument to its variable's type, and a guard in the caller reads the argument as it was passed.
// Mostly a difference fails the guard. These are the ones that could pass it. `around` is the code that reads the variable.

/** `try(var.app.enabled, false)`, which gives a value and no error where an attribute is missing or null. */
const TOLERATES_ABSENCE = /\b(try|can|lookup|coalesce)\(|\bnull\b/;

/** `var.enabled == true`, which is false for the `"true"` that `-var` gives a variable with no type. */
const COMPARES_CONVERTIBLE = /[=!]=\s*"?(true|false|\d+)\b|\b(true|false|\d+)"?\s*[=!]=/;

/** Whether a variable may differ from its argument: a set loses its order, and a default fills what is missing or null. */
export function differsFromArgument(variable: Declaration, around: string, isReadByLocal: boolean): boolean {
  const type = variable.argument("type");
  const text = type?.file.slice(type.node) ?? "";
  const isTolerant = TOLERATES_ABSENCE.test(around);
  return (
    /\bset\(/.test(text) ||
    ((isTolerant || isReadByLocal) && /\boptional\(/.test(text)) ||
    (isTolerant && literalOf(variable.argument("nullable")?.node) === false && !!variable.argument("default"))
  );
}

/** `tobool`, `tonumber` or `tostring`, where a comparison could tell a call's argument from its variable. */
export function conversionOf(
  variable: Declaration,
  call: Declaration,
  argument: Located,
  around: string,
): string | undefined {
  const kind = COMPARES_CONVERTIBLE.test(around) ? typeConstraintOf(variable)?.kind : undefined;
  if (kind !== "bool" && kind !== "number" && kind !== "string") return undefined;
  const passed = declarationAt(call.module, argument.node);
  const passedKind = passed?.kind === "variable" ? typeConstraintOf(passed)?.kind : typeof literalOf(argument.node);
  return passedKind === kind || (passedKind === "boolean" && kind === "bool") ? undefined : `to${kind}`;
}

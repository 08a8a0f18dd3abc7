import type { Call, Expression } from "../hcl/syntax.ts";
import { convert } from "./convert.ts";
import { CONSTANTS_ONLY, evaluate } from "./evaluate.ts";
import { ANY, BOOL, NUMBER, STRING, type Type } from "./typing.ts";
import { NULL, type Value } from "./value.ts";

/** The three types of Terraform 0.11, which quoted them. */
const QUOTED = new Map<unknown, Type>([
  ["string", STRING],
  ["list", { kind: "list", element: ANY }],
  ["map", { kind: "map", element: ANY }],
]);
const KEYWORDS = new Map<unknown, Type>([...QUOTED, ["any", ANY], ["number", NUMBER], ["bool", BOOL]]);

/** The type constraint that a variable's `type` argument spells, or nothing if it is not a valid one. */
export function parseType(expression: Expression): Type | undefined {
  switch (expression.kind) {
    case "parentheses":
      return parseType(expression.inner);
    case "variable":
      return KEYWORDS.get(expression.name);
    case "literal":
      return QUOTED.get(expression.value);
    case "call":
      return parseConstructor(expression);
    default:
      return undefined;
  }
}

function parseConstructor({ name, args }: Call): Type | undefined {
  const [argument] = args;
  if (!argument || args.length > 1) return undefined;
  if (name === "list" || name === "set" || name === "map") {
    const element = parseType(argument);
    return element && { kind: name, element };
  }
  if (name === "tuple" && argument.kind === "tuple") {
    const items = argument.items.map(parseType);
    return items.every((item) => item !== undefined) ? { kind: "tuple", items } : undefined;
  }
  return name === "object" && argument.kind === "object" ? parseAttributes(argument.entries) : undefined;
}

function parseAttributes(entries: readonly { key: Expression; value: Expression }[]): Type | undefined {
  const attributes = new Map<string, Type>();
  const optional = new Map<string, Value>();
  for (const { key, value } of entries) {
    const isOptional = value.kind === "call" && value.name === "optional";
    const [declared, fallback, extra] = isOptional ? value.args : [value];
    const type = declared && parseType(declared);
    if (!type || extra || key.kind !== "literal") return undefined;
    const name = String(key.value).normalize();
    attributes.set(name, type);
    if (!isOptional) continue;
    const initial = fallback ? convert(evaluate(fallback, CONSTANTS_ONLY), type) : NULL;
    if (initial.kind === "failure") return undefined;
    optional.set(name, initial);
  }
  return { kind: "object", attributes, ...(optional.size > 0 && { optional }) };
}

import { isPrimitiveType, type Type } from "../../evaluate/typing.ts";
import { parseExpression } from "../../hcl/expression-text.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { children, unwrap } from "../../hcl/walk.ts";
import type { Module } from "../../terraform/config/module.ts";
import { localValue, MAX_DEPTH } from "../../terraform/graph/definitions.ts";
import { heredocsIn } from "../boundary/text.ts";
import { keyText } from "../edits/literals.ts";

/** Functions that never give null. */
const NEVER_NULL =
  /^(concat|flatten|distinct|compact|keys|values|slice|split|format|join|length|jsonencode|coalesce|zipmap|range)$/;

/** Thrown where no expression is known to convert as Terraform would. */
export class Inconvertible extends Error {}

/** Some value of a type. */
function sampleOf(type: Type): string {
  if (isPrimitiveType(type)) return { string: '""', number: "0", bool: "false" }[type.kind];
  if (type.kind === "any") throw new Inconvertible();
  if (type.kind === "tuple") return `[${type.items.map(sampleOf).join(", ")}]`;
  if (type.kind === "object") {
    return `{ ${[...type.attributes].map(([name, one]) => `${keyText(name)} = ${sampleOf(one)}`).join(", ")} }`;
  }
  return type.kind === "map"
    ? `tomap({ key = ${sampleOf(type.element)} })`
    : `to${type.kind}([${sampleOf(type.element)}])`;
}

/** Code that can stand before a closing bracket, which a heredoc's last line cannot. */
export function enclosable(text: string): string {
  return heredocsIn(text).some((heredoc) => text.endsWith(heredoc)) ? `${text}\n` : text;
}

/** Code that can stand beside `==`, or as a branch of a conditional. */
export function operand(text: string): string {
  const enclosed = `(${enclosable(text)})`;
  const [inner] = children(parseExpression(enclosed, "a value"));
  return inner?.kind === "conditional" || inner?.kind === "binary" || text.startsWith("<<") ? enclosed : text;
}

/** A conditional converts its result to the type of both branches. No function gives an empty or null value its type. */
export function cast(text: string, type: Type): string {
  return `true ? ${operand(text)} : ${sampleOf(type)}`;
}

export function isNeverNull(module: Module, expression: Expression, depth = 0): boolean {
  const node = unwrap(expression);
  const local = localValue(module, node);
  if (local && depth < MAX_DEPTH) return isNeverNull(module, local.node, depth + 1);
  if (node.kind === "conditional")
    return [node.whenTrue, node.whenFalse].every((one) => isNeverNull(module, one, depth + 1));
  if (node.kind === "call") return NEVER_NULL.test(node.name);
  if (node.kind === "literal") return node.value !== null;
  return !["attribute", "index", "variable"].includes(node.kind);
}

export function nodesIn(expression: Expression): Expression[] {
  return [expression, ...children(expression).flatMap(nodesIn)];
}

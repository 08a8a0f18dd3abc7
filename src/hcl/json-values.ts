import { parse, type Node, type ValueNode } from "@humanwhocodes/momoa";
import { Fault, MAX_NESTING, nestedTooDeeply, strayCharacter } from "./fault.ts";
import { textStart } from "./lines.ts";
import { normalize, numberLiteral } from "./literals.ts";
import { parseBareExpression, parseBareTemplate } from "./native.ts";
import type { Expression, Range } from "./syntax.ts";
import { walk } from "./walk.ts";

/** How Terraform reads the strings within a JSON value. */
export type StringForm = "template" | "expression" | "literal";

export function parseJson(text: string): ValueNode {
  let root: ValueNode;
  try {
    root = parse(textStart(text) ? ` ${text.slice(1)}` : text).body;
  } catch (error) {
    if (error instanceof RangeError) throw nestedTooDeeply(0);
    // The library's messages quote the input.
    const { offset = 0 } = error as { offset?: number };
    throw strayCharacter(text, offset, `invalid JSON${hintAt(text, offset)}`);
  }
  checkNesting(root, 1);
  return root;
}

function hintAt(text: string, offset: number): string {
  if (text.trim() === "") return "; the file is empty";
  if (/^(\/[/*]|#)/.test(text.slice(offset, offset + 2))) return "; it takes no comments";
  const isTrailing = /[\]}]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(",");
  return isTrailing ? "; it takes no comma after the last item" : "";
}

function checkNesting(node: ValueNode, depth: number): void {
  const items = node.type === "Object" ? node.members : node.type === "Array" ? node.elements : undefined;
  if (items && depth > MAX_NESTING) throw nestedTooDeeply(node.loc.start.offset);
  for (const { value } of items ?? []) checkNesting(value, depth + 1);
}

export function rangeOf({ loc }: Node): Range {
  return { start: loc.start.offset, end: loc.end.offset };
}

export function jsonExpression(text: string, node: ValueNode, form: StringForm): Expression {
  const range = rangeOf(node);
  switch (node.type) {
    case "Object": {
      const entries = node.members.map(({ name, value }) => ({
        key: jsonExpression(text, name as ValueNode, form === "expression" ? "literal" : form),
        value: jsonExpression(text, value, form),
      }));
      return { kind: "object", entries, ...range };
    }
    case "Array":
      return { kind: "tuple", items: node.elements.map(({ value }) => jsonExpression(text, value, form)), ...range };
    case "String":
      return stringExpression(text, node.value, range, form);
    case "Number": {
      const isNegative = text[range.start] === "-";
      const literal = numberLiteral(text, { start: range.start + Number(isNegative), end: range.end });
      return { ...literal, value: node.value, ...range };
    }
    default:
      return { kind: "literal", value: node.type === "Boolean" ? node.value : null, ...range };
  }
}

/** Where each character of a JSON string's value is written, and then its closing quote. Escapes shift the offsets. */
function offsetsIn(text: string, { start, end }: Range): number[] {
  return Array.from(text.slice(start + 1, end).matchAll(/\\u....|\\?[^]/g), ({ index }) => start + 1 + index);
}

function stringExpression(text: string, value: string, range: Range, form: StringForm): Expression {
  const hasSequence = /[$%]\{/.test(value);
  if (form === "literal" || (form === "template" && !hasSequence)) {
    return { kind: "literal", value: normalize(value), ...range };
  }
  let expression: Expression;
  try {
    const isTemplate = form === "template" || value.startsWith("${");
    expression = isTemplate ? parseBareTemplate(value) : parseBareExpression(value);
  } catch (error) {
    throw error instanceof Fault ? new Fault(range.start, `in this string: ${error.message}`) : error;
  }
  const offsets = offsetsIn(text, range);
  walk(expression, (node) => {
    node.start = offsets[node.start]!;
    node.end = offsets[node.end]!;
  });
  return Object.assign(expression, range);
}

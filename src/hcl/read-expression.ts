import { Fault } from "./fault.ts";
import { numberLiteral, unquote } from "./literals.ts";
import { readTemplate } from "./read-template.ts";
import type { Reader } from "./reader.ts";
import type { BinaryOperator, Call, Conditional, Expression, For, ObjectExpression, Tuple } from "./syntax.ts";

const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const BINARY_OPERATOR = /^(?:[-+*/%<>]|[=!<>]=|&&|\|\|)$/;

/** Reads the next sibling that is an expression. */
export function readNextExpression(reader: Reader): Expression {
  if (!reader.seek("expression")) throw reader.unexpected("expected an expression");
  return readExpression(reader);
}

function readExpression(reader: Reader): Expression {
  reader.down();
  const expression = readTerm(reader);
  reader.up();
  return expression;
}

/** A term is a run of siblings: an operand, then its indexes. The cursor stops on the last of them. */
function readTerm(reader: Reader): Expression {
  return readSteps(reader, readOperand(reader));
}

function readOperand(reader: Reader): Expression {
  const type = reader.nodeType;
  if (type === "variable_expr") return readWord(reader);
  if (type === "literal_value" || type === "template_expr") return readTemplate(reader);
  if (type === "(") {
    const { start } = reader.take("(");
    const inner = readNextExpression(reader);
    reader.forward();
    return { kind: "parentheses", inner, start, end: reader.take(")").end };
  }
  reader.down();
  const operand =
    type === "conditional"
      ? readConditional(reader)
      : type === "function_call"
        ? readCall(reader)
        : readWrapped(reader);
  reader.up();
  return operand;
}

/** The only child of an `operation`, a `collection_value` or a `for_expr`. */
function readWrapped(reader: Reader): Expression {
  const read = WRAPPED[reader.nodeType];
  if (!read) throw reader.unexpected();
  reader.down();
  const expression = read(reader);
  reader.up();
  return expression;
}

const WRAPPED: Record<string, (reader: Reader) => Expression> = {
  tuple: readTuple,
  object: readObject,
  for_tuple_expr: readFor,
  for_object_expr: readFor,
  unary_operation: readUnary,
  binary_operation: readBinary,
};

function readWord(reader: Reader): Expression {
  const token = reader.peek();
  const { start, end } = token;
  if (reader.accept("string")) return { kind: "literal", value: unquote(reader.text, token), start, end };
  if (reader.accept("number")) return numberLiteral(reader.text, token);
  const name = reader.name();
  const value = CONSTANTS.get(name);
  return value === undefined ? { kind: "variable", name, start, end } : { kind: "literal", value, start, end };
}

/** `[*]` takes every later step into itself. `.*` takes only the dotted steps that follow it. */
function readSteps(reader: Reader, operand: Expression): Expression {
  for (let source = operand; ;) {
    const { kind, start } = reader.peek();
    if (kind !== "." && kind !== "[") return source;
    if (reader.peek(1).kind !== "*") {
      source = kind === "." ? readDottedStep(reader, source) : readIndex(reader, source);
      continue;
    }
    reader.take(kind);
    reader.take("*");
    if (kind === "[") reader.take("]");
    let each: Expression = { kind: "splat-item", start, end: reader.last.end };
    if (kind === "[") each = readSteps(reader, each);
    else while (reader.peek().kind === ".") each = readDottedStep(reader, each);
    source = { kind: "splat", source, each, start: source.start, end: each.end };
  }
}

function readDottedStep(reader: Reader, source: Expression): Expression {
  const { start } = source;
  reader.take(".");
  if (!reader.accept("number")) return { kind: "attribute", source, name: reader.name(), start, end: reader.last.end };
  const key = numberLiteral(reader.text, reader.last);
  if (reader.text.slice(key.start, key.end).includes(".")) {
    throw new Fault(key.start, "dotted indexes cannot be chained; write them in brackets");
  }
  return { kind: "index", source, key, start, end: key.end };
}

function readIndex(reader: Reader, source: Expression): Expression {
  reader.take("[");
  reader.forward();
  reader.down();
  reader.down();
  const key = readNextExpression(reader);
  reader.up();
  reader.up();
  return { kind: "index", source, key, start: source.start, end: reader.take("]").end };
}

function readUnary(reader: Reader): Expression {
  const operator = reader.peek().kind === "-" ? "-" : "!";
  const { start } = reader.take(operator);
  reader.forward();
  const operand = readTerm(reader);
  return { kind: "unary", operator, operand, start, end: operand.end };
}

function readBinary(reader: Reader): Expression {
  const left = readTerm(reader);
  const operator = reader.peek().kind as BinaryOperator;
  if (!BINARY_OPERATOR.test(operator)) throw reader.unexpected();
  reader.take(operator);
  reader.forward();
  reader.forward();
  const right = readTerm(reader);
  return { kind: "binary", operator, left, right, start: left.start, end: right.end };
}

function readConditional(reader: Reader): Expression {
  const condition = readExpression(reader);
  reader.take("?");
  const whenTrue = readNextExpression(reader);
  reader.take(":");
  return nestRight(condition, whenTrue, readNextExpression(reader));
}

/** The grammar reads `a ? b : c ? d : e` as `(a ? b : c) ? d : e`. */
function nestRight(condition: Expression, whenTrue: Expression, whenFalse: Expression): Conditional {
  const { end } = whenFalse;
  if (condition.kind === "conditional") {
    return { ...condition, whenFalse: nestRight(condition.whenFalse, whenTrue, whenFalse), end };
  }
  return { kind: "conditional", condition, whenTrue, whenFalse, start: condition.start, end };
}

function readCall(reader: Reader): Call {
  const { start } = reader.peek();
  let name = reader.name();
  while (reader.accept("::")) name += `::${reader.name()}`;
  reader.take("(");
  const args: Expression[] = [];
  if (reader.seek("function_arguments")) {
    reader.down();
    args.push(readExpression(reader));
    while (reader.accept(",") && reader.peek().kind !== ")") args.push(readNextExpression(reader));
    reader.up();
  }
  const expand = reader.accept("...");
  return { kind: "call", name, args, expand, start, end: reader.take(")").end };
}

function readTuple(reader: Reader): Tuple {
  const { start } = reader.take("[");
  const items: Expression[] = [];
  while (reader.peek().kind !== "]") {
    items.push(readNextExpression(reader));
    if (!reader.accept(",")) break;
  }
  return { kind: "tuple", items, start, end: reader.take("]").end };
}

function readObject(reader: Reader): ObjectExpression {
  const { start } = reader.take("{");
  const entries: ObjectExpression["entries"] = [];
  while (reader.seek("object_elem")) {
    reader.down();
    const first = reader.peek();
    let key = readExpression(reader);
    if (first.kind === "name" && first === reader.last) {
      key = { kind: "literal", value: reader.text.slice(key.start, key.end), start: key.start, end: key.end };
    }
    if (!reader.accept(":")) reader.take("=");
    entries.push({ key, value: readNextExpression(reader) });
    reader.up();
    if (!reader.accept("newline") && !reader.accept(",")) break;
  }
  return {
    kind: "object",
    entries,
    start,
    end: reader.take("}", "entries need a comma or a line break between them").end,
  };
}

function readFor(reader: Reader): For {
  const isObject = reader.peek().kind === "{";
  const { start } = reader.take(isObject ? "{" : "[");
  reader.forward();
  const header = readForHeader(reader);
  reader.take(":");
  const node: For = { kind: "for", ...header, value: readNextExpression(reader), grouped: false, start, end: start };
  if (isObject) {
    reader.take("=>");
    node.key = node.value;
    node.value = readNextExpression(reader);
    node.grouped = reader.accept("...");
  }
  if (reader.seek("for_cond")) {
    reader.take("name");
    reader.down();
    node.condition = readNextExpression(reader);
    reader.up();
  }
  node.end = reader.take(isObject ? "}" : "]").end;
  return node;
}

/** `for key, value in collection`, in an expression or a directive. */
export function readForHeader(reader: Reader): Pick<For, "keyName" | "valueName" | "collection"> {
  reader.take("name");
  const first = reader.name();
  const names = reader.accept(",") ? { keyName: first, valueName: reader.name() } : { valueName: first };
  reader.take("name");
  reader.down();
  const collection = readNextExpression(reader);
  reader.up();
  return { ...names, collection };
}

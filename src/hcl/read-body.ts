import { Fault } from "./fault.ts";
import { unquote } from "./literals.ts";
import { readNextExpression } from "./read-expression.ts";
import type { Reader } from "./reader.ts";
import type { Attribute, Block, Body, Expression } from "./syntax.ts";

export function readAttribute(reader: Reader): Attribute {
  const { start } = reader.peek();
  const name = reader.name();
  reader.take("=");
  const value = readValue(reader);
  return { name, value, start, end: value.end };
}

/** The expression of the attribute at the cursor. */
export function readValue(reader: Reader): Expression {
  reader.down();
  const value = readNextExpression(reader);
  reader.up();
  return value;
}

export function readBlock(reader: Reader): Block {
  const { start } = reader.peek();
  const type = reader.name();
  const labels: string[] = [];
  while (!reader.accept("{")) labels.push(reader.accept("string") ? unquote(reader.text, reader.last) : reader.name());
  const open = reader.last.start;
  const body: Body = { attributes: [], blocks: [] };
  const isOneLine = !reader.accept("newline");
  reader.down();
  if (reader.seek("body")) {
    reader.down();
    if (isOneLine) readOnlyItem(reader, body);
    else readItems(reader, body);
    reader.up();
  }
  reader.up();
  const { end } = reader.take("}", isOneLine ? ONE_LINE : undefined);
  return { type, labels, start, end, open, attributes: body.attributes, blocks: body.blocks };
}

const ONE_LINE = "a block that starts on the line of its brace holds one argument and ends on that line";

function readOnlyItem(reader: Reader, body: Body): void {
  if (reader.nodeType !== "attribute") throw reader.unexpected(ONE_LINE);
  body.attributes.push(readAttribute(reader));
}

function readItems(reader: Reader, body: Body): void {
  do {
    if (reader.nodeType === "attribute") body.attributes.push(readAttribute(reader));
    else body.blocks.push(readBlock(reader));
    reader.take("newline", "each argument and block ends its line");
  } while (reader.forward());
  rejectDuplicates(body.attributes);
}

export function rejectDuplicates(attributes: Attribute[]): void {
  const names = new Set<string>();
  for (const { name, start } of attributes) {
    if (names.has(name)) throw new Fault(start, `the argument "${name}" is set twice`);
    names.add(name);
  }
}

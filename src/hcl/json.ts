import type { MemberNode, ObjectNode, StringNode, ValueNode } from "@humanwhocodes/momoa";
import { Fault } from "./fault.ts";
import { type Schema, schemaOfFile } from "./json-schema.ts";
import { jsonExpression, parseJson, rangeOf } from "./json-values.ts";
import type { BodyOutline } from "./outline.ts";
import type { Attribute, Block, BlockOutline } from "./syntax.ts";

export function scanJson(path: string, text: string): BodyOutline {
  return scanBody(text, objectsIn(parseJson(text)), schemaOfFile(path));
}

function scanBody(text: string, objects: ObjectNode[], schema: Schema): BodyOutline {
  const found: BodyOutline = { blocks: new Map(), attributes: [] };
  for (const member of objects.flatMap(({ members }) => members)) {
    const name = nameOf(member);
    if (name === "//") continue;
    const nested = own(schema.blocks, name);
    if (nested) {
      for (const [outline, object] of blocksIn(member, name, [], nested)) {
        found.blocks.set(outline, () => readBlock(text, outline, object, nested));
      }
      continue;
    }
    const form = own(schema.forms, name) ?? schema.form ?? "template";
    const read = (): Attribute => ({ name, value: jsonExpression(text, member.value, form), ...rangeOf(member) });
    found.attributes.push({ name, ...rangeOf(member), read });
  }
  return found;
}

/** A block starts at its last label, or at its own brace where an array holds several. */
function blocksIn(member: MemberNode, type: string, labels: string[], schema: Schema): [BlockOutline, ObjectNode][] {
  return objectsIn(member.value).flatMap((object): [BlockOutline, ObjectNode][] =>
    labels.length === (schema.labels ?? 0) || object.members.some((inner) => nameOf(inner) === schema.unlabelledBy)
      ? [[{ type, labels, ...rangeOf(object === member.value ? member : object) }, object]]
      : object.members.flatMap((inner) => blocksIn(inner, type, [...labels, nameOf(inner)], schema)),
  );
}

/** A name may repeat here, since what looks like an attribute can be one of a provider's nested blocks. */
function readBlock(text: string, outline: BlockOutline, object: ObjectNode, schema: Schema): Block {
  const { blocks, attributes } = scanBody(text, [object], schema);
  return {
    ...outline,
    open: rangeOf(object).start,
    attributes: attributes.map(({ read }) => read()),
    blocks: Array.from(blocks.values(), (read) => read()),
  };
}

function objectsIn(node: ValueNode): ObjectNode[] {
  if (node.type === "Object") return [node];
  if (node.type === "Array") return node.elements.flatMap(({ value }) => objectsIn(value));
  if (node.type === "Null") return [];
  throw new Fault(rangeOf(node).start, "expected a JSON object, or an array of objects");
}

function nameOf(member: MemberNode): string {
  return (member.name as StringNode).value;
}

function own<T>(table: Record<string, T> | undefined, name: string): T | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

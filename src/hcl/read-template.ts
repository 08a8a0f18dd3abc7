import { MAX_NESTING, nestedTooDeeply } from "./fault.ts";
import { readForHeader, readNextExpression } from "./read-expression.ts";
import type { Reader } from "./reader.ts";
import type { Expression, TemplateFor, TemplateIf } from "./syntax.ts";
import { TemplateText } from "./template-text.ts";

export function readTemplate(reader: Reader): Expression {
  const opening = reader.take("open-template");
  const text = new TemplateText(reader.text, opening);
  reader.down();
  reader.down();
  const parts = readParts(reader, text);
  reader.up();
  reader.up();
  text.finish();
  const { start } = opening;
  const { start: textEnd, end } = reader.take("close-template");
  const [first] = parts;
  if (!first) return { kind: "literal", value: "", start, end };
  const isOnly = parts.length === 1;
  if (isOnly && first.kind === "literal" && first.start === opening.end && first.end === textEnd) {
    return { ...first, start, end };
  }
  const passthrough = isOnly && first.kind !== "template-if" && first.kind !== "template-for";
  return { kind: "template", parts, passthrough, start, end };
}

/** Reads the siblings after the cursor, and stops on the one that ends the template or the directive's branch. */
function readParts(reader: Reader, text: TemplateText): Expression[] {
  const parts: Expression[] = [];
  for (;;) {
    parts.push(...text.between(reader.last, reader.peek()));
    reader.forward();
    const type = reader.nodeType;
    if (type !== "template_interpolation" && type !== "template_directive") return parts;
    reader.down();
    parts.push(type === "template_interpolation" ? readInterpolation(reader) : readDirective(reader, text));
    reader.up();
  }
}

function readInterpolation(reader: Reader): Expression {
  reader.take("${");
  const expression = readNextExpression(reader);
  reader.take("close-sequence");
  return expression;
}

function readDirective(reader: Reader, text: TemplateText): Expression {
  const read = reader.nodeType === "template_for" ? readFor : readIf;
  if (++reader.directives > MAX_NESTING) throw nestedTooDeeply(reader.peek().start);
  reader.down();
  const directive = read(reader, text);
  reader.up();
  reader.directives--;
  return directive;
}

function readFor(reader: Reader, text: TemplateText): TemplateFor {
  const { start } = reader.take("%{");
  const header = readForHeader(reader);
  reader.take("close-sequence");
  const parts = readParts(reader, text);
  return { kind: "template-for", ...header, parts, start, end: readMarker(reader) };
}

function readIf(reader: Reader, text: TemplateText): TemplateIf {
  const { start } = reader.take("%{");
  reader.take("name");
  reader.down();
  const condition = readNextExpression(reader);
  reader.up();
  reader.take("close-sequence");
  const whenTrue = readParts(reader, text);
  let whenFalse: Expression[] = [];
  if (reader.nodeType === "template_else_intro") {
    readMarker(reader);
    whenFalse = readParts(reader, text);
  }
  return { kind: "template-if", condition, whenTrue, whenFalse, start, end: readMarker(reader) };
}

/** Reads `%{ else }`, `%{ endif }` or `%{ endfor }`, and returns its end. */
function readMarker(reader: Reader): number {
  reader.take("%{");
  reader.take("name");
  return reader.take("close-sequence").end;
}

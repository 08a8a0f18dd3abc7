import { toText } from "../../src/evaluate/convert.ts";
import { library } from "../../src/evaluate/functions/libraries.ts";
import { firstUnknown } from "../../src/evaluate/inspect.ts";
import { isMapping, isSequence, string, type Value } from "../../src/evaluate/value.ts";
import { parseExpression } from "../../src/hcl/expression-text.ts";
import type { Call, Expression } from "../../src/hcl/syntax.ts";
import { unwrap } from "../../src/hcl/walk.ts";
import type { Occurrence } from "../../src/terraform/occurrences.ts";
import { addressAt } from "../../src/terraform/references.ts";

/** Stands for a part that is not known before apply. */
export const UNKNOWN = "tfmod-unknown";

/** A value as far as it is known. Manifests often hold an ARN, which makes Terraform's own value wholly unknown. */
export type Sketch = string | null | Sketch[] | { [key: string]: Sketch };

export function sketch(expression: Expression | undefined, at: Occurrence): Sketch {
  if (!expression) return null;
  const value = at.instance.evaluate(expression, at.bindings);
  return (firstUnknown(value) && sketchParts(unwrap(expression), at)) ?? plain(value);
}

function plain(value: Value): Sketch {
  if (isSequence(value)) return value.items.map(plain);
  if (isMapping(value)) return Object.fromEntries([...value.entries].map(([key, item]) => [key, plain(item)]));
  return value.kind === "null" ? null : (toText(value) ?? UNKNOWN);
}

function sketchParts(node: Expression, at: Occurrence): Sketch | undefined {
  if (node.kind === "tuple") return node.items.map((item) => sketch(item, at));
  if (node.kind === "object") {
    return Object.fromEntries(node.entries.map(({ key, value }) => [sketch(key, at), sketch(value, at)]));
  }
  if (node.kind === "template") {
    return node.parts.map((part) => (/^template-/.test(part.kind) ? "" : sketch(part, at))).join("");
  }
  if (node.kind === "call") return sketchCall(node, at);
  const address = addressAt(node);
  const local = address?.startsWith("local.") ? at.instance.module.declaration(address)?.value : undefined;
  return local && sketch(local.node, at);
}

function sketchCall(call: Call, at: Occurrence): Sketch | undefined {
  // Text and data are read alike later, so coding either way changes nothing.
  if (/^(yaml|json)(en|de)code$/.test(call.name)) return sketch(call.args[0], at);
  if (call.name !== "templatefile") return undefined;
  const raw = toText(at.instance.evaluate({ ...call, name: "file", args: call.args.slice(0, 1) }, at.bindings));
  return raw?.replace(/%\{~?\s*if\b[^]*?endif\s*~?\}|%\{[^}]*\}/g, "").replace(/\$\{[^}]*\}/g, UNKNOWN);
}

const TEMPLATES = '[for name in fileset(chart, "templates/*.{yaml,yml}") : file("${chart}/${name}")]';

/** The templates of a chart in the repository that are rendered whatever its values. */
export function fixedTemplates(chart: string, { instance }: Occurrence): string[] {
  const files = plain(instance.evaluate(parseExpression(TEMPLATES, "tfmod"), new Map([["chart", string(chart)]])));
  const texts = Array.isArray(files) ? files.map(String) : [];
  return texts
    .filter((text) => !/\{\{-?\s*(if|range|define)\b/.test(text))
    .map((text) => text.replace(/^\s*\{\{.*\}\}\s*$/gm, "").replace(/\{\{.*?\}\}/g, UNKNOWN));
}

/** A document's values by their dotted paths, such as `spec.type`. */
export type Settings = Map<string, string>;

export function flatten(data: unknown, prefix = "", settings: Settings = new Map()): Settings {
  if (typeof data !== "object") settings.set(prefix, String(data));
  else for (const [key, item] of Object.entries(data ?? {})) flatten(item, prefix ? `${prefix}.${key}` : key, settings);
  return settings;
}

/** The documents in YAML text, or the one that data makes. */
export function documentsIn(source: Sketch | undefined): Settings[] {
  if (typeof source !== "string" || source === UNKNOWN) return [flatten(source ?? null)];
  if (!/ingress|service|gateway/i.test(source)) return [];
  // Aliases are left unresolved, so that a document cannot refer to itself or multiply.
  const { parseAllDocuments, visit } = library("yaml");
  return parseAllDocuments(source, { logLevel: "silent" }).map((document) => {
    visit(document, { Alias: () => document.createNode(UNKNOWN) });
    return flatten(document.toJS());
  });
}

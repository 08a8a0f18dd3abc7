import { posix } from "node:path";
import { toText } from "../../src/evaluate/convert.ts";
import { library } from "../../src/evaluate/functions/libraries.ts";
import { firstUnknown } from "../../src/evaluate/inspect.ts";
import { isMapping, isSequence, NULL, object, string, tuple, type Value } from "../../src/evaluate/value.ts";
import { parseExpression } from "../../src/hcl/expression-text.ts";
import type { Call, Expression } from "../../src/hcl/syntax.ts";
import { unwrap } from "../../src/hcl/walk.ts";
import { argumentsOf } from "../../src/refactor/shifts/arguments.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { addressAt } from "../../src/terraform/config/references.ts";
import type { BlockInstance } from "../../src/terraform/deployments/block-instances.ts";
import type { Bindings, ModuleInstance } from "../../src/terraform/instances/instance.ts";

/** Stands for a part that is not known before apply. */
export const PLACEHOLDER = "tfmod-unknown";

/** A value as far as it is known. Manifests often hold an ARN, which makes Terraform's own value wholly unknown. */
export type PartialValue = string | null | PartialValue[] | { [key: string]: PartialValue };

/** What one instance of a block is configured with. Nested blocks are lists of objects. */
export function partialArguments(block: Declaration, at: BlockInstance): PartialValue {
  const evaluate = (expression: Expression, bindings?: Bindings): Value =>
    valueOf(partialValue(expression, { ...at, bindings }));
  const unlisted = string(PLACEHOLDER);
  return fromValue(
    argumentsOf(block, { evaluate, standIn: [unlisted, unlisted] }, withEach(block, at).bindings ?? new Map()),
  );
}

export function partialValue(expression: Expression | undefined, at: BlockInstance): PartialValue {
  if (!expression) return null;
  const value = at.instance.evaluate(expression, at.bindings);
  return (firstUnknown(value) && fromParts(unwrap(expression), at)) ?? fromValue(value);
}

function fromValue(value: Value): PartialValue {
  if (isSequence(value)) return value.items.map(fromValue);
  if (isMapping(value)) return Object.fromEntries([...value.entries].map(([key, item]) => [key, fromValue(item)]));
  return value.kind === "null" ? null : (toText(value) ?? PLACEHOLDER);
}

/** A value with a placeholder for each part that is not known, so that functions can work on the rest. */
function withPlaceholders(value: Value): Value {
  if (isSequence(value)) return tuple(value.items.map(withPlaceholders));
  if (isMapping(value)) return object([...value.entries].map(([key, item]) => [key, withPlaceholders(item)]));
  return value.kind === "unknown" ? string(PLACEHOLDER) : value;
}

export function fieldOf(data: PartialValue | undefined, key: PartialValue | number): PartialValue | undefined {
  const fields = typeof data === "object" && data !== null ? Object.entries(data) : [];
  return fields.find(([name]) => name === String(key))?.[1];
}

function fromParts(node: Expression, at: BlockInstance): PartialValue | undefined {
  const text = (parts: Expression[]): string => parts.map((part) => templatePart(part)).join("");
  const templatePart = (part: Expression): PartialValue => {
    if (part.kind !== "template-if") return part.kind === "template-for" ? "" : partialValue(part, at);
    const condition = partialValue(part.condition, at);
    return condition === PLACEHOLDER ? "" : text(condition === "true" ? part.whenTrue : part.whenFalse);
  };
  switch (node.kind) {
    case "tuple":
      return node.items.map((item) => partialValue(item, at));
    case "object":
      return Object.fromEntries(node.entries.map(({ key, value }) => [partialValue(key, at), partialValue(value, at)]));
    case "template":
      return text(node.parts);
    case "conditional": {
      const condition = partialValue(node.condition, at);
      return condition === PLACEHOLDER
        ? undefined
        : partialValue(condition === "true" ? node.whenTrue : node.whenFalse, at);
    }
    case "call":
      return fromCall(node, at);
    case "index":
      return fieldOf(partialValue(node.source, at), partialValue(node.key, at));
    case "attribute": {
      const address = addressAt(node, new Set(at.bindings?.keys()));
      return address ? fromName(address, at.instance) : fieldOf(partialValue(node.source, at), node.name);
    }
    default:
      return undefined;
  }
}

const partialValuesByInstance = new WeakMap<ModuleInstance, Map<string, PartialValue | undefined>>();

function fromName(address: string, instance: ModuleInstance): PartialValue | undefined {
  const known = partialValuesByInstance.getOrInsertComputed(instance, () => new Map());
  return known.getOrInsertComputed(address, () => fromDefinition(address, instance));
}

function fromDefinition(address: string, instance: ModuleInstance): PartialValue | undefined {
  const named = instance.module.declaration(address);
  if (named?.local) return partialValue(named.value?.node, { instance });
  const { caller } = instance;
  const given = named?.kind === "variable" ? caller?.call.argument(named.name) : undefined;
  return given && caller && partialValue(given.node, withEach(caller.call, caller));
}

/** The occurrence, with the known parts of its item as `each.value`. */
export function withEach(block: Declaration, at: BlockInstance): BlockInstance {
  const each = at.bindings?.get("each");
  if (!each || at.key === undefined || !firstUnknown(each)) return at;
  const item = fieldOf(partialValue(block.argument("for_each")?.node, { instance: at.instance }), at.key);
  if (item === undefined) return at;
  const value = object(Object.entries({ key: string(String(at.key)), value: valueOf(item) }));
  return { ...at, bindings: new Map(at.bindings).set("each", value) };
}

function valueOf(data: PartialValue): Value {
  if (data === null || typeof data === "string") return data === null ? NULL : string(data);
  if (Array.isArray(data)) return tuple(data.map(valueOf));
  return object(Object.entries(data).map(([key, item]) => [key, valueOf(item)]));
}

/** `documentsIn` takes YAML text and data alike, so `yamlencode(x)` can stand for `x`. */
const KEEPS_CONTENT = /^((yaml|json)(en|de)code|\S+::manifest_decode|compact|tolist|tomap|trimspace|(non)?sensitive)$/;

function fromCall(call: Call, at: BlockInstance): PartialValue | undefined {
  const { name, args } = call;
  if (call.expand) return undefined;
  if (KEEPS_CONTENT.test(name)) return partialValue(args[0], at);
  if (name === "concat") return args.flatMap((list) => partialValue(list, at));
  if (name === "try") {
    const first = args.find((argument) => at.instance.evaluate(argument, at.bindings).kind !== "failure");
    return partialValue(first, at);
  }
  if (name === "merge") {
    const maps = args.map((map) => partialValue(map, at));
    return Object.assign({}, ...maps.map((map) => (typeof map === "string" ? { [PLACEHOLDER]: PLACEHOLDER } : map)));
  }
  return name === "templatefile" ? render(call, at) : undefined;
}

const RENDER = "try(templatefile(name, values), file(name))";

function render({ args }: Call, { instance, bindings }: BlockInstance): PartialValue | undefined {
  const [name = NULL, values = NULL] = args.map((argument) => instance.evaluate(argument, bindings));
  const inputs = new Map(Object.entries({ name, values: withPlaceholders(values) }));
  const text = toText(instance.evaluate(parseExpression(RENDER, "tfmod"), inputs));
  return text && withoutTemplating(text);
}

/** What is fixed in a template that could not be rendered. */
function withoutTemplating(text: string): string {
  return text.replace(/%\{~?\s*if\b[^]*?endif\s*~?\}|%\{[^}]*\}/g, "").replace(/\$\{[^}]*\}/g, PLACEHOLDER);
}

const FILES = '[for name in fileset(folder, pattern) : file("${folder}/${name}")]';

function filesIn(folder: string, pattern: string, { instance }: BlockInstance): string[] {
  const inputs = new Map(Object.entries({ folder: string(folder), pattern: string(pattern) }));
  const files = fromValue(instance.evaluate(parseExpression(FILES, "tfmod"), inputs));
  return Array.isArray(files) ? files.map(String) : [];
}

/** The files that `kubectl_path_documents` reads. */
export function matchingFiles(pattern: string, at: BlockInstance): string[] {
  return filesIn(posix.dirname(pattern), posix.basename(pattern), at).map(withoutTemplating);
}

/** The templates of a chart in the repository that are rendered whatever its values. */
export function fixedTemplates(chart: string, at: BlockInstance): string[] {
  return filesIn(chart, "templates/*.{yaml,yml}", at)
    .filter((text) => !/\{\{-?\s*(if|range|define)\b/.test(text))
    .map((text) => text.replace(/^\s*\{\{.*\}\}\s*$/gm, "").replace(/\{\{.*?\}\}/g, PLACEHOLDER));
}

/** A document's values by their dotted paths, such as `spec.type`. */
export type FlatDocument = Map<string, string>;

export function flatten(data: unknown, prefix = "", document: FlatDocument = new Map()): FlatDocument {
  if (typeof data !== "object") document.set(prefix, String(data));
  else for (const [key, item] of Object.entries(data ?? {})) flatten(item, prefix ? `${prefix}.${key}` : key, document);
  return document;
}

/** The documents in YAML text, or the one that data makes. */
export function documentsIn(source: PartialValue | undefined): FlatDocument[] {
  if (typeof source !== "string" || source === PLACEHOLDER) return [flatten(source ?? null)];
  if (!/ingress|service|gateway/i.test(source)) return [];
  // Aliases are left unresolved, so that a document cannot refer to itself or multiply.
  const { parseAllDocuments, visit } = library("yaml");
  return parseAllDocuments(source, { logLevel: "silent" }).map((document) => {
    visit(document, { Alias: () => document.createNode(PLACEHOLDER) });
    return flatten(document.toJS());
  });
}

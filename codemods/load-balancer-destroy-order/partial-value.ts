import { posix } from "node:path";
import { remembering } from "../../src/common/remembering.ts";
import { getAttribute, getIndex } from "../../src/evaluate/access.ts";
import { toText } from "../../src/evaluate/convert.ts";
import { library } from "../../src/evaluate/functions/libraries.ts";
import { UNOBSERVED } from "../../src/evaluate/loops.ts";
import { isMapping, isSequence, NULL, object, string, tuple, type Value } from "../../src/evaluate/value.ts";
import { parseExpression } from "../../src/hcl/expression-text.ts";
import type { Expression } from "../../src/hcl/syntax.ts";
import { unwrap } from "../../src/hcl/walk.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { type BlockInstance, blockInstancesOf, casesOf } from "../../src/terraform/deployments/block-instances.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { argumentsOf } from "../../src/terraform/instances/arguments.ts";
import { type Bindings, ModuleInstance } from "../../src/terraform/instances/instance.ts";

/** Stands for a part that is not known before apply. */
export const PLACEHOLDER = "tfmod-unknown";
const UNKNOWN = string(PLACEHOLDER);

/** A value as far as it is known. Manifests often hold an ARN, which makes Terraform's own value wholly unknown. */
export type PartialValue = string | null | PartialValue[] | { [key: string]: PartialValue };

/** What the observer notes on an unknown. */
interface KnownParts {
  /** The value, with a placeholder for each part that is not known. */
  known(): Value;
}

const observedTops = new WeakMap<ModuleInstance, ModuleInstance>();

/** The same root or detached module, in which each unknown carries what is known of it. */
function observed(top: ModuleInstance): ModuleInstance {
  const result = (expression: Expression, value: Value, operands: readonly Value[]): Value => {
    if (value.kind !== "unknown" || value.attribute || passesOn(expression, operands)) return value;
    let known: Value | undefined;
    const trace: KnownParts = { known: () => (known ??= fromParts(expression, operands, top) ?? UNKNOWN) };
    return { ...value, trace };
  };
  const observer = { ...UNOBSERVED, result, instance: (value: Value): Value => value };
  return observedTops.getOrInsertComputed(
    top,
    () => new ModuleInstance(top.module, top.deployment, undefined, undefined, observer),
  );
}

/** A block's instances in all deployments, ready for `partialValue`. */
export function instancesInDeployments(node: GraphNode): BlockInstance[] {
  return casesOf(node.path.top, (root) => blockInstancesOf(root, node))
    .toArray()
    .flatMap((root) => blockInstancesOf(observed(root), node))
    .map((at) => (at.instance.deployment ? at : { ...at, instance: observed(at.instance) }));
}

/** What one instance of a block is configured with. Nested blocks are lists of objects. */
export function partialArguments(block: Declaration, { instance, bindings = new Map() }: BlockInstance): PartialValue {
  const evaluate = (expression: Expression, bound?: Bindings): Value =>
    withPlaceholders(instance.evaluate(expression, bound));
  return partialValue(argumentsOf(block, { evaluate, standIn: [UNKNOWN, UNKNOWN] }, bindings));
}

/** A value with a placeholder for each part that is not known, so that functions can work on the rest. */
function withPlaceholders(value: Value): Value {
  if (isSequence(value)) return tuple(value.items.map(withPlaceholders));
  if (isMapping(value)) return object([...value.entries].map(([key, item]) => [key, withPlaceholders(item)]));
  return value.kind === "unknown" ? ((value.trace as KnownParts | undefined)?.known() ?? UNKNOWN) : value;
}

export function partialValue(partial: Value): PartialValue {
  const value = withPlaceholders(partial);
  if (isSequence(value)) return value.items.map(partialValue);
  if (isMapping(value)) return Object.fromEntries([...value.entries].map(([key, item]) => [key, partialValue(item)]));
  return value.kind === "null" ? null : (toText(value) ?? PLACEHOLDER);
}

export function fieldOf(data: PartialValue, name: string): PartialValue | undefined {
  return Object.entries(data ?? {}).find(([key]) => key === name)?.[1];
}

/** Whether an expression gives a value that was worked out elsewhere, and so has its trace already. */
function passesOn(node: Expression, [source]: readonly Value[]): boolean {
  if (node.kind === "attribute") return source?.kind !== "unknown" || (!!source.attribute && !source.trace);
  return node.kind === "variable" || unwrap(node) !== node;
}

function fromParts(node: Expression, operands: readonly Value[], top: ModuleInstance): Value | undefined {
  const parts = operands.map(withPlaceholders);
  const [first = NULL, second = NULL, third] = parts;
  const text = (pieces: Value[]): Value => string(pieces.map((piece) => toText(piece) ?? "").join(""));
  const found = (member: Value): Value | undefined => (member.kind === "failure" ? undefined : member);
  switch (node.kind) {
    case "object":
      return object(node.entries.map((_, at) => [toText(parts[2 * at] ?? NULL) ?? "", parts[2 * at + 1] ?? NULL]));
    case "template":
      return text(parts);
    case "template-for":
      return text([]);
    case "template-if": {
      const [end, condition] = [1 + node.whenTrue.length, toText(first)];
      return text(condition === PLACEHOLDER ? [] : condition === "true" ? parts.slice(1, end) : parts.slice(end));
    }
    case "conditional":
      return toText(first) === PLACEHOLDER ? undefined : toText(first) === "true" ? second : third;
    case "call":
      return node.expand ? undefined : fromCall(node.name, parts, top);
    case "index":
      return found(getIndex(first, second));
    case "attribute":
      return found(getAttribute(first, node.name));
    default:
      return undefined;
  }
}

/** `documentsIn` takes YAML text and data alike, so `yamlencode(x)` can stand for `x`. */
const KEEPS_CONTENT =
  /^((yaml|json)(en|de)code|\S+::manifest_decode|compact|tolist|tomap|trimspace|(non)?sensitive|try)$/;

function fromCall(name: string, args: readonly Value[], top: ModuleInstance): Value | undefined {
  if (KEEPS_CONTENT.test(name)) return args.find(({ kind }) => kind !== "failure");
  if (name === "concat") return tuple(args.flatMap((list) => (isSequence(list) ? list.items : list)));
  if (name === "merge") {
    const maps = args.filter(({ kind }) => kind !== "null");
    return object(maps.flatMap((map) => (isMapping(map) ? [...map.entries] : [[PLACEHOLDER, UNKNOWN]])));
  }
  return name === "templatefile" ? render(args, top) : undefined;
}

const RENDER = "try(templatefile(name, values), file(name))";

function render([name = NULL, values = NULL]: readonly Value[], top: ModuleInstance): Value | undefined {
  const text = toText(top.evaluate(parseExpression(RENDER, "tfmod"), new Map(Object.entries({ name, values }))));
  return text === undefined ? undefined : string(withoutTemplating(text));
}

/** What is fixed in a template that could not be rendered. */
function withoutTemplating(text: string): string {
  return text.replace(/%\{~?\s*if\b[^]*?endif\s*~?\}|%\{[^}]*\}/g, "").replace(/\$\{[^}]*\}/g, PLACEHOLDER);
}

const FILES = '[for name in fileset(folder, pattern) : file("${folder}/${name}")]';

function filesIn(folder: string, pattern: string, { instance }: BlockInstance): string[] {
  const inputs = new Map(Object.entries({ folder: string(folder), pattern: string(pattern) }));
  const files = partialValue(instance.evaluate(parseExpression(FILES, "tfmod"), inputs));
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
  return /ingress|service|gateway/i.test(source) ? parseDocuments(source) : [];
}

const parseDocuments = remembering((source): FlatDocument[] => {
  // Aliases are left unresolved, so that a document cannot refer to itself or multiply.
  const { parseAllDocuments, visit } = library("yaml");
  return parseAllDocuments(source, { logLevel: "silent" }).map((document) => {
    visit(document, { Alias: () => document.createNode(PLACEHOLDER) });
    return flatten(document.toJS());
  });
});

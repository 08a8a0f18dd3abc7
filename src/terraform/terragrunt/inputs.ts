import { toText } from "../../evaluate/convert.ts";
import { isCollection, isMapping, isSequence, object, tuple, type Value } from "../../evaluate/value.ts";
import { literalOf } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import { type TerragruntConfig, unseen } from "./config.ts";

const UNREAD_INCLUDE = unseen("an include", "tfmod cannot read its file");

/** The arguments of `merge(a, { b = 1 })`, strongest first. One of them can give an input though another is unknown. */
export function mergedParts(expression: Expression): Expression[] {
  const node = unwrap(expression);
  return node.kind === "call" && node.name === "merge" && !node.expand
    ? node.args.toReversed().flatMap(mergedParts)
    : [node];
}

function inputIn(config: TerragruntConfig, name: string): Value | undefined {
  for (const part of config.inputs ? mergedParts(config.inputs) : []) {
    if (part.kind === "object" && part.entries.every(({ key }) => literalOf(key) !== undefined)) {
      const entry = part.entries.findLast(({ key }) => literalOf(key) === name);
      if (entry) return config.valueOf(entry.value);
      continue;
    }
    const value = config.valueOf(part);
    if (value.kind === "unknown") return { ...value, attribute: undefined };
    if (isMapping(value) && value.entries.has(name)) return value.entries.get(name);
  }
  return undefined;
}

/** With `merge_strategy = "deep"`, maps are merged, and a list is appended to the included one. */
function deepMerge(included: Value | undefined, own: Value): Value {
  if (!included || own.kind === "unknown" || toText(own) !== undefined) return own;
  if (included.kind === "unknown") return included;
  if (isSequence(included) && isSequence(own)) return tuple([...included.items, ...own.items]);
  if (isMapping(included) && isMapping(own)) {
    const merged = [...own.entries].map(([key, part]) => [key, deepMerge(included.entries.get(key), part)] as const);
    return object([...included.entries, ...merged]);
  }
  return isCollection(included) ? unseen("a deep merge", "its values differ in type") : own;
}

/** The value that a file's `inputs`, merged with those of its includes, give a variable. */
export function inputOf(config: TerragruntConfig, name: string): Value | undefined {
  let value = inputIn(config, name);
  for (const { config: included, strategy } of config.mergedIncludes) {
    if (value && strategy === "shallow") continue;
    const other = included && strategy ? inputIn(included, name) : UNREAD_INCLUDE;
    value = value ? deepMerge(other, value) : other;
  }
  return value;
}

/** A file's merged inputs as one object. */
export function allInputs(config: TerragruntConfig): Value {
  const names = new Set<string>();
  for (const layer of config.layers) {
    const written = layer?.inputs ? layer.valueOf(layer.inputs) : layer && object([]);
    if (!written || !isMapping(written)) return written?.kind === "unknown" ? written : UNREAD_INCLUDE;
    for (const name of written.entries.keys()) names.add(name);
  }
  return object([...names].map((name) => [name, inputOf(config, name) ?? UNREAD_INCLUDE]));
}

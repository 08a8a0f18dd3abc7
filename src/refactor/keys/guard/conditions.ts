import { toText } from "../../../evaluate/convert.ts";
import { remembering } from "../../../common/remembering.ts";
import { failure, isCollection, isSequence, type Value } from "../../../evaluate/value.ts";
import { parseExpression } from "../../../hcl/expression-text.ts";
import { quote } from "../../../hcl/quote.ts";
import { leniently } from "../../../hcl/source-error.ts";
import { ModulePath } from "../../../terraform/config/module-path.ts";
import { Module } from "../../../terraform/config/module.ts";
import { isManaged, nodesReadBy, reaches } from "../../../terraform/graph/graph.ts";
import { WORKING_DIR } from "../../../terraform/instances/hidden-inputs.ts";
import type { ModuleInstance } from "../../../terraform/instances/instance.ts";
import { constantText } from "../../edits/literals.ts";
import { isCredential } from "../../name-meanings.ts";
import { contentOf, isHidden } from "../items/contents.ts";
import { flowsIntoSecret } from "../secrets.ts";

/** A longer value is compared by its hash, which keeps the guard readable. */
const MAX_LITERAL_LENGTH = 400;

/** Blocks over one list have the same conditions, and a module instance evaluates each tree only once. */
const parseCondition = remembering((code) => parseExpression(code, "the guard"));

function valueOfText(instance: ModuleInstance, code: string): Value {
  return leniently(() => instance.evaluate(parseCondition(code))) ?? failure("it does not parse");
}

/** Nothing where the values that would tell are not in sight. */
export function holdsIn(instance: ModuleInstance, cases: readonly string[]): boolean | undefined {
  const values = cases.map((code) => valueOfText(instance, code));
  if (values.some(({ kind }) => kind === "failure")) return false;
  if (values.some((value) => value.kind === "bool" && value.value)) return true;
  return values.every(({ kind }) => kind === "bool") ? false : undefined;
}

/** `code == "a"`, or `contains(["a", "b"], code)`. */
function isOneOf(code: string, literals: readonly string[]): string {
  const distinct = [...new Set(literals)];
  return distinct.length === 1 ? `${code} == ${distinct.join("")}` : `contains([${distinct.join(", ")}], ${code})`;
}

/** A condition that holds where some code gives one of these values, which are written as HCL. */
export function equalsOneOf(
  instance: ModuleInstance,
  code: string,
  literals: readonly string[],
  isSecret = false,
): string {
  if (!isSecret && [...new Set(literals)].join().length <= MAX_LITERAL_LENGTH) return isOneOf(code, literals);
  const hashOf = (of: string): string => `sha256(jsonencode(${of}))`;
  return isOneOf(
    hashOf(code),
    literals.map((literal) => quote(toText(valueOfText(instance, hashOf(literal))) ?? "")),
  );
}

export function comparesHash(condition: string): boolean {
  return condition.includes("sha256(jsonencode(");
}

/** A condition that holds where an input has the value that it has here. Nothing if that is not known, or is sensitive. */
export function hasSameValue(root: ModuleInstance, input: string): string | undefined {
  const [value, encoded] = [input, `jsonencode(${input})`].map((code) => valueOfText(root, code));
  if (!value || input === WORKING_DIR || encoded?.kind !== "string" || encoded.sensitive) return undefined;
  const literal = constantText(value);
  if (literal === undefined) return undefined;
  // Beside the names that make the keys, an object may hold a secret that nothing marks.
  const items = isSequence(value) ? value.items : [value];
  const isSecret =
    items.some(isCollection) || isHidden(contentOf(value, isCredential(input))) || flowsIntoSecret(value, root);
  const isPlain = !isSecret && literal.length <= MAX_LITERAL_LENGTH;
  if (!isPlain || !isSequence(value)) return equalsOneOf(root, input, [literal], isSecret);
  // A list never equals a tuple with the same items, but their JSON is the same.
  return `jsonencode(${input}) == jsonencode(${literal})`;
}

/**
 * `try(code, fallback)`, unless the code reads a resource. Before Terraform 1.7, `try` is unknown if anything that it
 * mentions is, and a guard that is unknown does not stop the plan.
 */
export function withFallback(module: Module, code: string, fallback = "false"): string {
  const read = leniently(() => nodesReadBy(ModulePath.startingAt(module), parseCondition(code))) ?? [];
  return reaches(read, isManaged) ? code : `try(${code}, ${fallback})`;
}

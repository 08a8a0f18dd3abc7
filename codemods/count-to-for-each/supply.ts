import { convert } from "../../src/evaluate/convert.ts";
import type { Expression, For } from "../../src/hcl/syntax.ts";
import { unwrap } from "../../src/hcl/walk.ts";
import type { Declaration, Located } from "../../src/terraform/declaration.ts";
import type { Bindings, ModuleInstance } from "../../src/terraform/instance.ts";
import type { Module } from "../../src/terraform/module.ts";
import { addressAt } from "../../src/terraform/references.ts";
import { isSecret, typeOf } from "../../src/terraform/variables.ts";
import type { Column } from "./keys/column.ts";
import type { Keyring, Keys } from "./keys/keyring.ts";
import { isStuck, type Stuck } from "./obstacle.ts";
import {
  basesOf,
  declarationAt,
  leadsToString,
  projectionOf,
  type Step,
  throughLocals,
  wrappedList,
} from "./shape/lists.ts";
import { collectionOf } from "./shape/picks.ts";
import type { Source } from "./source.ts";

/** The way that a list of IDs takes from the instances that have them. Keys can be sent the same way. */
export type Supply =
  /** `aws_subnet.a[*].id` */
  | { kind: "counted"; block: Declaration; steps?: Step[]; source: Source }
  /** `values(aws_subnet.a)[*].id` */
  | { kind: "keyed"; column: Column; steps?: Step[] }
  /** `[for name in var.names : aws_subnet.a[name].id]` */
  | { kind: "ordered"; column: Column; loop: Located<For>; key: Expression }
  /** `module.a.ids`, `module.a[0].ids`, or `each.value.ids` under `for_each = module.a` */
  | { kind: "output"; call: Declaration; instance: Located; key?: Expression; output: Declaration; inner: Supply }
  /** `var.ids`. A caller with no entry passes IDs that are known, and they are their own keys. */
  | { kind: "input"; variable: Declaration; column: Column; given: Map<Declaration, Supply> };

type SourceOf = (block: Declaration) => Source | undefined;

const MAX_DEPTH = 50;

function columnOf(module: Module, list: Located, isMap = false): Column {
  return { ...collectionOf(module, list, isMap), fields: [[]] };
}

/** The key in `aws_subnet.a[key].id`. */
function keyInto(module: Module, expression: Expression): Expression | undefined {
  const node = unwrap(expression);
  if (node.kind === "index" && declarationAt(module, node.source)?.argument("for_each")) return node.key;
  return node.kind === "attribute" ? keyInto(module, node.source) : undefined;
}

function inputSupply(variable: Declaration, list: Located, sourceOf: SourceOf, depth: number): Supply | undefined {
  const { module } = variable;
  const isList = ["any", "list"].includes(typeOf(variable)?.kind ?? "");
  // An input can change only if every caller can be changed with it.
  if (!isList || isSecret(variable) || variable.overrides.length > 0 || module.project.deployments.isRoot(module))
    return undefined;
  const given = new Map<Declaration, Supply>();
  for (const call of module.project.calls.callersOf(module)) {
    const argument = call.argument(variable.name);
    const supply = argument && supplyOf(call.module, argument, sourceOf, depth + 1, call);
    if (supply) given.set(call, supply);
  }
  return given.size > 0 ? { kind: "input", variable, column: columnOf(module, list), given } : undefined;
}

function outputSupply(
  module: Module,
  { file, node }: Located,
  sourceOf: SourceOf,
  depth: number,
  holder?: Declaration,
): Supply | undefined {
  if (node.kind !== "attribute") return undefined;
  const { source } = node;
  const repeated =
    source.kind === "attribute" && addressAt(source) === "each.value" ? holder?.argument("for_each")?.node : undefined;
  const call = declarationAt(module, repeated ?? (source.kind === "index" ? source.source : source));
  const key = repeated ? { ...source, name: "key" } : source.kind === "index" ? source.key : undefined;
  const callee = call?.kind === "module" ? module.project.calls.calleeOf(call) : undefined;
  const output = callee?.declaration(`output.${node.name}`);
  // A root that gained an output would plan a change.
  if (!call || !callee || !output?.value || isSecret(output) || module.project.deployments.isRoot(callee))
    return undefined;
  const inner = supplyOf(callee, output.value, sourceOf, depth + 1);
  return inner && { kind: "output", call, instance: { file, node: source }, key, output, inner };
}

function holdsStrings(supply: Supply): boolean {
  return supply.kind === "output" ? holdsStrings(supply.inner) : "steps" in supply && leadsToString(supply.steps);
}

/** `holder` is the call that the list is an argument of. */
export function supplyOf(
  module: Module,
  list: Located,
  sourceOf: SourceOf,
  depth = 0,
  holder?: Declaration,
): Supply | undefined {
  const { file, node } = throughLocals(module, list);
  if (depth > MAX_DEPTH || file.isJson) return undefined;
  const projection = projectionOf(module, list);
  if (projection) {
    const source = sourceOf(projection.block);
    return source && { kind: "counted", block: projection.block, steps: projection.steps, source };
  }
  const basis = basesOf(module, list).at(-1);
  if (basis?.part === "values")
    return { kind: "keyed", column: columnOf(module, basis.list, true), steps: basis.steps };
  const key = node.kind === "for" && !node.key ? keyInto(module, node.value) : undefined;
  if (node.kind === "for" && key) {
    return {
      kind: "ordered",
      column: columnOf(module, { file, node: { ...node, value: key } }),
      loop: { file, node },
      key,
    };
  }
  const wrapped = wrappedList(node);
  if (wrapped) {
    const inner = supplyOf(module, { file, node: wrapped }, sourceOf, depth + 1, holder);
    return inner && holdsStrings(inner) ? inner : undefined;
  }
  const variable = declarationAt(module, node);
  return variable?.kind === "variable"
    ? inputSupply(variable, { file, node }, sourceOf, depth)
    : outputSupply(module, { file, node }, sourceOf, depth, holder);
}

/** The counted blocks that a supply starts at. */
export function producersOf(supply: Supply): Declaration[] {
  if (supply.kind === "counted") return [supply.block];
  if (supply.kind === "output") return producersOf(supply.inner);
  return supply.kind === "input" ? [...supply.given.values()].flatMap(producersOf) : [];
}

/** The key of each ID in the list. */
export function suppliedKeys(
  supply: Supply,
  instance: ModuleInstance,
  keyring: Keyring,
  bindings?: Bindings,
): Keys | Stuck {
  if (supply.kind === "counted") {
    const [keys, repetitions] = [supply.source.keysAt(instance), instance.expand(supply.block)];
    if (!Array.isArray(repetitions)) return !isStuck(keys) && keys.witnessed !== undefined ? keys : repetitions;
    if (isStuck(keys)) return repetitions.length === 0 ? { kind: "keys", current: [], applied: [] } : keys;
    const current = keys.isFromState ? keys.current : keys.current.slice(0, repetitions.length);
    return { ...keys, current, applied: keys.applied === keys.current ? current : keys.applied };
  }
  if (supply.kind === "output") {
    const children = instance.children(supply.call);
    if (!Array.isArray(children)) return children;
    const key = supply.key && convert(instance.evaluate(supply.key, bindings), { kind: "string" });
    if (key?.kind === "unknown") return key;
    const child = children.find(({ caller }) => !key || (key.kind === "string" && String(caller?.key) === key.value));
    return child
      ? suppliedKeys(supply.inner, child, keyring)
      : { kind: "failure", message: `${supply.call.address} has no such instance` };
  }
  const { caller } = instance;
  const given = supply.kind === "input" && caller ? supply.given.get(caller.call) : undefined;
  return given && caller
    ? suppliedKeys(given, caller.instance, keyring, caller.bindings)
    : keyring.keys(supply.column, undefined, instance);
}

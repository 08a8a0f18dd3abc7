import { convert } from "../../evaluate/convert.ts";
import type { Step } from "../../hcl/steps.ts";
import type { Expression, For } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import { type Declaration, isRepeated, type Located } from "../../terraform/config/declaration.ts";
import { ModulePath } from "../../terraform/config/module-path.ts";
import type { Module } from "../../terraform/config/module.ts";
import { addressAt } from "../../terraform/config/references.ts";
import { deploymentsIn } from "../../terraform/deployments/deployments.ts";
import { argumentsFor, declarationAt, MAX_DEPTH, throughLocals } from "../../terraform/graph/definitions.ts";
import { type GraphNode, nodeAt } from "../../terraform/graph/graph.ts";
import { type ScopedExpression, scopedIn, within } from "../../terraform/graph/scope.ts";
import { traceUnchanged } from "../../terraform/graph/trace.ts";
import type { Bindings, ModuleInstance } from "../../terraform/instances/instance.ts";
import { isSecret, typeConstraintOf } from "../../terraform/instances/variables.ts";
import { collectionOf } from "../count/index-lookups.ts";
import { basesOf, leadsToString, projectionOf, wrappedList } from "../count/lists.ts";
import { keysOfLoop, type MapLoop, mapLoopOf } from "../count/map-loops.ts";
import { listOfNames, type NamedItems, namedItemsOf } from "../count/named-items.ts";
import { repeatedItemsOf } from "../count/repeated-items.ts";
import type { ListKeys } from "./items/list-keys.ts";
import { hasNoKeys, type NoKeys } from "./items/no-keys.ts";
import type { KeySelector } from "./items/selector.ts";
import type { KeySource } from "./key-source.ts";
import type { KeyResolver } from "./resolver.ts";

/** The way that a list of IDs takes from the instances that have them. Keys can be sent the same way. */
export type IdFlow =
  /** `aws_subnet.a[*].id` */
  | { kind: "counted"; block: Declaration; steps?: Step[]; source: KeySource }
  /** `values(aws_subnet.a)[*].id` */
  | { kind: "keyed"; selector: KeySelector; steps?: Step[] }
  /** `[for name in var.names : aws_subnet.a[name].id]` */
  | { kind: "ordered"; selector: KeySelector; loop: Located<For>; key: Expression }
  /** `[for name, subnet in aws_subnet.a : subnet.id if subnet.public]` */
  | { kind: "entries"; selector: KeySelector; loop: MapLoop }
  /** `flatten([for zone in var.zones : [for n in range(2) : zone]])`. The selector is of a list of keys. */
  | { kind: "repeated"; selector: KeySelector; items: Located }
  /** `[aws_iam_policy.read.arn, aws_iam_policy.write.arn]`, in a local or a call. The selector is of the names. */
  | { kind: "named"; selector: KeySelector; items: NamedItems; holder: Declaration }
  /** `module.a[key].ids`, or `each.value.ids` under `for_each = module.a`. `instance` is what stands before `.ids`. */
  | { kind: "output"; call: Declaration; instance: Located; key?: Expression; output: Declaration; inner: IdFlow }
  /** `var.ids`. A caller with no entry passes IDs that are known, and they are their own keys. */
  | { kind: "input"; variable: Declaration; selector: KeySelector; given: Map<Declaration, IdFlow> };

type SourceOf = (block: Declaration) => KeySource | undefined;

function selectorOf(module: Module, list: Located, isMap = false): KeySelector {
  return { ...collectionOf(module, list, isMap), fields: [[]] };
}

/** The key in `aws_subnet.a[key].id`. */
function keyInto(module: Module, expression: Expression): Expression | undefined {
  const node = unwrap(expression);
  if (node.kind === "index" && declarationAt(module, node.source)?.argument("for_each")) return node.key;
  return node.kind === "attribute" ? keyInto(module, node.source) : undefined;
}

function inputFlow(
  variable: Declaration,
  list: Located,
  flowFrom: (call: Declaration, argument: Located) => IdFlow | undefined,
): IdFlow | undefined {
  const { module } = variable;
  const isList = ["any", "list"].includes(typeConstraintOf(variable)?.kind ?? "");
  // An input can change only if every caller can be changed with it.
  if (!isList || isSecret(variable) || variable.overrides.length > 0 || deploymentsIn(module.project).isRoot(module))
    return undefined;
  const given = new Map<Declaration, IdFlow>();
  for (const { call, argument } of argumentsFor(variable)) {
    const idFlow = flowFrom(call, argument);
    if (idFlow) given.set(call, idFlow);
  }
  return given.size > 0 ? { kind: "input", variable, selector: selectorOf(module, list), given } : undefined;
}

/** The flow through an output, which `reference` names. */
function outputFlow(
  { file, node }: Located,
  { path, declaration: output }: GraphNode,
  flowInside: () => IdFlow | undefined,
): IdFlow | undefined {
  const { call, module } = path;
  const reference = unwrap(node);
  if (!call || reference.kind !== "attribute" || module.project.calls.calleeOf(call) !== module) return undefined;
  const { source } = reference;
  const isEach = source.kind === "attribute" && addressAt(source) === "each.value";
  const key = isEach ? { ...source, name: "key" } : source.kind === "index" ? source.key : undefined;
  // A root that gained an output would plan a change.
  if ((!key && isRepeated(call)) || isSecret(output) || deploymentsIn(module.project).isRoot(module)) return undefined;
  const inner = flowInside();
  return inner && { kind: "output", call, instance: { file, node: source }, key, output, inner };
}

/** The flow of a list that is made straight from the instances of a block with `for_each`. */
function keyedFlow(module: Module, list: Located): IdFlow | undefined {
  const basis = basesOf(module, list).at(-1);
  if (basis?.part === "values")
    return { kind: "keyed", selector: selectorOf(module, basis.list, true), steps: basis.steps };
  const { file, node } = list;
  if (node.kind !== "for" || node.key) return undefined;
  const key = keyInto(module, node.value);
  const selector = key && selectorOf(module, { file, node: { ...node, value: key } });
  return selector && { kind: "ordered", selector, loop: { file, node }, key };
}

function entriesFlow(module: Module, list: Located): IdFlow | undefined {
  const loop = mapLoopOf(module, list);
  const listIn = (version: Module): Located | undefined => {
    const found = mapLoopOf(version, list);
    return found && keysOfLoop(found);
  };
  return loop && { kind: "entries", selector: { ...selectorOf(module, keysOfLoop(loop)), listIn }, loop };
}

/** Keys for a list in which the code repeats each item: the item, and which repetition it is. */
export function repeatedFlow(module: Module, list: Located): IdFlow | undefined {
  const repeated = repeatedItemsOf(module, list);
  const listIn = (version: Module): Located | undefined => repeatedItemsOf(version, list)?.keys;
  return (
    repeated && { kind: "repeated", selector: { ...selectorOf(module, repeated.keys), listIn }, items: repeated.items }
  );
}

/** Keys for a local or an input whose items are written out: the names of the blocks that they come from. */
export function namedFlow(module: Module, list: Located): IdFlow | undefined {
  const flowIn = (holder: Declaration, valueOf: (holder: Declaration) => Located | undefined): IdFlow | undefined => {
    const listIn = (version: Module): Located | undefined => {
      const written = version.declaration(holder.address);
      const value = written && valueOf(written);
      return value && listOfNames(version, throughLocals(version, value));
    };
    const value = valueOf(holder);
    const items = value && namedItemsOf(holder.module, value);
    const selector = items && { ...selectorOf(holder.module, listOfNames(holder.module, items.list)), listIn };
    return selector && { kind: "named", selector, items, holder };
  };
  const named = declarationAt(module, list.node);
  if (named?.local) return flowIn(named, ({ value }) => value);
  if (named?.kind !== "variable") return undefined;
  return inputFlow(named, list, (call) => flowIn(call, (written) => written.argument(named.name)));
}

function holdsStrings(idFlow: IdFlow): boolean {
  return idFlow.kind === "output" ? holdsStrings(idFlow.inner) : "steps" in idFlow && leadsToString(idFlow.steps);
}

/** Each caller sets a variable in its own way, so the tracer, which knows one chain of calls, must stop there. */
function isVariable({ node }: Located): boolean {
  return addressAt(node)?.startsWith("var.") === true;
}

/** The flow of a list that no local or output gives. */
function flowAt(list: ScopedExpression, sourceOf: SourceOf, depth: number): IdFlow | undefined {
  const { module } = list.owner.path;
  const projection = projectionOf(module, list);
  if (projection) {
    const source = sourceOf(projection.block);
    return source && { kind: "counted", block: projection.block, steps: projection.steps, source };
  }
  const keyed = keyedFlow(module, list);
  if (keyed) return keyed;
  const wrapped = wrappedList(list.node);
  if (wrapped) {
    const inner = traceFlow(within(list, wrapped), sourceOf, depth + 1);
    return inner && holdsStrings(inner) ? inner : undefined;
  }
  const variable = declarationAt(module, list.node);
  return variable?.kind === "variable"
    ? inputFlow(variable, list, (call, argument) => idFlowOf(call, argument, sourceOf, depth + 1))
    : undefined;
}

function traceFlow(start: ScopedExpression, sourceOf: SourceOf, depth: number): IdFlow | undefined {
  const along = (list: ScopedExpression, [value, ...further]: ScopedExpression[]): IdFlow | undefined => {
    if (list.file.isJson) return undefined;
    if (!value) return flowAt(within(list, unwrap(list.node)), sourceOf, depth);
    const flowOfValue = (): IdFlow | undefined => along(value, further);
    return value.owner.declaration.local ? flowOfValue() : outputFlow(list, value.owner, flowOfValue);
  };
  return depth > MAX_DEPTH ? undefined : along(start, traceUnchanged(start, isVariable));
}

/** Where a list of IDs in a block comes from, if it gets there unchanged. */
export function idFlowOf(block: Declaration, list: Located, sourceOf: SourceOf, depth = 0): IdFlow | undefined {
  const { module } = block;
  const flow = traceFlow(scopedIn(nodeAt(ModulePath.startingAt(module), block), list), sourceOf, depth);
  return flow ?? (depth === 0 && !list.file.isJson ? entriesFlow(module, list) : undefined);
}

/** The counted blocks that the IDs come from. */
export function producersOf(idFlow: IdFlow): Declaration[] {
  if (idFlow.kind === "counted") return [idFlow.block];
  if (idFlow.kind === "output") return producersOf(idFlow.inner);
  return idFlow.kind === "input" ? [...idFlow.given.values()].flatMap(producersOf) : [];
}

function keysOfInstances(idFlow: IdFlow & { kind: "counted" }, instance: ModuleInstance): ListKeys | NoKeys {
  const [keys, repetitions] = [idFlow.source.keysAt(instance), instance.expand(idFlow.block)];
  if (!Array.isArray(repetitions)) return !hasNoKeys(keys) && keys.positionsInState !== undefined ? keys : repetitions;
  if (hasNoKeys(keys)) return repetitions.length === 0 ? { kind: "keys", current: [], applied: [] } : keys;
  const current = keys.isFromState ? keys.current : keys.current.slice(0, repetitions.length);
  return { ...keys, current, applied: keys.applied === keys.current ? current : keys.applied };
}

/** The key of each ID in the list. */
export function keysOfIds(
  idFlow: IdFlow,
  instance: ModuleInstance,
  resolver: KeyResolver,
  bindings?: Bindings,
): ListKeys | NoKeys {
  if (idFlow.kind === "counted") return keysOfInstances(idFlow, instance);
  if (idFlow.kind === "output") {
    const children = instance.children(idFlow.call);
    if (!Array.isArray(children)) return children;
    const key = idFlow.key && convert(instance.evaluate(idFlow.key, bindings), { kind: "string" });
    if (key?.kind === "unknown") return key;
    const child = children.find(({ caller }) => !key || (key.kind === "string" && String(caller?.key) === key.value));
    return child
      ? keysOfIds(idFlow.inner, child, resolver)
      : { kind: "failure", message: `${idFlow.call.address} has no such instance` };
  }
  const { caller } = instance;
  const given = idFlow.kind === "input" && caller ? idFlow.given.get(caller.call) : undefined;
  return given && caller
    ? keysOfIds(given, caller.instance, resolver, caller.bindings)
    : resolver.keys(idFlow.selector, undefined, instance);
}

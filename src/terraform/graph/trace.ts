import type { Expression, For } from "../../hcl/syntax.ts";
import { unwrap, walk } from "../../hcl/walk.ts";
import { isRepeated } from "../config/declaration.ts";
import { addressAt } from "../config/references.ts";
import { declarationAt } from "./definitions.ts";
import { argumentFor, callerOf, type GraphNode, nodeAt } from "./graph.ts";
import {
  argumentExpressions,
  EACH,
  type LoopBinding,
  type ScopedExpression,
  scopedIn,
  SOME,
  type TraceStep,
  within,
} from "./scope.ts";
import { loosen, sourcesOf, traceStepOf } from "./trace-functions.ts";

/** Beyond these, a value counts as coming from the expression at which the search stopped. */
const MAX_HOPS = 250;
const MAX_STEPS = 16;

/** The name under which a splat's item is bound. No variable can have it. */
const SPLAT = "*";

/** A local, variable or output that a value passes through, and where in it the value lies. */
interface Hop {
  node: GraphNode;
  steps: readonly TraceStep[];
}

interface TraceState {
  /** The value is exactly this. Otherwise a conditional, a function or an index may choose something else. */
  isCertain: boolean;
  /** The instance keys of the repeated calls on the way, and last that of the block itself. */
  keys: readonly TraceStep[];
  /** From the traced expression backwards. */
  hops: readonly Hop[];
}

export interface Origin extends TraceState {
  /** The resource, data source, unreadable module or root variable. Not set where an expression makes the value. */
  block?: GraphNode;
  /** The reference to the block, or else that expression. */
  scoped: ScopedExpression;
  /** What is taken from it, such as `["id"]`. */
  steps: readonly TraceStep[];
}

type StopTest = (scoped: ScopedExpression) => boolean;

/** Where the part of a value at `steps` comes from. Other parts of it are not followed, and a `null` has no origin. */
export function trace(scoped: ScopedExpression, steps: TraceStep[] = [], stopsAt?: StopTest): Origin[] {
  const tracer = new Tracer(stopsAt);
  tracer.follow(scoped, steps, { isCertain: true, keys: [], hops: [] });
  return tracer.origins;
}

/** The value of each local, variable and output through which the whole of an expression's value passes, nearest first. */
export function traceUnchanged(start: ScopedExpression, stopsAt: StopTest): ScopedExpression[] {
  const isTraversal = ({ node }: ScopedExpression): boolean => node.kind === "attribute" || node.kind === "index";
  const hops = trace(start, [], (scoped) => !isTraversal(scoped) || stopsAt(scoped))[0]?.hops ?? [];
  const end = hops.findIndex(({ node, steps }) => steps.length > 0 || node.declaration.isAmbiguous);
  return hops.slice(0, end < 0 ? undefined : end).flatMap(({ node }) => valueOf(node) ?? []);
}

export function traceArgument(owner: GraphNode, argument: string, steps: TraceStep[] = []): Origin[] {
  return argumentExpressions(owner, argument).flatMap((scoped) => trace(scoped, steps));
}

/** Whether two steps can lead to the same item. */
export function mayMatch(a: TraceStep | undefined, b: TraceStep | undefined): boolean {
  return typeof a === "symbol" || typeof b === "symbol" || String(a) === String(b);
}

function uncertain(state: TraceState): TraceState {
  return { ...state, isCertain: false };
}

class Tracer {
  readonly origins: Origin[] = [];
  private readonly seen = new Map<GraphNode, Set<string>>();

  constructor(private readonly stopsAt?: StopTest) {}

  follow(wrapped: ScopedExpression, steps: TraceStep[], state: TraceState): void {
    const scoped = within(wrapped, unwrap(wrapped.node));
    const isInReach = state.hops.length < MAX_HOPS && steps.length < MAX_STEPS && !this.stopsAt?.(scoped);
    if (!isInReach || !this.passesOn(scoped, steps, state)) this.origins.push({ ...state, scoped, steps });
  }

  /** Follows an expression's parts. False if the expression itself makes the value. */
  private passesOn(scoped: ScopedExpression, steps: TraceStep[], state: TraceState): boolean {
    const { node, bindings } = scoped;
    const go = (part: Expression, inner = steps, next = state): void => this.follow(within(scoped, part), inner, next);
    switch (node.kind) {
      case "literal":
        return node.value === null;
      case "variable":
      case "splat-item":
        return this.item(bindings.get(node.kind === "variable" ? node.name : SPLAT), steps, state);
      case "attribute": {
        const address = addressAt(node, new Set(bindings.keys()));
        if (address) return this.reference(scoped, address, steps, state);
        go(node.source, [node.name, ...steps]);
        return true;
      }
      case "index":
        go(node.source, [stepAt(node.key, bindings), ...steps]);
        return true;
      case "conditional":
        for (const branch of [node.whenTrue, node.whenFalse]) go(branch, steps, uncertain(state));
        return true;
      case "call": {
        const sources = sourcesOf(node, steps, (key) => stepAt(key, bindings));
        for (const [argument, inner] of sources ?? []) if (argument) go(argument, inner, uncertain(state));
        return sources !== undefined;
      }
    }
    return this.passesOnItem(scoped, steps, state);
  }

  /** `passesOn` for an expression that builds a collection, of which only an item can come from elsewhere. */
  private passesOnItem(scoped: ScopedExpression, [first, ...rest]: TraceStep[], state: TraceState): boolean {
    if (first === undefined) return false;
    const { node, bindings } = scoped;
    const go = (part: Expression, next: TraceState): void => this.follow(within(scoped, part), rest, next);
    const chosen = typeof first === "symbol" ? uncertain(state) : state;
    switch (node.kind) {
      case "tuple":
        for (const [index, item] of node.items.entries()) if (mayMatch(first, index)) go(item, chosen);
        return true;
      case "object":
        for (const { key, value } of node.entries) {
          const name = traceStepOf(key);
          if (mayMatch(first, name)) go(value, name === SOME ? uncertain(state) : chosen);
        }
        return true;
      case "splat": {
        const item: LoopBinding = { collection: within(scoped, node.source), form: "value", step: first };
        this.follow({ ...scoped, node: node.each, bindings: new Map(bindings).set(SPLAT, item) }, rest, chosen);
        // `var.settings[*]` makes a list of an optional object.
        const mayWrap = node.each.kind === "splat-item" && addressAt(node.source)?.startsWith("var.");
        if (mayWrap && typeof rest[0] === "string") go(node.source, uncertain(state));
        return true;
      }
      case "for":
        return this.loop(scoped, node, first, rest, uncertain(state));
      default:
        return false;
    }
  }

  private loop(scoped: ScopedExpression, loop: For, first: TraceStep, rest: TraceStep[], state: TraceState): boolean {
    if (loop.grouped && rest.length === 0) return false;
    const keepsKeys = !loop.grouped && loop.key?.kind === "variable" && loop.key.name === loop.keyName;
    const step = keepsKeys ? first : loosen(loop.grouped && first !== EACH ? rest[0] : first);
    const collection = within(scoped, loop.collection);
    const bindings = new Map(scoped.bindings).set(loop.valueName, { collection, form: "value", step, loop });
    if (loop.keyName) bindings.set(loop.keyName, { collection, form: "key", step });
    this.follow({ ...scoped, node: loop.value, bindings }, loop.grouped ? rest.slice(1) : rest, state);
    return true;
  }

  private item(item: LoopBinding | undefined, steps: TraceStep[], state: TraceState): boolean {
    if (!item) return false;
    const part = item.form === "pair" ? steps[0] : item.form;
    if (part !== "value" && !(part === "key" && isSet(item.collection))) return false;
    this.follow(item.collection, [item.step, ...(item.form === "pair" ? steps.slice(1) : steps)], state);
    return true;
  }

  private reference(scoped: ScopedExpression, address: string, steps: TraceStep[], state: TraceState): boolean {
    const { owner } = scoped;
    if (address === "each.value" || address === "each.key") {
      const [collection] = argumentExpressions(owner, "for_each");
      const form = address === "each.key" ? "key" : "value";
      return this.item(collection && { collection, form, step: SOME }, steps, uncertain(state));
    }
    const declaration = owner.path.module.declaration(address);
    if (!declaration) return false;
    const node = nodeAt(owner.path, declaration);
    const isVariable = declaration.kind === "variable";
    if (declaration.local || (isVariable && owner.path.parent)) this.through(node, steps, state);
    else if (!isVariable) this.block(scoped, node, steps, state);
    else this.origins.push({ ...state, block: node, scoped, steps });
    return true;
  }

  private block(scoped: ScopedExpression, block: GraphNode, all: TraceStep[], before: TraceState): void {
    const { path, declaration } = block;
    const [key, ...rest] = all;
    const hasKey = key !== undefined && isRepeated(declaration);
    // A splat makes a list of a block that is not repeated.
    const steps = hasKey || typeof key === "number" || typeof key === "symbol" ? rest : all;
    const keyed: TraceState = hasKey ? { ...before, keys: [...before.keys, key] } : before;
    const state = hasKey && typeof key === "symbol" ? uncertain(keyed) : keyed;
    const child = declaration.kind === "module" ? path.child(declaration) : undefined;
    const output = typeof steps[0] === "string" ? child?.module.declaration(`output.${steps[0]}`) : undefined;
    if (child && output) this.through(nodeAt(child, output), steps.slice(1), state);
    else this.origins.push({ ...state, block, scoped, steps });
  }

  private through(node: GraphNode, steps: TraceStep[], state: TraceState): void {
    const scoped = valueOf(node);
    const question = JSON.stringify([steps.map(String), state.keys.map(String), state.isCertain]);
    const asked = this.seen.getOrInsertComputed(node, () => new Set());
    if (!scoped || asked.has(question)) return;
    asked.add(question);
    this.follow(scoped, steps, { ...state, hops: [...state.hops, { node, steps }] });
  }
}

/** The value of a local or an output. For a variable, what the caller passes, or else the default. */
function valueOf(node: GraphNode): ScopedExpression | undefined {
  const { declaration, path } = node;
  if (declaration.kind !== "variable") return declaration.value && scopedIn(node, declaration.value);
  const [caller, argument] = [callerOf(path), argumentFor(node)];
  return caller && argument ? scopedIn(caller, argument) : argumentExpressions(node, "default")[0];
}

/** An index that changes with a loop over every item, as in `[for zone in zones : aws_subnet.a[zone].id]`, takes each. */
function stepAt(key: Expression | undefined, bindings: ScopedExpression["bindings"]): TraceStep {
  let isLooping = false;
  if (key) walk(key, (node) => void (isLooping ||= node.kind === "variable" && bindings.get(node.name)?.step === EACH));
  return isLooping ? EACH : traceStepOf(key);
}

/** Whether the text shows a collection to be a set, whose keys are its items. */
function isSet({ owner, node }: ScopedExpression): boolean {
  const named = declarationAt(owner.path.module, node);
  const shown = unwrap(
    (named?.kind === "variable" ? named.argument("type") : named?.local && named.value)?.node ?? node,
  );
  return shown.kind === "call" && /^(toset|set|setunion|setintersection|setsubtract)$/.test(shown.name);
}

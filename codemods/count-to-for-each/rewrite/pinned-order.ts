import { attributeOf } from "../../../src/hcl/access.ts";
import { quote } from "../../../src/hcl/quote.ts";
import {
  addArgumentAfter,
  addBlockAfter,
  isEditable,
  lineEnd,
  replace,
} from "../../../src/refactor/edits/block-edits.ts";
import { listText } from "../../../src/refactor/edits/literals.ts";
import { argumentText } from "../../../src/refactor/edits/wrap.ts";
import type { Assumption } from "../../../src/refactor/fix.ts";
import { sameInputsAssumptions } from "../../../src/refactor/keys/guard/assumptions.ts";
import { singular } from "../../../src/refactor/name-meanings.ts";
import type { Declaration, Located } from "../../../src/terraform/config/declaration.ts";
import type { ModulePath } from "../../../src/terraform/config/module-path.ts";
import type { Module } from "../../../src/terraform/config/module.ts";
import { addressesIn } from "../../../src/terraform/config/references.ts";
import { testFilesOf } from "../../../src/terraform/deployments/test-files.ts";
import { type GraphNode, nodesReadBy, upstreamOf } from "../../../src/terraform/graph/graph.ts";
import type { ModuleInstance } from "../../../src/terraform/instances/instance.ts";
import type { RewriteContext } from "./context.ts";
import {
  type KnownOrder,
  mayInheritMore,
  merge,
  type TracedOrder,
  unitOf,
  varFileOf,
  variablesOf,
} from "./known-orders.ts";

/** A list whose positions are used as numbers. */
export interface NumberedList {
  /** The block or local whose rewrite needs the numbers. */
  owner: Declaration;
  list: Located;
  name: string;
  orders: KnownOrder[];
  /** Some deployment's keys are not known. */
  hasUnknownOrders: boolean;
  /** The list keys a block that has moves, so the guard of those moves checks it. */
  isGuarded: boolean;
}

/**
 * Writes today's order of a list where the list gets its value: in a local, a module's argument, a var file or a
 * variable's default. `index(distinct(concat(PINNED, keys)), key)` then gives each pinned item its old position, and
 * a new item one after them. With nothing pinned, that is the item's position.
 */
export class PinnedOrder {
  /** `local.pinned_zones` or `var.pinned_zones`. */
  readonly address: string;
  /** Every deployment has its order pinned. */
  isComplete: boolean;
  /** No deployment is given more items than its own list has. */
  isExact = true;
  /** What the guard must check besides. */
  readonly assumptions: Assumption[] = [];

  constructor(
    private readonly context: RewriteContext,
    private readonly numbered: NumberedList,
  ) {
    const { owner, list } = numbered;
    const upstreamByPath = new Map<ModulePath, GraphNode[]>();
    const upstream = ({ path }: ModuleInstance, kind: string): GraphNode[] =>
      upstreamByPath
        .getOrInsertComputed(path, () => [...upstreamOf(nodesReadBy(path, list.node))])
        .filter(({ declaration }) => declaration.kind === kind);
    const isFromState = ({ instance }: KnownOrder): boolean =>
      instance.deployment?.state !== undefined && upstream(instance, "data").length > 0;
    const hasUnknownOrders = numbered.hasUnknownOrders || (!numbered.isGuarded && numbered.orders.some(isFromState));
    // What is written for one deployment of a root could reach another, whose order is not known.
    const orders = numbered.orders
      .filter(({ instance }) => !hasUnknownOrders || !instance.deployment)
      .map((order) => ({ ...order, variables: upstream(order.instance, "variable") }));
    this.isComplete = !hasUnknownOrders;
    const constant = hasUnknownOrders ? undefined : this.constant(orders);
    const comment = [
      "An item's number is its position in the pinned list. Keep the items that are gone, and add new ones at the end.",
    ];
    this.address = constant
      ? context.locals.add(owner, { name: this.name, value: constant, comment, after: this.neighbour("locals") })
      : this.variable(owner.module, orders);
  }

  private get name(): string {
    return `pinned_${this.numbered.name}`;
  }

  /** The local that holds the pinned items, and then the others of `keys`. */
  order(user: Declaration, keys: string, noun = singular(this.numbered.name)): string {
    const { locals, rewriter } = this.context;
    rewriter.join(this.numbered.owner, user);
    const value = `distinct(concat(${this.address}, ${keys}))`;
    return locals.add(user, { name: `${noun}_order`, value, after: this.neighbour("locals") });
  }

  /** The block that declares the list, if it is of this kind. Whoever edits the list then sees its pinned order. */
  private neighbour(kind: string): Declaration {
    const { owner, list } = this.numbered;
    const read = addressesIn(list.node).flatMap(({ address }) => owner.module.declaration(address) ?? []);
    const near = read.find((one) => one.kind === kind && isEditable(one)) ?? owner;
    return near.module.blocksIn(near.file).find(({ outline }) => outline === near.outline) ?? near;
  }

  /** The list's own variable or, for a list such as a data source's, the module's last variable. */
  private variableNeighbour(): Declaration {
    const near = this.neighbour("variable");
    return near.kind === "variable" ? near : (near.module.declarations("variable").findLast(isEditable) ?? near);
  }

  private literal(orders: readonly KnownOrder[]): string | undefined {
    const keys = merge(orders);
    this.isExact &&= !keys || orders.every((order) => order.keys.length === keys.length);
    return keys && listText(keys);
  }

  /** The order as a literal, if no caller or deployment has a say in it. */
  private constant(orders: readonly TracedOrder[]): string | undefined {
    return orders.every((order) => order.depth === 0 && variablesOf(order).length === 0 && !unitOf(order))
      ? this.literal(orders)
      : undefined;
  }

  /** Adds the optional input to a module, and sets it in each caller and deployment. */
  private variable(module: Module, orders: readonly TracedOrder[], call?: Declaration): string {
    const name = this.context.names.take(module, "var", call ? `${call.name}_${this.name}` : this.name);
    const fallback = this.setInRoot(
      name,
      orders.filter(({ depth }) => depth === 0),
    );
    const input = orders[0]?.variables.find(({ declaration }) => declaration.module === module)?.declaration;
    const near = input && isEditable(input) ? input : (call ?? this.variableNeighbour());
    const description = `The ${this.numbered.name} that this deployment has had, oldest first, so that each keeps its number.`;
    this.context.rewriter.insert(this.numbered.owner, () =>
      addBlockAfter(near, `variable ${quote(name)}`, [
        `description = ${quote(description)}`,
        "type = list(string)",
        argumentText(near.file, "default", fallback),
      ]),
    );
    const passed = orders.filter(({ depth }) => depth > 0);
    for (const [caller, own] of Map.groupBy(passed, ({ instance }) => instance.caller?.call)) {
      if (caller && isEditable(caller)) this.setInCall(caller, name, own);
      else this.unpinned();
    }
    return `var.${name}`;
  }

  private unpinned(): string {
    this.isComplete = false;
    return "[]";
  }

  /** Sets the input in the var files that set the list, and gives the default for the other deployments. */
  private setInRoot(name: string, orders: readonly TracedOrder[]): string {
    // A test that passes a list of its own would be given the numbers of the deployed one.
    const isTested = (input: Declaration): boolean =>
      testFilesOf(input.module).some(({ text }) => text.includes(input.name));
    if (orders.some(({ instance }) => instance.deployment?.unit !== undefined)) return this.setInUnits(name, orders);
    if ([...new Set(orders.flatMap(variablesOf))].some(isTested)) return this.unpinned();
    const groups = Map.groupBy(orders, (order) => varFileOf(order)?.file);
    const literals = new Map([...groups].map(([file, own]) => [file, this.literal(own)]));
    if ([...literals.values()].includes(undefined)) return this.unpinned();
    this.isExact &&= !mayInheritMore(groups);
    const inputs = this.numbered.isGuarded ? [] : [...new Set(orders.flatMap(variablesOf))];
    const addresses = inputs.map(({ address }) => address);
    const assumptions = inputs[0]
      ? sameInputsAssumptions(inputs[0].module, this.numbered.owner.address, addresses)
      : [];
    if (!assumptions) return this.unpinned();
    this.assumptions.push(...assumptions);
    for (const [file, [order]] of groups) {
      const list = order && file?.body.attributes.find((one) => one.name === varFileOf(order)?.name);
      if (!file || !list) continue;
      const end = lineEnd(file, list.end);
      const text = `\n${name} = ${literals.get(file)}`;
      this.context.rewriter.insert(this.numbered.owner, () => [replace(file, { start: end, end }, text)]);
    }
    return literals.get(undefined) ?? "[]";
  }

  /** Units share their module's default, so each gets the input in its own `terragrunt.hcl`. */
  private setInUnits(name: string, orders: readonly TracedOrder[]): string {
    for (const [unit, own] of Map.groupBy(orders, unitOf)) {
      const literal = this.numbered.isGuarded ? this.literal(own) : undefined;
      if (!unit || !literal || !this.context.setUnitInput(this.numbered.owner, unit, `${name} = ${literal}`))
        this.unpinned();
    }
    return "[]";
  }

  private setInCall(call: Declaration, name: string, orders: readonly TracedOrder[]): void {
    const { file, block, module } = call;
    const lift = (order: TracedOrder): TracedOrder => ({
      ...order,
      instance: order.instance.caller?.instance ?? order.instance,
      depth: order.depth - 1,
    });
    const lifted = orders.map(lift);
    const byKey = Map.groupBy(orders, ({ instance }) => this.keyOf(instance));
    const value =
      this.constant(lifted) ??
      (byKey.size > 1 && !merge(orders) ? this.table(call, byKey, lift) : this.variable(module, lifted, call));
    if (value === "[]") return;
    const inputs = orders[0]?.variables.filter(({ path }) => path.call === call) ?? [];
    const previous = inputs.map(({ declaration }) => attributeOf(block, declaration.name)).find(Boolean);
    this.context.rewriter.join(this.numbered.owner, call);
    this.context.rewriter.insert(call, () => addArgumentAfter(file, block, previous, argumentText(file, name, value)));
  }

  /** The key that a module instance has once its call is converted too. */
  private keyOf({ caller }: ModuleInstance): string {
    const keys = caller && this.context.codes.get(caller.call)?.conversion.source.keysAt(caller.instance);
    return String(keys?.kind === "keys" ? keys.current[Number(caller?.key)] : caller?.key);
  }

  /** An order for each instance of a repeated call. */
  private table(
    call: Declaration,
    byKey: Map<string, TracedOrder[]>,
    lift: (order: TracedOrder) => TracedOrder,
  ): string {
    const rows = [...byKey].map(([key, own]) => [key, this.constant(own.map(lift))] as const);
    if (rows.some(([, literal]) => !literal)) return this.unpinned();
    const unit = call.file.indentUnit;
    const lines = rows.map(([key, literal]) => `${unit}${unit}${quote(key)} = ${literal}\n`);
    const key = call.argument("count") && !this.context.codes.has(call) ? "count.index" : "each.key";
    return `lookup({\n${lines.join("")}${unit}}, ${key}, [])`;
  }
}

import { getAttribute } from "../../evaluate/access.ts";
import { firstUnknown } from "../../evaluate/inspect.ts";
import { type Cause, object, tuple, type Unknown, type Value } from "../../evaluate/value.ts";
import type { Block, Expression } from "../../hcl/syntax.ts";
import { type Address, formatAddress, type InstanceKey, isModuleStep } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { type Bindings, ModuleInstance } from "../../terraform/instances/instance.ts";
import type { StoredObject } from "../../terraform/state/objects.ts";
import type { Snapshot } from "./snapshot.ts";

const META_ARGUMENTS = new Set(["count", "for_each", "depends_on", "provider"]);
const META_BLOCKS = new Set(["lifecycle", "provisioner", "connection", "dynamic", "timeouts"]);
const NO_OBJECT = "it has no object yet";

/** A value that is unknown only until some instance has its object. */
export interface AwaitedValue {
  /** That instance's address. */
  instance: string;
  /** Set where the value is exactly this attribute, as in `vpc_id = aws_vpc.a.id`. */
  attribute?: string;
}

export function awaitedValueOf({ cause, choice }: Unknown): AwaitedValue | undefined {
  return cause.detail === NO_OBJECT ? { instance: cause.subject, attribute: choice?.id } : undefined;
}

/** A block in one instance of its module. */
export interface BlockSite {
  instance: ModuleInstance;
  block: Declaration;
}

/** The code of one deployment, in which a reference to a resource gives the object that it is known to have so far. */
export class Configuration {
  readonly root: ModuleInstance;
  private readonly repetitions = new Map<string, Map<InstanceKey, { bindings: Bindings; at: number }> | undefined>();

  constructor(
    root: Module,
    private readonly snapshot: Snapshot,
    objectAt: (address: string) => StoredObject | undefined = () => undefined,
  ) {
    const resourceValue = (address: string): Value => objectAt(address)?.attributes ?? this.awaited(address);
    this.root = new ModuleInstance(root, { ...snapshot.deployment, resourceValue, readsPrivateValues: true });
  }

  evaluate(expression: Expression): Value {
    return this.root.evaluate(expression);
  }

  private awaited(address: string): Value {
    const cause: Cause = { kind: "computed", subject: address, detail: NO_OBJECT };
    const values = this.snapshot.planned.get(address)?.values;
    const attribute = (name: string): Value => {
      const planned = values && getAttribute(values, name);
      // A choice is kept by a value that is passed on as it is, and lost by anything that is computed from it.
      return planned && !firstUnknown(planned)
        ? planned
        : { kind: "unknown", cause, choice: { id: name, excluded: [] } };
    };
    return { kind: "unknown", cause, attribute };
  }

  private repetitionsAt({
    instance,
    block,
  }: BlockSite): Map<InstanceKey, { bindings: Bindings; at: number }> | undefined {
    return this.repetitions.getOrInsertComputed(instance.address + block.address, () => {
      const all = instance.expand(block);
      return Array.isArray(all) ? new Map(all.map(({ key, bindings }, at) => [key, { bindings, at }])) : undefined;
    });
  }

  /** The block of an address's last step. `false` if the code has none, and nothing if that cannot be told. */
  siteOf(address: Address): BlockSite | false | undefined {
    let instance = this.root;
    for (const [depth, step] of address.entries()) {
      const block = instance.module.declaration(step.block);
      if (!block) return false;
      if (depth === address.length - 1) return { instance, block };
      const [children, repetitions] = [instance.children(block), this.repetitionsAt({ instance, block })];
      const found = repetitions?.get(step.key);
      if (!found && (repetitions || !takesKey(block, step.key))) return false;
      if (!found || !Array.isArray(children)) return undefined;
      instance = children[found.at] as ModuleInstance;
    }
    return undefined;
  }

  /** Whether the code has an instance of a resource or a call. Nothing if that cannot be told. */
  declares(address: Address): boolean | undefined {
    const site = this.siteOf(address);
    if (!site) return site;
    const key = address.at(-1)?.key;
    return takesKey(site.block, key) && this.repetitionsAt(site)?.has(key);
  }

  /** Every resource instance whose keys are known. */
  resourceInstances(instance = this.root): Address[] {
    const own = instance.module.declarations("resource").flatMap((block) => {
      const keys = [...(this.repetitionsAt({ instance, block })?.keys() ?? [])];
      return keys.map((key) => [...instance.steps, { block: block.address, key }]);
    });
    const below = instance.module.declarations("module").flatMap((call) => {
      const children = instance.children(call);
      return Array.isArray(children) ? children.flatMap((child) => this.resourceInstances(child)) : [];
    });
    return [...own, ...below];
  }

  /** The arguments and nested blocks of a resource instance, with its declaration. */
  argumentsAt(address: Address): { block: Declaration; values: Map<string, Value> } | undefined {
    const site = this.siteOf(address);
    const bindings = site && this.repetitionsAt(site)?.get(address.at(-1)?.key)?.bindings;
    if (!site || !bindings || site.block.isAmbiguous) return undefined;
    const written = [site.block, ...site.block.overrides].map(({ block }) => block);
    const values = new Map(written.flatMap((block) => valuesOf(block, site.instance, bindings)));
    for (const name of META_ARGUMENTS) values.delete(name);
    return { block: site.block, values };
  }

  /** Why the instances at an address cannot be listed, as a clause. */
  whyUnknown(address: Address): string | undefined {
    for (const depth of address.keys()) {
      const part = address.slice(0, depth + 1);
      const site = this.siteOf(part);
      if (!site) return undefined;
      const { instance, block } = site;
      const found = isModuleStep({ block: block.address }) ? instance.children(block) : instance.expand(block);
      if (Array.isArray(found)) continue;
      const why = found.kind === "failure" ? found.message : `${found.cause.subject} is not known`;
      return `the instances of ${formatAddress(instance.steps.concat({ block: block.address }))} cannot be listed, as ${why}`;
    }
    return undefined;
  }
}

function takesKey(block: Declaration, key: InstanceKey): boolean {
  return typeof key === (block.argument("count") ? "number" : block.argument("for_each") ? "string" : "undefined");
}

function valuesOf({ attributes, blocks }: Block, instance: ModuleInstance, bindings: Bindings): [string, Value][] {
  const types = new Set(blocks.map(({ type }) => type).filter((type) => !META_BLOCKS.has(type)));
  const nested = (type: string): Value =>
    tuple(blocks.filter((one) => one.type === type).map((one) => object(valuesOf(one, instance, bindings))));
  return [
    ...attributes.map(({ name, value }): [string, Value] => [name, instance.evaluate(value, bindings)]),
    ...[...types].map((type): [string, Value] => [type, nested(type)]),
  ];
}

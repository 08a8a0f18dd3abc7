import { getAttribute } from "../../evaluate/access.ts";
import { firstUnknown } from "../../evaluate/inspect.ts";
import type { Cause, Unknown, Value } from "../../evaluate/value.ts";
import { type Address, formatAddress, type InstanceKey } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { argumentsOf } from "../../terraform/instances/arguments.ts";
import { type Bindings, ModuleInstance } from "../../terraform/instances/instance.ts";
import type { StoredObject } from "../../terraform/state/objects.ts";
import type { Snapshot } from "./snapshot.ts";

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

type RepetitionsByKey = Map<InstanceKey, { bindings: Bindings; at: number }>;

/** A module instance, and those below it that can be listed. */
export function withDescendants(instance: ModuleInstance): ModuleInstance[] {
  const children = instance.module.declarations("module").map((call) => instance.children(call));
  return [instance, ...children.flatMap((found) => (Array.isArray(found) ? found.flatMap(withDescendants) : []))];
}

/** The code of one deployment, in which a reference to a resource gives the object that it is known to have so far. */
export class Configuration {
  readonly root: ModuleInstance;
  private readonly repetitions = new Map<string, RepetitionsByKey | undefined>();

  constructor(
    root: Module,
    private readonly snapshot: Snapshot,
    objectAt: (address: string) => StoredObject | undefined = () => undefined,
  ) {
    const resourceValue = (address: string): Value => objectAt(address)?.attributes ?? this.awaited(address);
    this.root = new ModuleInstance(root, { ...snapshot.deployment, resourceValue, readsPrivateValues: true });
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

  private repetitionsAt({ instance, block }: BlockSite): RepetitionsByKey | undefined {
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
  resourceInstances(): Address[] {
    return withDescendants(this.root).flatMap((instance) =>
      instance.module.declarations("resource").flatMap((block) => {
        const keys = this.repetitionsAt({ instance, block })?.keys() ?? [];
        return Array.from(keys, (key) => [...instance.steps, { block: block.address, key }]);
      }),
    );
  }

  /** The arguments and nested blocks of a resource instance, with its declaration. */
  argumentsAt(address: Address): { block: Declaration; values: Map<string, Value> } | undefined {
    const site = this.siteOf(address);
    const bindings = site && this.repetitionsAt(site)?.get(address.at(-1)?.key)?.bindings;
    if (!site || !bindings || site.block.isAmbiguous) return undefined;
    const values = new Map(argumentsOf(site.block, site.instance, bindings).entries);
    // These tell the provider how long to wait, and say nothing of the object.
    values.delete("timeouts");
    return { block: site.block, values };
  }

  /** Why the instances at an address cannot be listed, as a clause. */
  whyUnknown(address: Address): string | undefined {
    for (const depth of address.keys()) {
      const part = address.slice(0, depth + 1);
      const site = this.siteOf(part);
      if (!site) return undefined;
      const { instance, block } = site;
      const found = block.kind === "module" ? instance.children(block) : instance.expand(block);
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

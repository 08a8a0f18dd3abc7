import { equals } from "../../../evaluate/inspect.ts";
import { leniently } from "../../../hcl/source-error.ts";
import {
  type Address,
  formatAddress,
  indexText,
  type InstanceKey,
  lastKey,
} from "../../../terraform/address/address.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Deployment } from "../../../terraform/config/inputs.ts";
import type { Project } from "../../../terraform/config/project.ts";
import { detachedInstance, ModuleInstance, rootInstance } from "../../../terraform/instances/instance.ts";
import { indexLookupsOf } from "../../count/index-lookups.ts";
import { movesAbout } from "../../moves/existing-moves.ts";
import { contentOf } from "../items/contents.ts";
import { hasNoKeys } from "../items/no-keys.ts";
import { type KeySelector, selectKeys } from "../items/selector.ts";
import { childrenWhenOn } from "../assumed-instances.ts";
import { formerAddresses } from "./former-addresses.ts";

/** The position that a `moved` block above an instance says it had, before its call took `for_each`. */
function positionBeforeMove(instance: ModuleInstance, call: Declaration): number | undefined {
  let address = call.address;
  for (let above = instance.caller?.instance; above; above = above.caller?.instance) {
    const to = formatAddress(instance.steps.slice(above.steps.length));
    const position = lastKey(
      movesAbout(above.module, address).find((move) => formatAddress(move.to) === to)?.from ?? [],
    );
    if (typeof position === "number") return position;
    address = `${above.caller?.call.address}.${address}`;
  }
  return undefined;
}

/** A block in the applied code. */
interface FormerBlock {
  block: Declaration;
  instance: ModuleInstance;
}

/** A plan records today's value of every variable. Of those that the code sets, the applied code had its own. */
function withoutOwnValues(root: ModuleInstance, deployment: Deployment): Deployment {
  const { state } = deployment;
  if (!state?.variables) return deployment;
  const unplanned = new ModuleInstance(root.module, { ...deployment, state: undefined });
  const variables = new Map(
    [...state.variables].filter(([name]) => !equals(root.valueAt(`var.${name}`), unplanned.valueAt(`var.${name}`))),
  );
  return { ...deployment, state: { ...state, variables, instances: (...address) => state.instances(...address) } };
}

/** Reads the code as it was applied. Old code that does not parse or evaluate gives no evidence, and no error. */
export class History {
  private readonly counterparts = new Map<ModuleInstance, ModuleInstance | undefined>();
  private readonly childrenByKey = new Map<ModuleInstance[], Map<string, ModuleInstance>>();

  constructor(
    readonly project: Project,
    /** The key that a module instance had when it was applied. */
    private readonly appliedKey: (instance: ModuleInstance) => InstanceKey,
  ) {}

  /** The same module instance in the applied code, if it was there. */
  counterpart(instance: ModuleInstance): ModuleInstance | undefined {
    return this.counterparts.getOrInsertComputed(instance, () => leniently(() => this.find(instance)));
  }

  private find(instance: ModuleInstance): ModuleInstance | undefined {
    const { caller, deployment, module } = instance;
    if (!caller) {
      if (!deployment) return detachedInstance(this.project.module(module.dir));
      const isNew = deployment.flags.some((flag) => "file" in flag && !this.project.file(flag.file));
      return isNew ? undefined : rootInstance(this.project, withoutOwnValues(instance, deployment));
    }
    const call = this.former(caller.call, caller.instance);
    if (!call) return undefined;
    const wasCounted = typeof caller.key === "string" && call.block.argument("count") !== undefined;
    return this.child(call, wasCounted ? positionBeforeMove(instance, call.block) : this.appliedKey(instance));
  }

  private child({ block, instance }: FormerBlock, key: InstanceKey): ModuleInstance | undefined {
    const children = childrenWhenOn(instance, block);
    if (!Array.isArray(children)) return undefined;
    const byKey = this.childrenByKey.getOrInsertComputed(
      children,
      () => new Map(children.map((child) => [indexText(child.caller?.key), child])),
    );
    return byKey.get(indexText(key));
  }

  /** A block in the applied code, where it may have had another name or been in another module. */
  former(block: Declaration, instance: ModuleInstance): FormerBlock | undefined {
    const at = (old: ModuleInstance | undefined, [step, ...rest]: Address): FormerBlock | undefined => {
      const found = step && old?.module.declaration(step.block);
      if (!old || !found) return undefined;
      return rest.length === 0
        ? { block: found, instance: old }
        : at(this.child({ block: found, instance: old }, step.key), rest);
    };
    return leniently(() => {
      let found = at(this.counterpart(instance), [{ block: block.address }]);
      for (let base: ModuleInstance | undefined = instance; base && !found; base = base.caller?.instance) {
        const current = [...instance.steps.slice(base.steps.length), { block: block.address }];
        for (const address of formerAddresses(base.module, current)) found ??= at(this.counterpart(base), address);
      }
      return found;
    });
  }

  /** A list's keys as they were. The list may have been written in the block itself, or under another name. */
  keys(selector: KeySelector, owner: Declaration | undefined, instance: ModuleInstance): string[] | undefined {
    const former = owner && this.former(owner, instance);
    const old = former?.instance ?? this.counterpart(instance);
    const keys = leniently(() => {
      const oldOwner = former?.block;
      const argument =
        owner && indexLookupsOf(owner).find(({ collection }) => collection.id === selector.id)?.use.attribute.name;
      const lookups = (oldOwner ? indexLookupsOf(oldOwner) : []).filter(
        ({ collection }) => collection.isMap === selector.isMap,
      );
      const lookup =
        lookups.find(({ collection }) => collection.id === selector.id) ??
        lookups.find(({ use }) => use.attribute.name === argument);
      const list = (old && selector.listIn?.(old.module)) ?? selector.list;
      // An item that had no key has shifted the others all the same, if it is gone.
      return old && selectKeys({ ...selector, list, ...lookup?.collection }, old, (item) => contentOf(item, true));
    });
    return keys && !hasNoKeys(keys) ? keys : undefined;
  }

  /** Whether a resource was there without `count`. */
  wasSingle(block: Declaration, instance: ModuleInstance): boolean {
    const isSingle = leniently(() => {
      const old = this.former(block, instance)?.block;
      return old && !old.argument("count") && !old.argument("for_each");
    });
    return isSingle === true;
  }
}

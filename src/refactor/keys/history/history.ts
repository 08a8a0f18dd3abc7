import { memo } from "../../../common/memo.ts";
import { leniently } from "../../../hcl/source-error.ts";
import { formatAddress, indexText, type InstanceKey, lastKey } from "../../../terraform/address/address.ts";
import type { Declaration } from "../../../terraform/config/declaration.ts";
import type { Project } from "../../../terraform/config/project.ts";
import { detachedInstance, type ModuleInstance, rootInstance } from "../../../terraform/instances/instance.ts";
import { indexLookupsOf } from "../../count/index-lookups.ts";
import { movesAbout, namesOf } from "../../moves/existing-moves.ts";
import { contentOf } from "../items/contents.ts";
import { hasNoKeys } from "../items/no-keys.ts";
import { type KeySelector, selectKeys } from "../items/selector.ts";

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

/** A block in the applied code, where it may have had another name. */
export function formerDeclaration(block: Declaration, old: Pick<ModuleInstance, "module">): Declaration | undefined {
  return (
    old.module.declaration(block.address) ??
    namesOf(block)
      .map((name) => old.module.declaration(name))
      .find(Boolean)
  );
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
    return memo(this.counterparts, instance, () => leniently(() => this.find(instance)));
  }

  private find(instance: ModuleInstance): ModuleInstance | undefined {
    const { caller, deployment, module } = instance;
    if (!caller) {
      if (!deployment) return detachedInstance(this.project.module(module.dir));
      const isNew = deployment.flags.some((flag) => "file" in flag && !this.project.file(flag.file));
      return isNew ? undefined : rootInstance(this.project, deployment);
    }
    const parent = this.counterpart(caller.instance);
    const call = parent && formerDeclaration(caller.call, parent);
    const children = call && parent?.children(call);
    if (!call || !Array.isArray(children)) return undefined;
    const wasCounted = typeof caller.key === "string" && call.argument("count") !== undefined;
    const key = wasCounted ? positionBeforeMove(instance, call) : this.appliedKey(instance);
    const byKey = memo(
      this.childrenByKey,
      children,
      () => new Map(children.map((child) => [indexText(child.caller?.key), child])),
    );
    return byKey.get(indexText(key));
  }

  /** A list's keys as they were. The list may have been written in the block itself, or under another name. */
  keys(selector: KeySelector, owner: Declaration | undefined, instance: ModuleInstance): string[] | undefined {
    const old = this.counterpart(instance);
    const keys = leniently(() => {
      const oldOwner = owner && old && formerDeclaration(owner, old);
      const argument =
        owner && indexLookupsOf(owner).find(({ collection }) => collection.id === selector.id)?.use.attribute.name;
      const lookups = (oldOwner ? indexLookupsOf(oldOwner) : []).filter(
        ({ collection }) => collection.isMap === selector.isMap,
      );
      const lookup =
        lookups.find(({ collection }) => collection.id === selector.id) ??
        lookups.find(({ use }) => use.attribute.name === argument);
      // An item that had no key has shifted the others all the same, if it is gone.
      return old && selectKeys({ ...selector, ...lookup?.collection }, old, (item) => contentOf(item, true));
    });
    return keys && !hasNoKeys(keys) ? keys : undefined;
  }

  /** Whether a resource was there without `count`. */
  wasSingle(block: Declaration, instance: ModuleInstance): boolean {
    const isSingle = leniently(() => {
      const counterpart = this.counterpart(instance);
      const old = counterpart && formerDeclaration(block, counterpart);
      return old && !old.argument("count") && !old.argument("for_each");
    });
    return isSingle === true;
  }
}

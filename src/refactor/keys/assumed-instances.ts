import type { Declaration } from "../../terraform/config/declaration.ts";
import { isToggle } from "../../terraform/deployments/block-instances.ts";
import { ModuleInstance } from "../../terraform/instances/instance.ts";
import { countBindings } from "../../terraform/instances/repetitions.ts";

type Children = ReturnType<ModuleInstance["children"]>;

const assumedByCaller = new WeakMap<ModuleInstance, Map<Declaration, Children>>();

/** A first instance of a call. Its `each` is unknown. */
function assumedChild(instance: ModuleInstance, call: Declaration): Children {
  const path = instance.path.child(call);
  if (!path) return instance.children(call);
  const caller = { instance, call, path, key: 0, bindings: countBindings(0) };
  const assumed = assumedByCaller.getOrInsert(instance, new Map());
  return assumed.getOrInsertComputed(call, () => [new ModuleInstance(path.module, instance.deployment, caller)]);
}

/**
 * The instances of a call, where `count = var.enabled ? 1 : 0` is taken to be on if it is not known. The moves for
 * that one instance do nothing where it is off. A switch that the workspace decides is tried case by case instead.
 */
export function childrenWhenOn(instance: ModuleInstance, call: Declaration): Children {
  const children = instance.children(call);
  const isOpen = !Array.isArray(children) && children.kind === "unknown" && children.cause.kind !== "workspace";
  return isOpen && isToggle(call) ? assumedChild(instance, call) : children;
}

/** The instances of a call, or one that stands for those out of sight. It shows what is sensitive, and never a move. */
export function childrenOrExample(instance: ModuleInstance, call: Declaration): Children {
  const children = instance.children(call);
  return Array.isArray(children) && children.length > 0 ? children : assumedChild(instance, call);
}

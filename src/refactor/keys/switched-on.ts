import { memo } from "../../common/memo.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import { isToggle } from "../../terraform/deployments/block-instances.ts";
import { ModuleInstance } from "../../terraform/instances/instance.ts";
import { countBindings } from "../../terraform/instances/repetitions.ts";

const assumedByCaller = new WeakMap<ModuleInstance, Map<Declaration, ModuleInstance[]>>();

/**
 * The instances of a call, where `count = var.enabled ? 1 : 0` is taken to be on if it is not known. The moves for
 * that one instance do nothing where it is off. A switch that the workspace decides is tried case by case instead.
 */
export function childrenWhenOn(instance: ModuleInstance, call: Declaration): ReturnType<ModuleInstance["children"]> {
  const children = instance.children(call);
  const path = instance.path.child(call);
  const isOpen = !Array.isArray(children) && children.kind === "unknown" && children.cause.kind !== "workspace";
  if (!isOpen || !path || !isToggle(call)) return children;
  return memo(
    memo(assumedByCaller, instance, () => new Map<Declaration, ModuleInstance[]>()),
    call,
    () => [
      new ModuleInstance(path.module, instance.deployment, {
        instance,
        call,
        path,
        key: 0,
        bindings: countBindings(0),
      }),
    ],
  );
}

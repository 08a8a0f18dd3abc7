import { getAttribute } from "../../evaluate/access.ts";
import { firstUnknown } from "../../evaluate/inspect.ts";
import { type Mapping, NULL, object, type Split, string, type Value } from "../../evaluate/value.ts";
import type { Address } from "../../terraform/address/address.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Deployment } from "../../terraform/config/inputs.ts";
import type { Module } from "../../terraform/config/module.ts";
import type { GraphNode } from "../../terraform/graph/graph.ts";
import { argumentsOf } from "../../terraform/instances/arguments.ts";
import { ModuleInstance, type Repetition } from "../../terraform/instances/instance.ts";
import { isPosition } from "../moves/statements.ts";
import { positionObserver } from "./position-observer.ts";
import { callsKnownModule, instancesInside } from "./public-instances.ts";
import { readsIn, withReads } from "./traces.ts";

/** An instance of a resource or a call, whose values say which positions they come from. */
export interface TracedInstance {
  address: Address;
  values: Mapping;
  /** Under `for_each`. */
  each: Value;
}

export interface TracedBlock {
  instances: TracedInstance[];
  /** The workspaces to try, where they decide the instances or what a position finds. */
  split?: Split;
}

const tracedByModule = new WeakMap<Module, Map<Deployment | undefined, ModuleInstance>>();

function traced(module: Module, deployment: Deployment | undefined): ModuleInstance {
  const known = tracedByModule.getOrInsertComputed(module, () => new Map());
  return known.getOrInsertComputed(
    deployment,
    () => new ModuleInstance(module, deployment, undefined, undefined, positionObserver),
  );
}

function splitIn(value: Value): Split | undefined {
  const blocker = firstUnknown(value);
  return blocker?.kind === "unknown" ? blocker.split : undefined;
}

/** A key loses its trace. Keys that count from `"0"` are positions, as in `var.users[each.key]`. */
function withPositionKeys(repetitions: Repetition[]): Repetition[] {
  if (!repetitions.some(({ key }) => key === "0") || !repetitions.every(({ key }) => isPosition(key)))
    return repetitions;
  return repetitions.map(({ key, bindings }) => {
    const traced = withReads(string(String(key)), [{ use: "number", position: Number(key) }]);
    const value = getAttribute(bindings.get("each") ?? NULL, "value");
    return { key, bindings: new Map([["each", object(Object.entries({ key: traced, value }))]]) };
  });
}

function instancesIn(module: ModuleInstance, prefix: Address, block: Declaration): TracedBlock {
  const repetitions = module.expand(block);
  if (!Array.isArray(repetitions)) return { instances: [], split: splitIn(repetitions) };
  const isKnown = callsKnownModule(block);
  const own = withPositionKeys(repetitions).map(({ key, bindings }) => ({
    address: [...prefix, { block: block.address, key }],
    values: argumentsOf(block, module, bindings),
    each: bindings.get("each") ?? NULL,
  }));
  const split = own
    .flatMap(({ values }) => [...values.entries.values()])
    .map((value) => (block.kind === "module" || readsIn(value).length > 0 ? splitIn(value) : undefined))
    .find(Boolean);
  const inside = (call: TracedInstance): TracedInstance[] =>
    instancesInside(block, call.values).map(({ step, values }) => ({
      address: [...call.address, step],
      values,
      each: NULL,
    }));
  return { instances: isKnown ? own.flatMap(inside) : own, split };
}

/** A block's instances in one deployment. Below a call whose instances are unknown, its module is read with no inputs. */
export function traceBlock({ path, declaration }: GraphNode, deployment: Deployment): TracedBlock {
  const modules = traced(path.top, deployment).descend(path.calls);
  if (Array.isArray(modules)) {
    const found = modules.map((module) => instancesIn(module, module.steps, declaration));
    return { instances: found.flatMap(({ instances }) => instances), split: found.find(({ split }) => split)?.split };
  }
  if (modules.kind === "failure" || modules.split) return { instances: [], split: splitIn(modules) };
  const prefix = path.calls.map(({ address }) => ({ block: address, key: undefined }));
  return instancesIn(traced(path.module, undefined), prefix, declaration);
}

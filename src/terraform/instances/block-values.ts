import { blockedBy, containsSensitive } from "../../evaluate/inspect.ts";
import {
  type Cause,
  markSensitive,
  NULL,
  object,
  tuple,
  type Unknown,
  unknown,
  type Value,
} from "../../evaluate/value.ts";
import { indexText, type InstanceKey } from "../address/address.ts";
import type { Declaration, Located } from "../config/declaration.ts";
import { isManaged, nodeAt, reaches } from "../graph/graph.ts";
import type { Bindings, ModuleInstance, Repetition } from "./instance.ts";
import { isSecretAttribute, isSecretDataSource } from "./provider-secrets.ts";

/** The argument whose value a resource gives back in an attribute. */
export function argumentBehind(resource: Declaration, attribute: string): Located | undefined {
  return resource.argument(resource.type === "terraform_data" && attribute === "output" ? "input" : attribute);
}

export function lazyObject(cause: Cause, attribute: (name: string) => Value): Unknown {
  return { kind: "unknown", cause, attribute };
}

/** No attribute is known from empty state. One that may be sensitive is marked, since `for_each` would reject it. */
export function resourceValue(instance: ModuleInstance, resource: Declaration): Value {
  const cause: Cause = { kind: "computed", subject: resource.address };
  const isSensitive = (name: string, bindings: Bindings): boolean => {
    const argument = argumentBehind(resource, name);
    if (argument && containsSensitive(instance.evaluate(argument.node, bindings))) return true;
    return isSecretAttribute(resource, name);
  };
  const withAttributes = (value: Unknown, bindings: Bindings): Unknown => ({
    ...value,
    attribute: (name) => (isSensitive(name, bindings) ? markSensitive(value) : value),
  });
  const unexpanded = instance.expand(resource);
  if (Array.isArray(unexpanded) || unexpanded.kind !== "unknown") {
    return collect(
      instance,
      resource,
      ({ key, bindings }) =>
        instance.deployment?.resourceValue?.(instance.address + resource.address + indexText(key)) ??
        withAttributes(unknown(cause), bindings),
    );
  }
  // However many instances there are, `aws_db_instance.a[0].password` is sensitive and `length(aws_db_instance.a)` is not.
  return { ...unexpanded, item: withAttributes(blockedBy(unexpanded) as Unknown, new Map()) };
}

export function dataValue(instance: ModuleInstance, source: Declaration): Value {
  const subject = source.address;
  const stored = instance.deployment?.state?.instances(instance.address, subject) ?? [];
  const read = (key: InstanceKey): Value => {
    const attributes = stored.find((one) => one.key === key)?.attributes;
    if (!attributes) return unknown({ kind: "data", subject });
    if (!reaches([nodeAt(instance.path, source)], isManaged)) return attributes;
    return unknown({
      kind: "computed",
      subject,
      detail: "it is read only after the resources that it depends on exist",
    });
  };
  const isSecretData = isSecretDataSource(source);
  const value = collect(instance, source, ({ key }) => (isSecretData ? markSensitive(read(key)) : read(key)));
  return isSecretData && value.kind === "unknown" ? markSensitive(value) : value;
}

export function callValue(instance: ModuleInstance, call: Declaration): Value {
  const children = instance.children(call);
  if (!Array.isArray(children)) return collect(instance, call, () => children);
  return collect(instance, call, (_, position) =>
    lazyObject({ kind: "computed", subject: call.address }, (name) => children[position]!.valueAt(`output.${name}`)),
  );
}

/** A block's value: its one instance, or a tuple or an object of them. */
function collect(
  instance: ModuleInstance,
  block: Declaration,
  valueOf: (repetition: Repetition, position: number) => Value,
): Value {
  const repetitions = instance.expand(block);
  if (!Array.isArray(repetitions)) return repetitions;
  const values = repetitions.map((one, position) => {
    const value = valueOf(one, position);
    return [String(one.key), instance.observer?.instance(value, instance, block, one) ?? value] as const;
  });
  if (block.argument("count")) return tuple(values.map(([, value]) => value));
  return block.argument("for_each") ? object(values) : (values[0]?.[1] ?? NULL);
}

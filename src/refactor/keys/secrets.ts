import { getAttribute } from "../../evaluate/access.ts";
import { containsSensitive, firstUnknown } from "../../evaluate/inspect.ts";
import { UNOBSERVED } from "../../evaluate/loops.ts";
import { isCollection, membersOf, type Value } from "../../evaluate/value.ts";
import { isCall } from "../../hcl/access.ts";
import { leniently } from "../../hcl/source-error.ts";
import { walk } from "../../hcl/walk.ts";
import { pathsFrom } from "../../terraform/config/module-path.ts";
import { argumentBehind } from "../../terraform/instances/block-values.ts";
import { type InstanceObserver, ModuleInstance } from "../../terraform/instances/instance.ts";
import { isSecret } from "../../terraform/instances/variables.ts";
import { refuse } from "../refusal.ts";
import type { InstanceKeys } from "./instance-keys.ts";
import { childrenOrExample } from "./assumed-instances.ts";

/** A shorter key may be part of a secret by chance. */
const MIN_SECRET_PART = 8;

export const USED_AS_SECRET = refuse(
  "sensitive-value",
  "its items also go into something that is marked sensitive, and a key is shown in every plan",
  "Keep the names in a value that is not sensitive, and look the secrets up by name.",
);

/** The values in a module instance that it marks: its sensitive variables and outputs, and what `sensitive()` gets. */
function markedValues(instance: ModuleInstance): Value[] {
  const { module, caller } = instance;
  const blocks = ["variable", "output", "locals", "resource", "data", "module"]
    .flatMap((kind) => module.blocksOfKind(kind))
    .filter((block) => module.project.mayMention(block, "sensitive"));
  return blocks.flatMap((block) => {
    const given = block.kind === "variable" && isSecret(block) && caller?.call.argument(block.name);
    const values = given && caller ? [caller.instance.evaluate(given.node, caller.bindings)] : [];
    if (block.kind === "output" && isSecret(block) && block.value) values.push(instance.evaluate(block.value.node));
    for (const { value } of block.block.attributes) {
      walk(value, (node, _parents, bound) => {
        if (!isCall(node, "sensitive") || bound.size > 0) return;
        const repetitions = instance.expand(block);
        for (const { bindings } of Array.isArray(repetitions) ? repetitions : [])
          values.push(instance.evaluate(node.args[0], bindings));
      });
    }
    return values;
  });
}

/** The strings in a value. The keys of a map are left out: they name the secrets. */
function textsIn(value: Value): string[] {
  return isCollection(value) ? membersOf(value).flatMap(textsIn) : value.kind === "string" ? [value.value] : [];
}

const secretsByTop = new WeakMap<ModuleInstance, { texts: Set<string>; joined: string }>();

/** Gives a resource's arguments back as its attributes, so that a value can be followed through the resource. */
const THROUGH_RESOURCES: InstanceObserver = {
  result: (_expression, value) => value,
  ...UNOBSERVED,
  instance(value, module, block, { bindings }) {
    if (block.kind !== "resource" || value.kind !== "unknown") return value;
    const attribute = (name: string): Value => {
      const argument = argumentBehind(block, name);
      return argument ? module.evaluate(argument.node, bindings) : getAttribute(value, name);
    };
    return { ...value, attribute };
  },
};

function secretsBelow({ module: start, deployment }: ModuleInstance): { texts: Set<string>; joined: string } {
  const top = new ModuleInstance(start, deployment, undefined, undefined, THROUGH_RESOURCES);
  const paths = leniently(() => pathsFrom(top.module)) ?? [];
  const texts = paths
    .filter(({ module }) => module.files.some(({ text }) => text.includes("sensitive")))
    .flatMap(({ calls }) => {
      const instances = leniently(() => top.descend(calls, childrenOrExample));
      return Array.isArray(instances)
        ? instances.flatMap((instance) => leniently(() => markedValues(instance)) ?? [])
        : [];
    })
    // In `{ user = name, password = random_password.a.result }`, the password is the reason for the mark.
    .filter((value) => !containsSensitive(value) && !firstUnknown(value))
    .flatMap(textsIn);
  return { texts: new Set(texts), joined: texts.join("\0") };
}

function hasSecret(candidates: readonly (string | undefined)[], { top }: ModuleInstance): boolean {
  if (candidates.length === 0) return false;
  const { texts, joined } = secretsByTop.getOrInsertComputed(top, secretsBelow);
  return candidates.some(
    (one) => one !== undefined && (texts.has(one) || (one.length >= MIN_SECRET_PART && joined.includes(one))),
  );
}

/** Whether a key is a value that flows, unmarked, into something that is marked sensitive. */
export function isUsedAsSecret(
  { current, applied }: Pick<InstanceKeys, "current" | "applied">,
  instance: ModuleInstance,
): boolean {
  return hasSecret([...current, ...applied], instance);
}

/** Whether some part of a value flows, unmarked, into something that is marked sensitive. */
export function flowsIntoSecret(value: Value, instance: ModuleInstance): boolean {
  return hasSecret(textsIn(value), instance);
}

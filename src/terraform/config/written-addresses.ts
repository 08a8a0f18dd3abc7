import { attributeOf } from "../../hcl/access.ts";
import type { Block, Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import { calleeAt } from "./calls.ts";
import type { Module } from "./module.ts";

/** One block in a written address, such as `aws_vpc.b` in `module.a[0].aws_vpc.b`, with the module that it is looked up in. */
export interface ResolvedStep {
  module: Module;
  address: string;
  /** It ends with the block's name. */
  node: Expression;
}

/** The arguments that hold the address of an object, and so can reach into a module, by their blocks. */
const ADDRESS_ARGUMENTS = new Map([
  ["moved", ["from", "to"]],
  ["removed", ["from"]],
  ["import", ["to"]],
  ["plan_options", ["target", "replace"]],
  ["override_resource", ["target"]],
  ["override_data", ["target"]],
  ["override_module", ["target"]],
]);

export function addressArgumentsOf(blockType: string): readonly string[] {
  return ADDRESS_ARGUMENTS.get(blockType) ?? [];
}

function namesIn(expression: Expression): { name: string; node: Expression }[] {
  const node = unwrap(expression);
  if (node.kind === "index") return namesIn(node.source);
  if (node.kind === "attribute") return [...namesIn(node.source), { name: node.name, node }];
  return node.kind === "variable" ? [{ name: node.name, node }] : [];
}

/** The steps of an address, as far as local calls lead. Its keys may be any expression, as in an `import` block. */
export function resolveAddress(start: Module, expression: Expression): ResolvedStep[] {
  const names = namesIn(expression);
  const steps: ResolvedStep[] = [];
  for (let module: Module | undefined = start; module && names.length > 1;) {
    if (names[0]!.name === "resource") names.shift();
    const own = names.splice(0, ["data", "ephemeral"].includes(names[0]!.name) ? 3 : 2);
    const address = own.map(({ name }) => name).join(".");
    steps.push({ module, address, node: own.at(-1)!.node });
    module = calleeAt(module, address);
  }
  return steps;
}

/** The addresses in a block such as `moved`, `import` or `plan_options`. */
export function addressesWrittenIn(block: Block): Expression[] {
  return addressArgumentsOf(block.type)
    .flatMap((name) => attributeOf(block, name)?.value ?? [])
    .flatMap((value) => (value.kind === "tuple" ? value.items : [value]));
}

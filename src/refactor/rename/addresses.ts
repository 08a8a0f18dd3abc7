import { attributeOf } from "../../hcl/access.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { unwrap } from "../../hcl/walk.ts";
import type { Declaration } from "../../terraform/config/declaration.ts";
import type { Module } from "../../terraform/config/module.ts";
import { calleeAt } from "./callers.ts";
import type { Occurrences } from "./occurrences.ts";
import { copiedBlocks } from "./terragrunt.ts";
import { overridesIn, type TestFile, type TestOverride } from "./test-files.ts";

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

/** The steps of an override's target in each module that the override applies to and that has the first of them. */
export function resolveTarget({ block, modules }: TestOverride): ResolvedStep[][] {
  const target = attributeOf(block, "target")?.value;
  const all = target ? [...modules].map((module) => resolveAddress(module, target)) : [];
  const declared = all.filter(([first]) => first?.module.declaration(first.address));
  return declared.length > 0 ? declared : all;
}

export function refuseSharedOverride(found: Occurrences, { file, block }: TestOverride): void {
  const problem = "is an override that also applies to the runs of another module";
  found.refuseAt(file, block, problem, "Move it into the run blocks that need it.", "shared-setting");
}

/** Finds the blocks of a module in the `moved`, `removed` and `import` blocks of some modules, and in tests' targets. */
export function findInAddresses(
  sought: ReadonlyMap<string, Occurrences>,
  modules: ReadonlySet<Module>,
  tests: readonly TestFile[],
): void {
  const foundFor = ({ module, address }: ResolvedStep): Occurrences | undefined =>
    sought.get(address)?.module === module ? sought.get(address) : undefined;

  const search = (module: Module, holder: Declaration, block = holder.block): void => {
    const values = addressArgumentsOf(block.type).flatMap((name) => attributeOf(block, name)?.value ?? []);
    const written = values.flatMap((value) => (value.kind === "tuple" ? value.items : [value]));
    for (const step of written.flatMap((node) => resolveAddress(module, node))) {
      foundFor(step)?.addLast(holder.file, step.node, { moved: holder.kind === "moved" ? holder : undefined });
    }
  };
  for (const module of modules) {
    for (const holder of ["moved", "removed", "import"].flatMap((kind) => module.blocksOfKind(kind))) {
      search(module, holder);
    }
    for (const holder of copiedBlocks(module)) search(module, holder);
  }
  for (const { holder, module } of tests.flatMap(({ runs }) => runs)) {
    const options = holder.block.blocks.find(({ type }) => type === "plan_options");
    if (module && options) search(module, holder, options);
  }

  for (const override of overridesIn(tests)) {
    const targets = resolveTarget(override);
    for (const step of targets.flat()) {
      const found = foundFor(step);
      found?.addLast(override.file, step.node);
      if (found && !targets.every((steps) => steps.some((other) => foundFor(other) === found))) {
        refuseSharedOverride(found, override);
      }
    }
  }
}

import type { Addition } from "../../src/refactor/fix.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import type { ModulePath } from "../../src/terraform/config/module-path.ts";
import type { Module } from "../../src/terraform/config/module.ts";
import { requiredVersions } from "../../src/terraform/config/settings.ts";
import { allowsAtLeast, allowsBelow } from "../../src/terraform/config/versions.ts";
import { whyPublished } from "../../src/terraform/deployments/usage.ts";
import { type GraphNode, nodeAt } from "../../src/terraform/graph/graph.ts";
import { EACH } from "../../src/terraform/graph/scope.ts";
import { traceArgument } from "../../src/terraform/graph/trace.ts";
import { type HeldSubnets, subnetsAt } from "./holders.ts";

const NAME = "subnet_release_order";
const TERRAFORM_DATA = "1.4.0";

/** Whether a module's subnets are shared with callers elsewhere, who did not ask for `create_before_destroy`. */
export function isThirdParty(module: Module): boolean {
  return module.project.repository.isForeign(module.dir) || whyPublished(module) !== undefined;
}

/** The nearest call, on the way to the subnets, that is in the user's own code. */
export function ownCallTo(block: GraphNode): GraphNode | undefined {
  const { parent, call, module } = block.path;
  if (block.declaration.kind === "module" && !isThirdParty(module)) return block;
  return parent && call && ownCallTo(nodeAt(parent, call));
}

/** The output of a call that gives the subnets' IDs. */
export function outputFor(call: GraphNode, hold: HeldSubnets): string | undefined {
  const child = call.path.child(call.declaration);
  if (!child) return hold.output;
  const passed = hold.hops.find(({ node }) => node.path === child && node.declaration.kind === "output");
  const givesIds = (output: Declaration): boolean =>
    traceArgument(nodeAt(child, output), "value", [EACH])
      .map(subnetsAt)
      .some((subnets) => subnets?.block === hold.block && subnets.output === hold.output);
  const outputs = (): Declaration[] => child.module.declarations("output");
  // Outputs that name the block are tried first, which spares parsing the others.
  const likely = (): Declaration[] => outputs().filter(({ text }) => text.includes(hold.block.declaration.address));
  return (passed?.node.declaration ?? likely().find(givesIds) ?? outputs().find(givesIds))?.name;
}

function constraintsOver(path: ModulePath): string[] {
  const modules = [...path.calls.map(({ module }) => module), path.module];
  return modules.flatMap(requiredVersions).map(({ constraint }) => constraint);
}

export function whyTooOld(path: ModulePath): Refusal | undefined {
  if (constraintsOver(path).every((constraint) => allowsAtLeast(constraint, TERRAFORM_DATA))) return undefined;
  const nextStep =
    "The fix is a terraform_data resource, which needs Terraform 1.4. Raise required_version, then run tfmod again.";
  return { reason: "old-terraform", nextStep };
}

export function versionNotes(path: ModulePath): string[] {
  const constraints = constraintsOver(path);
  const allowsOlder = constraints.length > 0 && constraints.every((one) => allowsBelow(one, TERRAFORM_DATA));
  return allowsOlder ? ["terraform_data needs Terraform 1.4, and required_version allows older versions."] : [];
}

/** A name that neither the module nor an earlier anchor of this run has. */
function freeName(call: Declaration, taken: Set<string>): string {
  for (let attempt = 0; ; attempt++) {
    const name = [NAME, attempt > 0 && call.name, attempt > 1 && attempt].filter(Boolean).join("_");
    if (taken.has(name) || call.module.declaration(`terraform_data.${name}`)) continue;
    taken.add(name);
    return name;
  }
}

/** A resource with no instances, whose `create_before_destroy` spreads to what it reads. */
export function anchorFor(call: Declaration, outputs: ReadonlySet<string>, taken: Set<string>): Addition {
  // Without a constant key, the flag would spread to the whole module. With no instances, the key is never looked up.
  const key = call.argument("count") ? "[0]" : call.argument("for_each") ? '["any"]' : "";
  const references = [...outputs].map((output) => `${call.address}${key}.${output}`);
  const list = references.length > 1 ? `[\n${references.map((one) => `    ${one},\n`).join("")}  ]` : undefined;
  // Only in `depends_on` does an index stay constant when `count` becomes `for_each`.
  const reads = call.argument("count")
    ? `\n  depends_on = ${list ?? `[${references.join()}]`}`
    : `  input = ${list ?? references.join()}`;
  const block = `# Creates nothing. Its lifecycle spreads to these subnets, so that they are deleted only once released.
resource "terraform_data" "${freeName(call, taken)}" {
  count = 0
${reads}

  lifecycle {
    create_before_destroy = true
  }
}`;
  return { path: call.file.path, block, like: call.file };
}

import type { Addition } from "../../src/refactor/fix.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { callerOf, type GraphNode } from "../../src/terraform/graph/graph.ts";
import { isThirdParty } from "../shared/create-before-destroy.ts";
import { outputGiving } from "../shared/outputs.ts";
import { freeName } from "../shared/terraform-data.ts";
import type { HeldSubnets } from "./holders.ts";

const NAME = "subnet_release_order";

/** The nearest call, on the way to the subnets, that is in the user's own code. */
export function ownCallTo(block: GraphNode): GraphNode | undefined {
  if (block.declaration.kind === "module" && !isThirdParty(block.path.module)) return block;
  const caller = callerOf(block.path);
  return caller && ownCallTo(caller);
}

/** The output of a call that gives the subnets' IDs. */
export function outputFor(call: GraphNode, { block, output, hops }: HeldSubnets): string | undefined {
  const passed = hops.find(({ node }) => callerOf(node.path) === call && node.declaration.kind === "output");
  return passed?.node.declaration.name ?? outputGiving(call, { block, name: output ?? "id" });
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
resource "terraform_data" "${freeName(NAME, call, taken)}" {
  count = 0
${reads}

  lifecycle {
    create_before_destroy = true
  }
}`;
  return { path: call.file.path, block, like: call.file };
}

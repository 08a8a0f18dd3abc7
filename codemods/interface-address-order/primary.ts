import { getAttribute } from "../../src/evaluate/access.ts";
import { containsSensitive } from "../../src/evaluate/inspect.ts";
import { NULL } from "../../src/evaluate/value.ts";
import { attributeOf } from "../../src/hcl/access.ts";
import type { Expression } from "../../src/hcl/syntax.ts";
import type { Report } from "../../src/refactor/report.ts";
import type { Declaration } from "../../src/terraform/config/declaration.ts";
import { ignoresChanges } from "../../src/terraform/config/lifecycle.ts";
import { pathsTo } from "../../src/terraform/deployments/callers.ts";
import { deploymentsIn } from "../../src/terraform/deployments/deployments.ts";
import { type GraphNode, nodeAt } from "../../src/terraform/graph/graph.ts";
import { deployedInterfaces, strings } from "./stored-order.ts";

/** The finding for a `private_ips` that no longer has the address which the state shows to be the primary. */
export function reportLostPrimary(block: Declaration): Report | undefined {
  const expression = block.argument("private_ips")?.node;
  if (!expression || block.isSet("private_ip_list_enabled") || ignoresChanges(block, "private_ips")) return undefined;
  const [lost] = pathsTo(block.module).flatMap((path) => lostPrimaries(nodeAt(path, block), expression));
  if (!lost) return undefined;
  return {
    block,
    range: attributeOf(block.block, "private_ips"),
    message: `private_ips leaves out ${lost.primary} of ${lost.address}. AWS cannot unassign that one, so the next apply replaces the interface, and will fail where that is an instance's first.`,
    isUrgent: true,
    refusal: {
      reason: "primary-left-out",
      nextStep:
        "Put the primary address back, and remove only the others. To change the primary, add a new interface and move to that.",
    },
  };
}

function lostPrimaries(node: GraphNode, expression: Expression): { address: string; primary: string }[] {
  const { project } = node.path.module;
  return deploymentsIn(project)
    .of(node.path.top)
    .flatMap((deployment) => deployedInterfaces(node, expression, deployment))
    .flatMap(({ address, value, stored }) => {
      const list = getAttribute(stored ?? NULL, "private_ip_list");
      const [written = [], [primary] = []] = [strings(value), strings(list)];
      if (primary === undefined || written.length === 0 || written.includes(primary)) return [];
      const isSecret = containsSensitive(value) || containsSensitive(list);
      return [{ address, primary: isSecret ? "the primary address" : `${primary}, the primary address` }];
    });
}

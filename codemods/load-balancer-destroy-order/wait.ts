import { whyUpdateSpreads } from "../../src/codemod/updates.ts";
import { attributeOf, literalOf } from "../../src/hcl/access.ts";
import { addArgumentAfter, replace, whyUneditable } from "../../src/refactor/edits/block-edits.ts";
import type { Refusal } from "../../src/refactor/refusal.ts";
import type { Report } from "../../src/refactor/report.ts";
import type { GraphNode } from "../../src/terraform/graph/graph.ts";
import { valuesOf } from "./workloads.ts";

/** The default of `wait`, for the types whose delete can return before the object is gone. */
const WAITS_BY_DEFAULT: Record<string, boolean> = { kubectl_manifest: false, helm_release: true };

const BY_HAND = "Set wait = true by hand.";

/** A delete that returns at once lets the controller go while it is still removing the load balancer. */
export function reportWait(workload: GraphNode): Report | undefined {
  const block = workload.declaration;
  const usual = WAITS_BY_DEFAULT[block.type ?? ""];
  if (usual === undefined || !valuesOf(workload, "wait").some((value) => String(value ?? usual) === "false"))
    return undefined;
  const message = `Deleting ${block.address} does not wait until its load balancer is gone.`;
  const written = block.argument("wait");
  const refusal: Refusal | undefined =
    written && literalOf(written.node) === undefined
      ? { reason: "wait-expression", nextStep: "Make wait true in every deployment." }
      : (whyUneditable(block, written?.file ?? block.file, BY_HAND) ?? whyUpdateSpreads(block, BY_HAND));
  if (refusal) return { block, message, refusal };
  const body = attributeOf(block.block, "yaml_body");
  const edits = written
    ? [replace(written.file, written.node, "true")]
    : addArgumentAfter(block.file, block.block, body, "wait = true");
  return { block, message, fix: { edits, updates: [{ resource: block, arguments: ["wait"] }] } };
}

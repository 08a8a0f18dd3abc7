import type { Tree } from "../harness/tree.ts";
import { LOOKUPS } from "./forms.ts";
import { block, call, file } from "./hcl.ts";
import type { Recipe } from "./recipe.ts";
import type { Target } from "./references.ts";

/** The list of IDs that another module counts over. */
export function handedIds({ handover }: Recipe, { address, id }: Target) {
  const splat = `${address}[*]${id}`;
  if (handover.list === "local") return { ids: "local.lead_ids", locals: block("locals", [`lead_ids = ${splat}`]) };
  return { ids: handover.list === "loop" ? `[for one in ${address} : one${id}]` : splat };
}

export function consumerCalls({ handover }: Recipe, ids: string) {
  return [
    call("consumer", "./consumer", [`target_ids = ${ids}`]),
    handover.hasSecondCaller && call("second_consumer", "./consumer", ['target_ids = ["id-2", "id-1"]']),
  ];
}

export function consumerModules({ handover }: Recipe): Tree {
  const variable = block('variable "target_ids"', ["type = list(string)"]);
  const input = [
    `target_id = ${LOOKUPS[handover.lookup]("var.target_ids")}`,
    handover.usesPosition && "priority = count.index + 1",
  ];
  const consumer = file([
    variable,
    block('resource "terraform_data" "attachment"', ["count = length(var.target_ids)", "", block("input =", input)]),
  ]);
  if (!handover.isNested) return { "consumer/main.tf": consumer };
  return {
    "consumer/main.tf": file([variable, call("deep", "./deep", ["target_ids = var.target_ids"])]),
    "consumer/deep/main.tf": consumer,
  };
}

import type { Tree } from "../harness/tree.ts";
import { LOOKUPS } from "./forms.ts";
import { block, call, file } from "./hcl.ts";
import type { Recipe } from "./recipe.ts";
import type { Target } from "./references.ts";

export const ID_LISTS = {
  splat: ({ address, id }) => `${address}[*]${id}`,
  "legacy splat": ({ address, id }) => `${address}.*${id}`,
  loop: ({ address, id }) => `[for one in ${address} : one${id}]`,
  flattened: ({ address, id }) => `flatten([${address}[*]${id}])`,
} satisfies Record<string, (target: Target) => string>;

const resource = (name: string, ...lines: string[]) => block(`resource "terraform_data" "${name}"`, lines);

/** What else is in the module that counts over the IDs. */
export const CONSUMER_EXTRAS = {
  none: undefined,
  "reads the IDs": resource("reader_ids", 'input = join(",", var.target_ids)'),
  "reads the first ID": resource("reader_ids", "input = try(var.target_ids[0], null)"),
  "counts the IDs": resource("reader_ids", "input = length(var.target_ids)"),
  "reads the instances": resource("reader_all", "input = terraform_data.attachment[*].id"),
  follower: resource(
    "next_9",
    "count = length(terraform_data.attachment)",
    "",
    "input = { parent = terraform_data.attachment[count.index].id }",
  ),
};

/** The list of IDs that another module counts over. */
export function passedIds({ consumer }: Recipe, target: Target) {
  const ids = ID_LISTS[consumer.list](target);
  return consumer.isInLocal ? { ids: "local.lead_ids", locals: block("locals", [`lead_ids = ${ids}`]) } : { ids };
}

export function consumerCalls({ consumer }: Recipe, ids: string) {
  return [
    call("consumer", "./consumer", [`target_ids = ${ids}`]),
    consumer.hasSecondCaller && call("second_consumer", "./consumer", ['target_ids = ["id-2", "id-1"]']),
    consumer.variable === "with a default" && call("idle_consumer", "./consumer", []),
  ];
}

export function consumerModules({ consumer }: Recipe): Tree {
  const check = ["condition = length(var.target_ids) < 9", 'error_message = "Too many."'];
  const variable = block('variable "target_ids"', [
    `type = ${consumer.variable === "any" ? "any" : "list(string)"}`,
    consumer.variable === "with a default" && "default = []",
    consumer.variable === "validated" && `\n${block("validation", check)}`,
  ]);
  const input = [
    `target_id = ${LOOKUPS[consumer.lookup]("var.target_ids")}`,
    consumer.usesPosition && "priority = count.index + 1",
  ];
  const count = consumer.hasCondition ? "var.attach ? length(var.target_ids) : 0" : "length(var.target_ids)";
  const main = file([
    variable,
    consumer.hasCondition && block('variable "attach"', ["default = true"]),
    resource("attachment", `count = ${count}`, "", block("input =", input)),
    CONSUMER_EXTRAS[consumer.extra],
  ]);
  if (!consumer.isNested) return { "consumer/main.tf": main };
  return {
    "consumer/main.tf": file([variable, call("deep", "./deep", ["target_ids = var.target_ids"])]),
    "consumer/deep/main.tf": main,
  };
}

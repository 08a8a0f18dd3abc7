import type { Tree } from "../harness/tree.ts";
import { followerOf, type GeneratedBlock, leadOf, unitModules } from "./blocks.ts";
import { consumerCalls, consumerModules, passedIds } from "./consumers.ts";
import { CONDITIONS, DERIVATIONS, type Scope, SIZES } from "./forms.ts";
import { block, file, type Lines, output } from "./hcl.ts";
import { KINDS } from "./items.ts";
import { leaderOf, type Recipe } from "./recipe.ts";
import { REFERENCES, STRICT_REFERENCES } from "./references.ts";
import { READ_EMPTY_STATE } from "./values.ts";

export const SECRET = "hunter2";

function referenceCode(
  recipe: Recipe,
  name: string,
  choices: Recipe["references"][number],
  target: GeneratedBlock,
): Lines {
  const { address, id, label } = target;
  const mayBeEmpty = recipe.mayBeEmpty || target.hasCondition;
  const written = REFERENCES[choices.form](target);
  const value = mayBeEmpty && choices.form in STRICT_REFERENCES ? `try(${written}, null)` : written;
  const reader = (...lines: Lines) => [block(`resource "terraform_data" "${name}"`, lines), output(name, "null")];
  const [input, hasAny] = [`input = ${value}`, `length(${address}) > 0`];
  switch (choices.place) {
    case "local":
      return [block("locals", [`${name} = ${value}`]), output(name, `local.${name}`)];
    case "resource":
      return reader(input);
    case "data":
      return [
        block(`data "terraform_remote_state" "${name}"`, [...READ_EMPTY_STATE, "", block("defaults =", [input])]),
        output(name, `data.terraform_remote_state.${name}.outputs.input`),
      ];
    case "toggle":
      return reader(`count = ${hasAny} ? 1 : 0`, "", input);
    case "replicas":
      return reader(`count = ${hasAny} ? 5 : 0`, "", `input = element(${address}[*]${id}, count.index)`);
    case "ignored follower": {
      const [code, shown] = reader(`count = length(${address})`, "", `input = ${address}[count.index]${label}`);
      return [`# tfmod-ignore: count-to-for-each\n${code}`, shown];
    }
    case "for_each":
      return reader(`for_each = { for i, one in ${address} : i => one }`, "", `input = each.value${id}`);
    case "precondition": {
      const condition = `condition = jsonencode(local.${name}) != "" && (!(${hasAny}) || can(${address}[0]${id}))`;
      const check = block("precondition", [condition, 'error_message = "Not that."']);
      return [block("locals", [`${name} = ${value}`]), ...reader(block("lifecycle", [check]))];
    }
    case "depends_on":
      return reader(`depends_on = [${address}]`);
    case "depends_on one":
      return reader(`depends_on = [${address}[0]]`);
    case "replace_triggered_by":
      if (mayBeEmpty || !address.startsWith("terraform_data")) break;
      return reader(block("lifecycle", [`replace_triggered_by = [${address}${choices.target > 0 ? "[0].id" : ""}]`]));
  }
  return [output(name, value)];
}

/** The counted blocks, and what their list and count need above them. */
function countedCode(recipe: Recipe, prefix: string) {
  const kind = KINDS[recipe.kind];
  const derived = DERIVATIONS[recipe.derivation]?.(prefix + kind.noun, kind, `${prefix}enabled`);
  const inline = derived?.includes(" ? ") ? `(${derived})` : derived;
  const scope: Scope = {
    list: inline ? (recipe.isInline ? inline : `local.all_${kind.noun}`) : prefix + kind.noun,
    sizes: `${prefix}sizes`,
    enabled: `${prefix}enabled`,
    wanted: `${prefix}wanted`,
  };
  const size = SIZES[recipe.size](scope, kind);
  const conditional = (inner: string) => CONDITIONS[recipe.condition](inner, scope);
  const [count, total] = {
    none: [conditional(size)],
    size: [conditional("local.total"), size],
    whole: ["local.total", conditional(size)],
  }[recipe.countInLocal] as [string, string?];

  const lead = leadOf(recipe, scope, count);
  const counted = [lead];
  for (const index of recipe.followers.keys()) {
    const leader = counted.find(({ address }) => address.endsWith(leaderOf(recipe, index)))!;
    counted.push(followerOf(recipe, scope, count, index, leader));
  }
  const locals = [derived && !recipe.isInline && `all_${kind.noun} = ${derived}`, total && `total = ${total}`];
  const code = counted.flatMap((one) => one.code);
  const above = [
    [derived, ...code].join().includes("var.passwords") &&
      block('variable "passwords"', [`default = ["${SECRET}", "${SECRET}!"]`, "sensitive = true"]),
    derived?.includes("terraform_data.network") && 'resource "terraform_data" "network" {}',
    locals.some(Boolean) && block("locals", locals),
  ];
  return { lead, counted, code: [...above, ...code] };
}

/** The module that holds the counted blocks. It reads each input as `prefix` and a name. */
export function coreModule(recipe: Recipe, prefix: string) {
  const { lead, counted, code } = countedCode(recipe, prefix);
  const outputs = recipe.references.map((_, index) => `reader_${index}`);
  const readers = recipe.references.flatMap((choices, index) =>
    referenceCode(recipe, outputs[index]!, choices, counted[choices.target % counted.length]!),
  );

  const { from } = recipe.consumer;
  const passed = from === "nowhere" ? undefined : passedIds(recipe, lead);
  const isBeside = passed && (from === "beside" || recipe.structure === "root");
  const tree: Tree = {
    "main.tf": file([
      ...code,
      passed?.locals,
      ...(isBeside ? consumerCalls(recipe, passed.ids) : [passed && output("lead_ids", passed.ids)]),
    ]),
    ...(isBeside && consumerModules(recipe)),
  };
  if (readers.length > 0) tree["outputs.tf"] = file(readers);
  const hasUnit = counted.some(({ address }) => address.startsWith("module"));
  if (hasUnit) Object.assign(tree, unitModules(recipe));
  if (recipe.lead.wasRenamed && recipe.lead.block !== "data") {
    tree["moved.tf"] = file([block("moved", [`from = ${lead.address}_before`, `to = ${lead.address}`])]);
  }
  const consumers = passed ? 1 + Number(recipe.consumer.extra === "follower") : 0;
  const blocks = counted.length + consumers + Number(hasUnit && recipe.lead.inner !== "none");
  return { tree, outputs, blocks, exportsIds: passed !== undefined && !isBeside };
}

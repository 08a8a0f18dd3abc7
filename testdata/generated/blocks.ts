import type { Tree } from "../harness/tree.ts";
import { FIELDS, type Item, LOOKUPS, NAMINGS, type Scope, USES } from "./forms.ts";
import { assignments, block, call, file, type Lines, output } from "./hcl.ts";
import { type Kind, KINDS } from "./items.ts";
import type { Recipe } from "./recipe.ts";
import { OTHER_INSTANCES, PAIRINGS, type Target } from "./references.ts";
import { READ_EMPTY_STATE } from "./values.ts";

type Choices = Recipe["lead"] | Recipe["followers"][number];

/** A counted block, with any locals that it needs. */
export interface GeneratedBlock extends Target {
  code: Lines;
  /** It may have no instances where the lead has some. */
  hasCondition: boolean;
}

function itemOf(recipe: Recipe, scope: Scope, choices: Choices): Item {
  const { isMap, hasFields }: Kind = KINDS[recipe.kind];
  const [at, field] = [LOOKUPS[choices.lookup], FIELDS[choices.field]];
  const sequence = isMap ? `keys(${scope.list})` : scope.list;
  const picked = at(sequence);
  const entry = { dot: `${scope.list}[${picked}]`, lookup: `lookup(${scope.list}, ${picked})` }[
    choices.field as string
  ];
  const whole = isMap ? (entry ?? at(`values(${scope.list})`)) : picked;
  const name = hasFields && !isMap ? field(picked, "name") : picked;
  return { ...scope, sequence, whole, name, setting: hasFields ? field(whole, "size") : whole };
}

function countLines({ layout }: Recipe, count: string) {
  const note = (text: string) => (layout.comments ? ` # note: ${text}` : "");
  if (layout.count === "several lines")
    return `count = (${note("one each")}\n  ${count.replace(" ? ", `${note("if so")}\n  ? `)}\n)`;
  return `count = ${layout.count === "interpolated" ? `"\${${count}}"` : count}${note("one each")}`;
}

function resourceExtras(recipe: Recipe, { extra }: Choices, label: string, lifecycle: Lines): Lines {
  const check = (subject: string) => [`condition = ${subject} != "forbidden"`, 'error_message = "Not that."'];
  const provisioner = (lines: Lines) => block('provisioner "local-exec"', ['command = "exit 0"', ...lines]);
  const rules = [
    ...lifecycle,
    extra === "precondition" && block(extra, check(label)),
    extra === "postcondition" && block(extra, check(`"\${self.id}\${${label}}"`)),
  ];
  return [
    extra === "triggers_replace" && `\ntriggers_replace = [${label}]`,
    extra === "provisioner" && `\n${provisioner([`environment = { NAME = ${label} }`])}`,
    recipe.hazard === "destroy provisioner" &&
      `\n${provisioner(["when = destroy", "environment = { N = count.index }"])}`,
    rules.some(Boolean) && `\n${block("lifecycle", rules)}`,
  ];
}

interface Parts {
  count: string;
  /** The argument that says which item an instance is, and its value. */
  label: [string, string];
  settings: Record<string, string>;
  dependsOn?: string | false;
  lifecycle?: Lines;
}

function blockOf(recipe: Recipe, name: string, choices: Choices, parts: Parts) {
  const { label, settings } = parts;
  const count = countLines(recipe, parts.count);
  const isLast = recipe.layout.count === "last";
  const body = (lines: Lines) => [
    !isLast && `${count}\n`,
    ...lines,
    parts.dependsOn && `\ndepends_on = [${parts.dependsOn}]`,
    isLast && `\n${count}`,
  ];
  const own = `${label[0]} = ${label[1]}`;
  const all = [own, ...assignments(settings)];
  const above = recipe.layout.comments ? `# note: ${name}[0] has count.index 0\n` : "";
  switch (choices.block) {
    case "resource": {
      const extras = resourceExtras(recipe, choices, label[1], parts.lifecycle ?? []);
      const code = block(`resource "terraform_data" "${name}"`, body([block("input =", all), ...extras]));
      return { code: above + code, address: `terraform_data.${name}`, id: ".id", label: `.input.${label[0]}` };
    }
    case "data": {
      const lines = [...READ_EMPTY_STATE, "", block("defaults =", all)];
      const code = block(`data "terraform_remote_state" "${name}"`, body(lines));
      const steps = `.outputs.${label[0]}`;
      return { code: above + code, address: `data.terraform_remote_state.${name}`, id: steps, label: steps };
    }
    case "module": {
      const { inner, passesRoles } = recipe.lead;
      const hasRoles = name === "lead" && inner !== "none" && passesRoles;
      const roles = hasRoles && `roles = [for role in ["write", "read"] : "\${role}-\${${label[1]}}"]`;
      const lines = [own, roles, Object.keys(settings).length > 0 && block("settings =", assignments(settings))];
      return { code: above + call(name, "./unit", body(lines)), address: `module.${name}`, id: ".id", label: ".label" };
    }
  }
}

function settingsOf({ uses }: Choices, item: Item) {
  return Object.fromEntries(uses.map((use, index) => [`value_${index}`, USES[use](item)]));
}

export function leadOf(recipe: Recipe, scope: Scope, count: string): GeneratedBlock {
  const { lead } = recipe;
  const item = itemOf(recipe, scope, lead);
  const label: Parts["label"] = ["name", NAMINGS[lead.naming](item.name)];
  const made = blockOf(recipe, "lead", lead, { count, label, settings: settingsOf(lead, item) });
  return { ...made, list: scope.list, code: [made.code], hasCondition: false };
}

export function followerOf(
  recipe: Recipe,
  scope: Scope,
  leadCount: string,
  index: number,
  leader: GeneratedBlock,
): GeneratedBlock {
  const choices = recipe.followers[index]!;
  const { address } = leader;
  const steps = leader[choices.reads];
  const local = `parents_${index}`;
  const size = {
    same: leadCount,
    length: `length(${address})`,
    splat: `length(${address}[*]${leader.id})`,
    local: `length(local.${local})`,
  }[choices.count];
  const isLocal = choices.count === "local";
  const item = itemOf(recipe, scope, choices);
  const isTriggered = choices.link === "replace_triggered_by" && address.startsWith("terraform_data");
  const made = blockOf(recipe, `next_${index}`, choices, {
    count: choices.hasCondition ? `${scope.enabled} ? (${size}) : 0` : size,
    label: ["parent", isLocal ? LOOKUPS[choices.lookup](`local.${local}`) : PAIRINGS[choices.pairing](address, steps)],
    settings: {
      ...(choices.readsList && { name: item.name, ...settingsOf(choices, item) }),
      ...(choices.others && { others: OTHER_INSTANCES[choices.others](leader) }),
    },
    dependsOn: choices.link === "depends_on" && address,
    lifecycle: [
      isTriggered && `replace_triggered_by = [${address}[count.index]${choices.reads === "id" ? ".id" : ""}]`,
    ],
  });
  const locals = isLocal && block("locals", [`${local} = ${address}[*]${steps}`]);
  return { ...made, list: scope.list, code: [locals, made.code], hasCondition: choices.hasCondition };
}

/** The module behind a counted call. It may count over a list too, so that its moves are nested in the call's. */
export function unitModules({ lead: { inner } }: Recipe): Tree {
  const count = "count = length(var.roles)";
  const main = file([
    ...["name", "parent", "settings"].map((name) => block(`variable "${name}"`, ["default = null"])),
    block('resource "terraform_data" "this"', [
      "input = { name = var.name, parent = var.parent, settings = var.settings }",
    ]),
    inner !== "none" && block('variable "roles"', ['default = ["write", "read"]']),
    inner === "resource" &&
      block('resource "terraform_data" "inner"', [count, "", "input = { name = var.roles[count.index] }"]),
    inner === "module" && call("inner", "./role", [count, "", "name = var.roles[count.index]"]),
    output("id", "terraform_data.this.id"),
    output("label", "var.name != null ? var.name : var.parent"),
  ]);
  const role = file(['variable "name" {}', block('resource "terraform_data" "this"', ["input = { name = var.name }"])]);
  return { "unit/main.tf": main, ...(inner === "module" && { "unit/role/main.tf": role }) };
}

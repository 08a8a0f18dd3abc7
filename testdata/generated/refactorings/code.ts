import type { Tree } from "../../harness/tree.ts";
import { block, call, file, type Lines, output } from "../hcl.ts";
import { READ_EMPTY_STATE } from "../values.ts";
import type { Random } from "./random.ts";

/** Every module draws on the same few names, so that a name in one place often looks like another's. */
export const NAMES = ["web", "db", "db_backup", "cache", "id", "name", "size", "main", "this", "each_one", "a-b"];

type Repetition = "single" | "count" | "toggle" | "for_each";

const META_ARGUMENTS: Record<Repetition, Lines> = {
  single: [],
  count: ["count = 2", ""],
  toggle: ["count = var.enabled ? 1 : 0", ""],
  for_each: ['for_each = toset(["x", "y"])', ""],
};

const OWN_KEY: Record<Repetition, string[]> = { single: [], count: ["count.index"], toggle: [], for_each: ["each.key"] };

/** Ways to read a string from the instances of a block. `@` is its address, and `F` an attribute or an output. */
const READS: Record<Repetition, string[]> = {
  single: ["@.F", '(@)["F"]', '"<${@.F}>"', 'try(@.F, "none")', "one([for item in [@] : item.F])"],
  count: ["@[0].F", "@.1.F", 'join(",", @[*].F)', 'join(",", @.*.F)', '"%{for item in @}${item.F};%{endfor}"'],
  toggle: ['try(@[0].F, "none")', 'coalesce(one(@[*].F), "none")', '(var.enabled ? @[0].F : "none")'],
  for_each: ['@["x"].F', 'join(",", values(@)[*].F)', 'join(",", [for key, item in @ : "${key}=${item.F}"])'],
};

interface Callee {
  source: string;
  variables: string[];
  outputs: string[];
}

/** Writes one module. Each object's input holds a tag of its own and what it reads, so any wrong wire changes the plan. */
class ModuleWriter {
  readonly variables: string[] = [];
  readonly outputs: string[] = [];
  private readonly files: Record<string, string[]> = {};
  private readonly taken = new Set<string>();
  /** Expressions that give a string. */
  private readonly values: string[] = ['trimspace(file("${path.module}/note.txt"))'];
  private readonly objects: { address: string; repetition: Repetition }[] = [];

  constructor(private readonly random: Random) {
    this.add("variables.tf", block('variable "enabled"', ["type = bool", "default = true"]));
  }

  private name(kind: string) {
    const name = this.random.pick(NAMES.filter((one) => !this.taken.has(`${kind}.${one}`)));
    this.taken.add(`${kind}.${name}`);
    return name;
  }

  add(name: string, text: string) {
    (this.files[name] ??= []).push(this.random.oneIn(4) ? `# note: comment ${this.random.below(1000)}\n${text}` : text);
  }

  private addAnywhere(text: string) {
    this.add(this.random.oneIn(3) ? "more.tf" : "main.tf", text);
  }

  private value(...more: string[]) {
    const parts = [`"tag${this.random.below(1e6)}"`, ...more, ...this.random.some(this.values.slice(-8), 2)];
    return `md5(join("|", [${parts.join(", ")}]))`;
  }

  private offer(address: string, repetition: Repetition, fields: string[]) {
    for (const read of this.random.some(READS[repetition], 2)) {
      this.values.push(read.replaceAll("@", address).replaceAll("F", this.random.pick(fields)));
    }
    this.objects.push({ address, repetition });
  }

  variable() {
    const name = this.name("var");
    const validation = block("validation", [`condition = var.${name} != ""`, 'error_message = "It is empty."']);
    const lines = [this.random.oneIn(2) && "type = string", this.random.oneIn(2) && 'default = "unset"'];
    this.add("variables.tf", block(`variable "${name}"`, [...lines, ...(this.random.oneIn(3) ? ["", validation] : [])]));
    this.variables.push(name);
    this.values.push(`var.${name}`);
  }

  local() {
    const name = this.name("local");
    this.addAnywhere(block("locals", [`${name} = ${this.value()}`]));
    this.values.push(`local.${name}`, `one([for local in [{ ${name} = "shadow" }] : local.${name}])`);
  }

  private dependency(): Lines {
    return this.objects.length > 0 && this.random.oneIn(4) ? ["", `depends_on = [${this.random.pick(this.objects).address}]`] : [];
  }

  private lifecycle(): Lines {
    const triggers = this.objects.filter(({ address, repetition }) => address.startsWith("terraform_data.") && repetition !== "toggle");
    if (triggers.length > 0 && this.random.oneIn(10)) {
      return ["", block("lifecycle", [`replace_triggered_by = [${this.random.pick(triggers).address}]`])];
    }
    const condition = block("precondition", [`condition = ${this.value("var.enabled")} != ""`, 'error_message = "It is empty."']);
    return this.random.oneIn(6) ? ["", block("lifecycle", [condition])] : [];
  }

  resource() {
    const [name, repetition] = [this.name("resource"), this.repetition()];
    const input = `input = ${this.value(...OWN_KEY[repetition], ...(this.random.oneIn(5) ? ['"terraform_data.db"'] : []))}`;
    const lines = [...META_ARGUMENTS[repetition], input, ...this.dependency(), ...this.lifecycle()];
    this.addAnywhere(block(`resource "terraform_data" "${name}"`, lines));
    this.offer(`terraform_data.${name}`, repetition, ["input", "input", "id"]);
  }

  data() {
    const name = this.name("data");
    const defaults = `defaults = { value = "tag${this.random.below(1e6)}" }`;
    this.addAnywhere(block(`data "terraform_remote_state" "${name}"`, [...READ_EMPTY_STATE, defaults]));
    this.values.push(`data.terraform_remote_state.${name}.outputs.value`);
  }

  private repetition() {
    return this.random.pick<Repetition>(["single", "single", "single", "count", "toggle", "for_each"]);
  }

  call({ source, variables, outputs }: Callee) {
    const [name, repetition] = [this.name("module"), this.repetition()];
    const passed = variables.map((variable) => `${variable} = ${this.value(...OWN_KEY[repetition])}`);
    this.addAnywhere(call(name, source, [...META_ARGUMENTS[repetition], ...passed]));
    this.offer(`module.${name}`, repetition, outputs);
  }

  output() {
    const name = this.name("output");
    this.add("outputs.tf", output(name, this.value()));
    this.outputs.push(name);
  }

  fill(callees: Callee[], resources: number) {
    const { random } = this;
    for (let count = 1 + random.below(2); count > 0; count--) this.variable();
    const waiting = [...callees];
    for (let count = resources; count > 0; count--) {
      if (random.oneIn(3)) this.local();
      if (random.oneIn(8)) this.data();
      this.resource();
      if (waiting.length > 0 && random.oneIn(2)) this.call(waiting.pop()!);
    }
    for (const callee of waiting) this.call(callee);
    if (callees.length > 0) this.resource();
    for (let count = 1 + random.below(2); count > 0; count--) this.output();
    return this;
  }

  tree(dir: string): Tree {
    const texts = Object.entries(this.files).map(([name, blocks]) => [dir + name, file(blocks)]);
    return Object.fromEntries([...texts, [`${dir}note.txt`, `${dir}\n`]]);
  }
}

const moved = (from: string, to: string) => block("moved", [`from = ${from}`, `to = ${to}`]);

/**
 * A call and a resource inside it that have gone from `count` to `for_each`, with the caller's moves reaching into the
 * module. Every refactoring of them must chain with those moves in a state that has not had them yet.
 */
function fleet(random: Random): { old: Tree; now: Tree } {
  const [callIsKeyed, movesAreInside] = [random.oneIn(2), random.oneIn(3)];
  const node = (meta: string, input: string) =>
    block('resource "terraform_data" "node"', [meta, "", `input = "\${var.zone}-\${${input}}"`]);
  const rest = ['variable "zone" {}', block('resource "terraform_data" "lead"', ["input = var.zone"])];
  const numbered = call("fleet", "./modules/fleet", ["count = 2", "", 'zone = ["x", "y"][count.index]']);
  const keyed = call("fleet", "./modules/fleet", ['for_each = toset(["x", "y"])', "", "zone = each.key"]);
  const instances = callIsKeyed ? ['module.fleet["x"]', 'module.fleet["y"]'] : ["module.fleet[0]", "module.fleet[1]"];
  const nodeMoves = (prefix: string) =>
    ["p", "q"].map((key, index) => moved(`${prefix}terraform_data.node[${index}]`, `${prefix}terraform_data.node["${key}"]`));
  return {
    old: {
      "fleet.tf": file([numbered]),
      "modules/fleet/main.tf": file([...rest, node("count = 2", '["p", "q"][count.index]')]),
    },
    now: {
      "fleet.tf": file([
        callIsKeyed ? keyed : numbered,
        ...(callIsKeyed ? instances.map((instance, index) => moved(`module.fleet[${index}]`, instance)) : []),
        ...(movesAreInside ? [] : instances.flatMap((instance) => nodeMoves(`${instance}.`))),
      ]),
      "modules/fleet/main.tf": file([
        ...rest,
        node('for_each = toset(["p", "q"])', "each.key"),
        ...(movesAreInside ? nodeMoves("") : []),
      ]),
    },
  };
}

/** A root with up to three local modules: the code as it was applied, and as it is before the first refactoring. */
export function configurationOf(random: Random): { applied: Tree; start: Tree } {
  const leaf = new ModuleWriter(random).fill([], 1 + random.below(2));
  const from = (writer: ModuleWriter, source: string): Callee => ({ source, variables: writer.variables, outputs: writer.outputs });
  const isNested = random.oneIn(2);
  const app = new ModuleWriter(random).fill(isNested ? [from(leaf, "../leaf")] : [], 1 + random.below(2));
  const callees = [from(app, "./modules/app"), ...(!isNested || random.oneIn(3) ? [from(leaf, "./modules/leaf")] : [])];
  const root = new ModuleWriter(random).fill(callees, 2 + random.below(3));
  const values = { enabled: !random.oneIn(4), ...Object.fromEntries(root.variables.map((name) => [name, `${name} value`])) };
  const tree = {
    ...root.tree(""),
    ...app.tree("modules/app/"),
    ...leaf.tree("modules/leaf/"),
    "terraform.tfvars.json": `${JSON.stringify(values)}\n`,
  };
  const { old, now } = random.oneIn(2) ? fleet(random) : { old: {}, now: {} };
  return { applied: { ...tree, ...old }, start: { ...tree, ...now } };
}

import { sandbox } from "../verify/sandbox.ts";
import { tfmod } from "./cli.ts";
import { actionsOf } from "./terraform.ts";
import { run } from "./toolchain.ts";
import { scratch, type Tree, writeTree } from "./tree.ts";

export const resource = (name: string, ...lines: string[]) =>
  `resource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

export const call = (name: string, source: string, ...lines: string[]) =>
  `module "${name}" {\n  source = "${source}"\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

export const zones = (fallback?: string) =>
  `variable "zones" {\n  type = list(string)\n${fallback ? `  default = ${fallback}\n` : ""}}\n`;

/** Nothing but its position tells an address or a token from the next. Only the addresses are read. */
export const COUNTED =
  resource("subnet", "count = length(var.zones)", "triggers_replace = { availability_zone = var.zones[count.index] }") +
  resource("address", "count = length(var.zones)") +
  resource("token", "count = length(var.zones)") +
  resource(
    "gateway",
    "count = length(var.zones)",
    "triggers_replace = [terraform_data.subnet[count.index].id, terraform_data.address[count.index].id]",
  );

export const KEYED = COUNTED.replaceAll("count = length(var.zones)", "for_each = toset(var.zones)")
  .replace("var.zones[count.index]", "each.key")
  .replaceAll("count.index", "each.key");

/** A folder for Terraform and tfmod to work in. */
export function workplace(tool: string, files: Tree) {
  const box = sandbox(tool, files);
  box.tf("init");
  return {
    ...box,
    edit(changed: Tree) {
      box.write(changed);
      box.tf("init");
    },
    tfmod: (line: string, input?: string | Buffer) =>
      tfmod(box.dir, /^(moves|prune)/.test(line) ? `${line} --terraform ${tool}` : line, { input }),
    /** What the plan does besides moving. It must not fail. */
    steps(...args: string[]) {
      box.tf("plan", ...args);
      return actionsOf(JSON.parse(String(box.plan(...args))));
    },
    isStopped: (...args: string[]) =>
      /tfmod\s+(\S+\s+)?moves/.test(run(tool, ["plan", ...args], { cwd: box.dir }).stderr),
    /** The ID of each object, by address. */
    ids() {
      const { resources } = JSON.parse(box.tf("state", "pull"));
      return Object.fromEntries(
        resources.flatMap(({ name, instances }) =>
          instances.map((one) => [`${name}[${one.index_key}]`, one.attributes.id]),
        ),
      );
    },
    sh(script: string, env = {}) {
      const folder = scratch();
      writeTree(folder, { "move.sh": script });
      return run("sh", [`${folder}/move.sh`], { cwd: box.dir, env });
    },
  };
}

/** Code that has been applied. */
export function deployed(tool: string, files: Tree, ...args: string[]) {
  const box = workplace(tool, files);
  box.tf("apply", "-auto-approve", ...args);
  return box;
}

import { describe, expect, it } from "vitest";
import { TOOLS, tools } from "../../../testdata/harness/toolchain.ts";
import { sandbox } from "../../../testdata/verify/sandbox.ts";
import { number, string } from "../../evaluate/value.ts";
import { parseState } from "./state-file.ts";

const code = (name) => `
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
variable "size" { default = 1 }
data "terraform_remote_state" "up" {
  backend = "local"
  config  = { path = "up/terraform.tfstate" }
}
resource "terraform_data" "${name}" {
  count = 2
  input = { name = "n\${count.index}", keys = tomap({ open = "o", shut = var.secret }) }
}
module "m" {
  source   = "./child"
  for_each = toset(["a\\"$\${b}"])
}`;
const at = (value, ...names) => names.reduce((part, name) => part.entries.get(name), value);

describe.each(TOOLS)("%s", (tool) => {
  it.skipIf(!tools.includes(tool))("writes three forms of state that read alike", () => {
    const box = sandbox(tool, {
      "main.tf": code("a"),
      "child/main.tf": 'resource "terraform_data" "c" { input = "text" }',
      "up/main.tf": 'output "zones" { value = toset(["y", "x"]) }',
    });
    box.tf("-chdir=up", "apply", "-auto-approve");
    box.apply();
    const forms = [Buffer.from(box.tf("state", "pull")), Buffer.from(box.tf("show", "-json")), box.plan()];
    const states = forms.map((bytes) => parseState(bytes, "state"));
    const zonesIn = (state) =>
      at(state.instances("", "data.terraform_remote_state.up")[0].attributes, "outputs", "zones");
    for (const state of states) {
      const instances = state.instances("", "terraform_data.a");
      expect(instances.map(({ key, attributes }) => [key, at(attributes, "input", "name")])).toEqual([
        [0, string("n0")],
        [1, string("n1")],
      ]);
      for (const name of ["input", "output"]) {
        expect(at(instances[0].attributes, name, "keys", "shut").sensitive).toBe(true);
        expect(at(instances[0].attributes, name, "keys", "open")).toEqual(string("o"));
      }
      expect(zonesIn(state).items).toEqual([string("x"), string("y")]);
      const [child] = state.instances('module.m["a\\"$${b}"].', "terraform_data.c");
      expect([child.key, at(child.attributes, "input")]).toEqual([undefined, string("text")]);
    }
    expect(zonesIn(states[0]).kind).toBe("set");
    expect(states[2].variables.get("size")).toEqual(number(1));
    expect(states[2].variables.get("secret").sensitive).toBe(true);

    box.write({ "main.tf": `${code("b")}\nmoved {\n  from = terraform_data.a\n  to = terraform_data.b\n}\n` });
    const moved = parseState(box.plan(), "plan");
    expect(["a", "b"].map((name) => moved.instances("", `terraform_data.${name}`).length)).toEqual([0, 2]);
  });
});

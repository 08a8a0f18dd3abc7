import { describe, expect, test } from "vitest";
import { actionsOf, Terraform } from "../../testdata/harness/terraform.ts";
import { TOOLS, tools } from "../../testdata/harness/toolchain.ts";
import { scratch, writeTree } from "../../testdata/harness/tree.ts";

// The cases in testdata show that what tfmod writes works. These show why it writes nothing simpler.

const resource = (name, ...lines) => `resource "terraform_data" "${name}" {\n${lines.join("\n")}\n}\n`;
const moved = (from, to) => `moved {\n  from = ${from}\n  to = ${to}\n}\n`;
const output = (name, value) => `output "${name}" {\n  value = ${value}\n}\n`;
const keyed = resource("r", 'for_each = toset(["b", "a"])', "input = each.key");

const REJECTED = [
  [
    "two moves from one address",
    keyed +
      moved("terraform_data.r[0]", 'terraform_data.r["a"]') +
      moved("terraform_data.r[0]", 'terraform_data.r["b"]'),
    "Ambiguous move statements",
  ],
  [
    "two moves to one address",
    keyed +
      moved("terraform_data.r[0]", 'terraform_data.r["a"]') +
      moved("terraform_data.r[1]", 'terraform_data.r["a"]'),
    "Ambiguous move statements",
  ],
  [
    "a move from a key that for_each still has",
    keyed + moved('terraform_data.r["a"]', 'terraform_data.r["c"]'),
    "Moved object still exists",
  ],
  ["a key that is computed", keyed + resource("s", 'for_each = toset([terraform_data.r["a"].id])'), "Invalid for_each"],
  ["a sensitive key", resource("s", 'for_each = toset([sensitive("a")])'), "Invalid for_each"],
  ["a set of numbers", resource("s", "for_each = toset([1, 2])"), "Invalid for_each"],
  [
    "a conditional around items of two shapes",
    resource("s", 'for_each = true ? { a = { x = [1] }, b = { x = "y" } } : {}'),
    "Inconsistent conditional result types",
  ],
  ["a filter as the guard of null", resource("s", "for_each = { for x in null : x => x if false }"), "null value"],
  [
    "each.value in a destroy provisioner",
    resource("s", "for_each = { a = 1 }", 'provisioner "local-exec" {', "when = destroy", "command = each.value", "}"),
    "Invalid reference from destroy provisioner",
  ],
  [
    "each.value in replace_triggered_by",
    keyed +
      resource(
        "s",
        'for_each = toset(["a"])',
        "lifecycle {",
        "replace_triggered_by = [terraform_data.r[each.value]]",
        "}",
      ),
    "Invalid each reference",
  ],
  [
    "a lookup in depends_on",
    `${keyed}locals { key = "a" }\n${resource("s", "depends_on = [terraform_data.r[local.key]]")}`,
    "Invalid expression",
  ],
];

for (const tool of TOOLS) {
  describe.skipIf(!tools.includes(tool)).concurrent(tool, () => {
    /** These configurations need no provider, so only those with a module call need `init`. */
    function deploymentOf(tree) {
      const dir = scratch();
      writeTree(dir, tree);
      return new Terraform(tool, dir);
    }

    test.each(REJECTED)("rejects %s", async (_, code, error) => {
      await expect(deploymentOf({ "main.tf": code }).plan()).rejects.toThrow(error);
    });

    test("rejects a move in an override file", async () => {
      const tree = { "main.tf": keyed, "override.tf": moved("terraform_data.r[0]", 'terraform_data.r["a"]') };
      await expect(deploymentOf(tree).plan()).rejects.toThrow("Cannot override");
    });

    test("changes values without an error where a rewrite is careless", async () => {
      const code =
        keyed +
        output("order", "values(terraform_data.r)[*].input") +
        output("missed", 'try(terraform_data.r[0].input, "fallback")') +
        output("unified", 'true ? { a = 1, b = "x" } : {}');
      expect((await deploymentOf({ "main.tf": code }).plan()).output_changes).toMatchObject({
        order: { after: ["a", "b"] },
        missed: { after: "fallback" },
        unified: { after: { a: "1" } },
      });
    });

    test("ignores a move from a bare address's [0], and one that leaves out a module's key", async () => {
      const call = 'module "m" {\n  source = "./m"\n  for_each = toset(["x"])\n}\n';
      const one = resource("r", 'for_each = toset(["a"])');
      const deployment = deploymentOf({ "main.tf": call + resource("r"), "m/main.tf": resource("r", "count = 1") });
      await deployment.init();
      await deployment.apply();

      const moves = ["", "module.m."].map((at) => moved(`${at}terraform_data.r[0]`, `${at}terraform_data.r["a"]`));
      writeTree(deployment.dir, { "main.tf": call + one + moves.join(""), "m/main.tf": one });
      expect(actionsOf(await deployment.plan())).toEqual([
        'create module.m["x"].terraform_data.r["a"]',
        'create terraform_data.r["a"]',
        'delete module.m["x"].terraform_data.r[0]',
        "delete terraform_data.r",
      ]);
    });
  });
}
